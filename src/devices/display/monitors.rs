//! The thread that switches monitors on as they come, and keeps the window on the right one.

use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::{Duration, Instant};

use log::Level;
use parking_lot::Mutex;

use super::outputs::{MonitorOutput, MonitorRequest, Planner, missing_monitor};
use super::remembered::Remembered;
use super::system::Display;
use crate::devices::Worker;
use crate::model::Fault;
use crate::upkeep::Faults;

const POLL_EVERY: Duration = Duration::from_millis(500);
/// The wait before a retry. Each try may blank the picture, so each failure doubles the wait.
const RETRY_AFTER: Duration = Duration::from_secs(10);

pub struct Monitors {
    request: Arc<Mutex<Option<MonitorRequest>>>,
    outputs: Arc<Mutex<Vec<MonitorOutput>>>,
    _thread: Worker,
}

impl Monitors {
    pub fn watch(display: Arc<Display>, faults: &Faults) -> Self {
        let (request, outputs) = (
            Arc::<Mutex<Option<MonitorRequest>>>::default(),
            Arc::<Mutex<Vec<MonitorOutput>>>::default(),
        );
        let (requested, seen) = (Arc::clone(&request), Arc::clone(&outputs));
        let [missing, dark] = [(); 2].map(|()| faults.alarm(Level::Warn, "The show goes on"));
        let missing = missing.unchecked("the monitors");
        let thread = Worker::spawn("monitors", move |stop| {
            let (mut planner, mut switches, mut moves) =
                (Planner::default(), Backoff(Vec::new()), Backoff(Vec::new()));
            let mut remembered = Remembered::read();
            while stop.continues_after(POLL_EVERY) {
                let Some(request) = requested.lock().clone() else {
                    continue;
                };
                let outputs = display.outputs();
                missing.set(
                    missing_monitor(&outputs, &request.monitor)
                        .into_iter()
                        .collect(),
                );
                let mut needed = planner.plan_switch_on(&outputs, &request);
                needed.extend(request.args_to_line_up(&outputs));
                let span = request.span(&outputs);
                match request.is_kiosk {
                    true => needed.extend(remembered.args_to_restore(&outputs)),
                    false => remembered.save(&outputs),
                }
                // Elsewhere the desktop's own settings arrange the monitors.
                needed.retain(|_| cfg!(target_os = "linux"));
                if needed.is_empty() {
                    dark.clear();
                }
                if let Some(args) = switches.take_due(needed) {
                    dark.follow(xrandr(&args));
                } else if let Some(window) = display.window_area()
                    && let Some(area) = moves.take_due(Vec::from_iter(
                        planner.plan_move(&outputs, &request, window),
                    ))
                {
                    display.fill(area, span.is_some());
                }
                let window = display.window_area().filter(|_| request.is_fullscreen);
                let shown_on = outputs
                    .iter()
                    .find(|it| window.is_some_and(|area| it.shows(area)));
                let glass = shown_on.map(|it| MonitorOutput {
                    area: span.or(it.area),
                    ..it.clone()
                });
                display.map_touches(glass.as_ref());
                *seen.lock() = outputs;
            }
            display.map_touches(None);
        });
        Self {
            request,
            outputs,
            _thread: thread,
        }
    }

    pub fn set_request(&self, request: MonitorRequest) {
        *self.request.lock() = Some(request);
    }

    pub fn connected(&self) -> Vec<MonitorOutput> {
        let outputs = self.outputs.lock();
        outputs
            .iter()
            .filter(|it| it.is_connected)
            .cloned()
            .collect()
    }
}

/// The actions that were tried and are still needed, each with its last try and its next wait.
struct Backoff<T>(Vec<(T, Instant, Duration)>);

impl<T: Clone + PartialEq> Backoff<T> {
    fn take_due(&mut self, needed: Vec<T>) -> Option<T> {
        self.0.retain(|(action, ..)| needed.contains(action));
        if let Some(new) = needed
            .into_iter()
            .find(|it| self.0.iter().all(|(action, ..)| action != it))
        {
            self.0.push((new.clone(), Instant::now(), RETRY_AFTER));
            return Some(new);
        }
        let (action, tried_at, wait) = self
            .0
            .iter_mut()
            .find(|(_, at, wait)| at.elapsed() > *wait)?;
        (*tried_at, *wait) = (Instant::now(), *wait * 2);
        Some(action.clone())
    }
}

fn xrandr(args: &[String]) -> Result<(), Fault> {
    let command = format!("xrandr {}", args.join(" "));
    let failure = |cause: &str, remedy| {
        Fault::new(
            format!("a monitor is not as it should be, as `{command}` failed: {cause}"),
            remedy,
        )
    };
    let ran = Command::new("xrandr")
        .args(args)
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
    log::info!("a monitor is set up: {command}");
    Ok(())
}
