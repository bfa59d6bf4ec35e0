//! What the tests of the real program share: a private home, MIDI files, the trace, and the
//! rigs in `scripts/rigs`.

pub mod film;
pub mod flashes;
pub mod guest;

use std::net::{TcpListener, UdpSocket};
use std::os::linux::net::SocketAddrExt;
use std::os::unix::net::{SocketAddr, UnixDatagram};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_worldtree");

/// Shell functions for scripts. `await` retries a command until it succeeds, so that no test
/// depends on how fast the machine is. `show` starts the show and waits until it runs.
pub const PRELUDE: &str = r#"
set -e
await() { for _ in $(seq 600); do "$@" && return; sleep .1; done; echo "gave up on: $*" >&2; return 1; }
count() { grep -c -- "$1" trace.jsonl || true; }
traced() { [ -e trace.jsonl ] && [ "$(count "$1")" -ge "${2:-1}" ]; }
show() { rm -f trace.jsonl; worldtree --trace trace.jsonl "$@" & SHOW=$!; await traced status; }
later() { await traced status $(($(count status) + $1 * 4)); }
finish() { kill $SHOW; wait $SHOW; SHOW=; }
trap '[ -z "$SHOW" ] || kill -9 $SHOW' EXIT
"#;

/// Shell functions that look at the screen and work the mouse. `drawn` waits for so many more frames,
/// which `with-vsync.sh` counts. A click lasts long enough that two make no double click.
pub const SCREEN: &str = r#"
window() { xdotool search --onlyvisible --class worldtree; }
has_size() { xdotool getwindowgeometry "$(window)" 2>/dev/null | grep -q "Geometry: $1"; }
focused() { [ "$(xdotool getactivewindow 2>/dev/null)" = "$(window)" ]; }
open() { show "$@"; await focused; later 1; }
shot() { import -window root "$1.png"; }
frames() { stat -c %s "$GL_FRAMES"; }
has_drawn() { [ "$(frames)" -ge $1 ]; }
drawn() { await has_drawn $(($(frames) + $1)); }
point() { xdotool mousemove $1 $2; drawn 4; }
click() { point $1 $2; xdotool click 1; drawn 8; }
drag() { point $1 $2; xdotool mousedown 1; drawn 4
         point $((($1 + $3) / 2)) $((($2 + $4) / 2)); point $3 $4; xdotool mouseup 1; drawn 8; }
"#;

/// Shell functions for a visitor who plays over OSC, at `$PORT`. `settings` writes `hall.toml`, and
/// `counts` prints each station's visits and strokes from a records folder.
pub const VISITOR: &str = r#"
settings() { printf '%s\n' "osc = { enabled = true, listen = '127.0.0.1:$PORT' }" "$@" > hall.toml; }
hit() { later 1; local before=$(count '"source":"osc"')
        oscsend 127.0.0.1 $PORT /worldtree/hit i $1; await traced '"source":"osc"' $((before + 1)); }
counts() { cut -d, -f2,3,5 "$1"/statistics/*.csv | tail -n +2; }
"#;

/// A file of the outside data. `docs/data.md` says where that comes from.
pub fn data(path: &str) -> PathBuf {
    let found = Command::new(repository("scripts/data.sh")).output();
    Path::new(succeeded(found.unwrap()).trim_end()).join(path)
}

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A port that is this test's own, for UDP and TCP. The kernel hands out none so low by itself.
pub fn free_port() -> u16 {
    let claim = |port: &u16| {
        let name = SocketAddr::from_abstract_name(format!("worldtree-test-port-{port}"))?;
        // The name keeps other test processes off the port until this one ends.
        std::mem::forget(UnixDatagram::bind_addr(&name)?);
        UdpSocket::bind(("127.0.0.1", *port))?;
        TcpListener::bind(("127.0.0.1", *port))
    };
    (23_000..32_000).find(|port| claim(port).is_ok()).unwrap()
}

/// A real performance whose file name contains `part`.
pub fn groove(part: &str) -> String {
    let files = std::fs::read_dir(data("grooves")).unwrap();
    let names = files.map(|file| file.unwrap().path().display().to_string());
    names.filter(|name| name.contains(part)).min().unwrap()
}

/// A scratch folder that is also the program's home, so no real user's files are touched.
pub struct Hall(TempDir);

impl Hall {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// The trace that `show` wrote, or another with this name.
    pub fn trace(&self, name: &str) -> Trace {
        Trace::of(&self.read(name))
    }

    /// A command that runs here, with `worldtree` on its path and no display or sound card.
    pub fn command(&self, program: &str) -> Command {
        let folder = Path::new(PROGRAM).parent().unwrap().display();
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .stdin(Stdio::null())
            .env(
                "PATH",
                format!("{folder}:{}", std::env::var("PATH").unwrap()),
            )
            .env("RIGS", repository("scripts/rigs"))
            .env("PYTHONPATH", repository("scripts/judges"))
            .env("XDG_CONFIG_HOME", self.path("config"))
            .env("XDG_DATA_HOME", self.path("data"))
            .env("ALSA_CONFIG_PATH", "/dev/null")
            // A small screen, because the software renderer is slow.
            .env("SIZE", "1024x768")
            .env("DBUS_SESSION_BUS_ADDRESS", "unix:path=/dev/null")
            .env_remove("DISPLAY")
            .env_remove("XDG_RUNTIME_DIR")
            .env_remove("PULSE_SERVER")
            .env_remove("PIPEWIRE_RUNTIME_DIR")
            .env_remove("NOTIFY_SOCKET");
        command
    }

    /// Runs the program, which must succeed, and returns what it printed.
    pub fn run(&self, arguments: &[&str]) -> String {
        succeeded(self.command(PROGRAM).args(arguments).output().unwrap())
    }

    /// Runs the program, which must refuse without a panic or a result, and returns its message.
    pub fn refusal(&self, arguments: &[&str]) -> String {
        let output = self.command(PROGRAM).args(arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr).into_owned();
        assert!(
            matches!(output.status.code(), Some(1 | 2)),
            "{}: {message}",
            output.status
        );
        assert!(
            output.stdout.is_empty() && !message.contains("panicked"),
            "{message}"
        );
        message
    }

    /// Runs a bash script after [`PRELUDE`], inside rigs such as `with-x.sh`, outermost first.
    pub fn script(&self, rigs: &[&str], script: &str) -> String {
        self.write("script.sh", format!("{PRELUDE}{script}"));
        let mut command = self.command("timeout");
        // A film that runs on what other tests leave of the processor may take minutes.
        command.arg("1200");
        for rig in rigs {
            command
                .arg("bash")
                .arg(repository("scripts/rigs").join(rig));
        }
        succeeded(command.args(["bash", "script.sh"]).output().unwrap())
    }

    /// Runs a script after [`SCREEN`] too, with paced frames. One of `rigs` must give it a display.
    pub fn on_screen(&self, rigs: &[&str], script: &str) -> String {
        self.script(
            &[&["with-vsync.sh"], rigs].concat(),
            &[SCREEN, script].concat(),
        )
    }
}

pub fn succeeded(output: Output) -> String {
    let (printed, messages) = (
        String::from_utf8_lossy(&output.stdout),
        String::from_utf8_lossy(&output.stderr),
    );
    assert!(
        output.status.success(),
        "{}\n{printed}\n{messages}",
        output.status
    );
    printed.into_owned()
}

pub struct Trace(pub Vec<Value>);

impl Trace {
    /// The JSON lines among `text`.
    pub fn of(text: &str) -> Self {
        let lines = text.lines().filter(|line| line.starts_with('{'));
        Self(
            lines
                .map(|line| serde_json::from_str(line).unwrap())
                .collect(),
        )
    }

    pub fn events(&self, name: &str) -> Vec<&Value> {
        self.0.iter().filter(|line| line["event"] == name).collect()
    }

    /// One numeric field of every event of one kind.
    pub fn numbers(&self, event: &str, field: &str) -> Vec<f64> {
        self.events(event)
            .iter()
            .map(|line| line[field].as_f64().unwrap())
            .collect()
    }

    /// Station, note and velocity of every stroke that was not the crowd's.
    pub fn strokes(&self) -> Vec<[u64; 3]> {
        let real = self
            .events("stroke")
            .into_iter()
            .filter(|line| line["source"] != "crowd");
        real.map(|line| ["station", "note", "velocity"].map(|field| line[field].as_u64().unwrap()))
            .collect()
    }
}

/// A MIDI file of (seconds, note, velocity) on channel 10, to the nearest half millisecond.
pub fn midi_file(strokes: impl IntoIterator<Item = (f64, u8, u8)>) -> Vec<u8> {
    use midly::{
        Format, Header, MetaMessage, MidiMessage, Smf, Timing, TrackEvent, TrackEventKind,
    };
    let mut last_tick = 0;
    let note_on = |(seconds, note, velocity): (f64, u8, u8)| {
        let tick = (seconds * 2000.0).round() as u32;
        let message = MidiMessage::NoteOn {
            key: note.into(),
            vel: velocity.into(),
        };
        TrackEvent {
            delta: (tick - std::mem::replace(&mut last_tick, tick)).into(),
            kind: TrackEventKind::Midi {
                channel: 9.into(),
                message,
            },
        }
    };
    let end = TrackEvent {
        delta: 0.into(),
        kind: TrackEventKind::Meta(MetaMessage::EndOfTrack),
    };
    let mut file = Smf::new(Header::new(
        Format::SingleTrack,
        Timing::Metrical(1000.into()),
    ));
    file.tracks
        .push(strokes.into_iter().map(note_on).chain([end]).collect());
    let mut bytes = Vec::new();
    file.write_std(&mut bytes).unwrap();
    bytes
}
