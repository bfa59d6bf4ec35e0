//! The virtual machine of `vm-midi.sh`. It boots once, and each test gets a fresh copy of it.

use std::fs::File;
use std::os::fd::AsRawFd;
use std::sync::LazyLock;

use super::Hall;

const BOOT: &str = r#"
cc -Wall -Wextra -Werror -o uinput-pad $RIGS/uinput-pad.c
shopt -s nullglob
bash $RIGS/vm-midi.sh /dev/null "$(command -v worldtree)" ./uinput-pad /bin/udevadm /usr/bin/{amixer,aplay,pulseaudio} \
  /usr/lib/{,*/}pulse*/modules/module-{alsa-sink,native-protocol-unix}.so
"#;

/// The file has no name, so that it goes away with this process.
static BOOTED: LazyLock<File> = LazyLock::new(|| {
    let state = tempfile::tempfile().unwrap();
    with_state(&Hall::new(), &state, BOOT);
    state
});

fn with_state(hall: &Hall, state: &File, script: &str) -> String {
    let state = format!("/proc/{}/fd/{}", std::process::id(), state.as_raw_fd());
    let settings = format!("export VM_STATE={state} VM_TIMEOUT=400\n");
    hall.script(&[], &(settings + script))
}

/// Runs `script` in the guest, and returns what it printed.
pub fn run(script: &str) -> String {
    let hall = Hall::new();
    hall.write("guest.sh", script);
    with_state(&hall, &BOOTED, "bash $RIGS/vm-midi.sh guest.sh")
}
