//! The thread that switches monitors on as they come, and keeps the window on the right one.

use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use log::Level;
use parking_lot::Mutex;

use super::outputs::{Output, Planner, Wish, missing_monitor};
use super::system::Display;
use crate::devices::Worker;
use crate::model::Fault;
use crate::upkeep::Faults;

const LOOK_EVERY: Duration = Duration::from_millis(500);
/// Each try may blank the picture for a moment.
const RETRY_AFTER: Duration = Duration::from_secs(10);

pub struct Monitors {
    wish: Arc<Mutex<Wish>>,
    outputs: Arc<Mutex<Vec<Output>>>,
    _thread: Worker,
}

impl Monitors {
    pub fn watch(display: Arc<Display>, faults: &Faults) -> Self {
        let (wish, outputs) = (
            Arc::<Mutex<Wish>>::default(),
            Arc::<Mutex<Vec<Output>>>::default(),
        );
        let (wished, seen) = (Arc::clone(&wish), Arc::clone(&outputs));
        let [missing, dark] = [(); 2].map(|()| faults.alarm(Level::Warn, "The show goes on"));
        let thread = Worker::spawn("monitors", move |stop| {
            let (mut planner, mut last_switch, mut last_move) = (Planner::default(), None, None);
            while stop.continues_after(LOOK_EVERY) {
                let (wish, outputs) = (wished.lock().clone(), display.outputs());
                missing.set(
                    missing_monitor(&outputs, &wish.monitor)
                        .into_iter()
                        .collect(),
                );
                let switch = planner.switch_on(&outputs, &wish);
                if switch.is_none() {
                    dark.clear();
                }
                if let Some(words) = when_due(switch, &mut last_switch) {
                    dark.follow(xrandr(&words));
                } else if let Some(window) = display.window_area()
                    && let Some(area) =
                        when_due(planner.move_to(&outputs, &wish, window), &mut last_move)
                {
                    display.fill(area);
                }
                *seen.lock() = outputs;
            }
        });
        Self {
            wish,
            outputs,
            _thread: thread,
        }
    }

    pub fn ask_for(&self, wish: Wish) {
        *self.wish.lock() = wish;
    }

    pub fn connected(&self) -> Vec<Output> {
        let outputs = self.outputs.lock();
        outputs
            .iter()
            .filter(|it| it.is_connected)
            .cloned()
            .collect()
    }
}

/// The deed, unless the same has just been tried in vain.
fn when_due<T: Clone + PartialEq>(deed: Option<T>, last: &mut Option<(T, Instant)>) -> Option<T> {
    last.take_if(|(tried, at)| Some(&*tried) != deed.as_ref() || at.elapsed() > RETRY_AFTER);
    let deed = deed.filter(|_| last.is_none())?;
    *last = Some((deed.clone(), Instant::now()));
    Some(deed)
}

fn xrandr(words: &[String]) -> Result<(), Fault> {
    let command = format!("xrandr {}", words.join(" "));
    let failure = |cause: &str, remedy| {
        Fault::new(
            format!("a monitor stays dark, as `{command}` failed: {cause}"),
            remedy,
        )
    };
    let ran = Command::new("xrandr")
        .args(words)
        .stdin(Stdio::null())
        .output();
    let ran = ran.map_err(|error| {
        failure(
            &error.to_string(),
            "run `sudo apt install x11-xserver-utils`",
        )
    })?;
    if !ran.status.success() {
        return Err(failure(
            String::from_utf8_lossy(&ran.stderr).trim(),
            "unplug any other monitor, or restart the computer",
        ));
    }
    log::info!("a monitor is switched on: {command}");
    Ok(())
}
