//! CoreMIDI tells of a device that comes or goes only through the run loop of the thread that made
//! the first client. While that loop stands still, every client's list of ports stays as it was.

use std::sync::Once;
use std::sync::mpsc::sync_channel;
use std::time::Duration;

use core_foundation::runloop::CFRunLoop;
use midir::MidiInput;

/// A loop with nothing to wait for ends at once.
const REST: Duration = Duration::from_millis(200);

/// Makes the first client, on a thread that runs its loop for as long as the program lives.
pub fn keep_ports_fresh() {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let (made, is_made) = sync_channel::<()>(0);
        let run = move || {
            let _client = MidiInput::new("worldtree changes");
            drop(made);
            loop {
                CFRunLoop::run_current();
                std::thread::sleep(REST);
            }
        };
        if let Err(error) = std::thread::Builder::new()
            .name("coremidi".to_owned())
            .spawn(run)
        {
            log::warn!("a pad that is plugged in later will not be seen: {error}");
        }
        is_made.recv().ok();
    });
}
