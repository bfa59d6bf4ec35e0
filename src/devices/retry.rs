//! The one way in which a device is kept open for months.

use std::time::Duration;

use super::StopSignal;
use crate::model::Fault;
use crate::upkeep::Alarm;

const RETRY_AFTER: Duration = Duration::from_millis(500);

/// Runs `session` over and over until the stop. A session opens its device, clears the alarm once
/// that works, and uses it until it fails, must be opened anew, or is told to stop.
pub fn keep_trying(
    stop: &StopSignal,
    alarm: &Alarm,
    mut session: impl FnMut() -> Result<(), Fault>,
) {
    let mut pause = Duration::ZERO;
    while stop.continues_after(pause) {
        pause = match session() {
            Ok(()) => Duration::ZERO,
            Err(fault) => {
                alarm.raise(fault);
                RETRY_AFTER
            }
        };
    }
}
