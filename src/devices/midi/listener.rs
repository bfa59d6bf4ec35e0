//! The connection to one port, and its callback.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;

use midir::{Ignore, MidiInput, MidiInputConnection};

use super::client::client_name;
use crate::devices::ports::Port;
use crate::devices::{Clock, InputQueue, Priority};
use crate::model::{Fault, Micros, RateLimiter};
use crate::patchbay::{Hit, Input, Instrument, note_on};

/// A message that seems older than this shows that the driver's clock has jumped.
const MAX_WAIT: Micros = Micros::from_millis(100);
/// The two clocks are taken to agree within one part in this many.
const DRIFT_PARTS: i64 = 2000;

pub struct PortListener {
    pub instrument: Arc<Instrument>,
    port_id: String,
    _connection: MidiInputConnection<()>,
}

impl PortListener {
    pub fn connect(
        port: &Port,
        instrument: Arc<Instrument>,
        clock: Clock,
        input_queue: InputQueue,
    ) -> Result<Self, Fault> {
        // A fresh client for each attempt: a reused one leaks a queue at every failure.
        let mut input = MidiInput::new(&client_name()).map_err(connect_fault)?;
        // An unfinished SysEx would swallow the strokes after it.
        input.ignore(Ignore::All);
        let found = input
            .find_port_by_id(&port.id)
            .ok_or_else(|| connect_fault("it has gone"))?;
        let (mut limiter, mut stamps) = (RateLimiter::STROKES, TimestampMapper::default());
        let (played, mut has_claimed) = (Arc::clone(&instrument), false);
        let on_message = move |stamp: u64, message: &[u8], _: &mut ()| {
            let Some((channel, note, velocity)) = note_on(message) else {
                return;
            };
            let now = clock.now();
            if !std::mem::replace(&mut has_claimed, true) {
                Priority::Strokes.claim();
            }
            if !limiter.admits(now) {
                return input_queue.count_drop();
            }
            input_queue.offer(Input::Hit(Hit {
                time: stamps.map(Micros(stamp as i64), now),
                instrument: Arc::clone(&played),
                channel,
                note,
                velocity,
            }));
        };
        // midir panics when the system has no queue left.
        let connection = catch_unwind(AssertUnwindSafe(|| {
            input.connect(&found, "drums", on_message, ())
        }))
        .map_err(|_| connect_fault("the MIDI system is full"))?
        .map_err(connect_fault)?;
        Ok(Self {
            instrument,
            port_id: port.id.clone(),
            _connection: connection,
        })
    }

    pub fn is_on(&self, port: &Port) -> bool {
        self.port_id == port.id && self.instrument.name == port.name
    }
}

fn connect_fault(cause: impl std::fmt::Display) -> Fault {
    Fault::new(cause, "close any program that holds it")
}

/// Moves the driver's timestamps onto the show's clock, so a late callback is no late stroke.
#[derive(Default)]
struct TimestampMapper {
    /// The last stamp, and the smallest gap seen between the two clocks.
    last: Option<(Micros, Micros)>,
}

impl TimestampMapper {
    fn map(&mut self, stamp: Micros, now: Micros) -> Micros {
        let gap = now - stamp;
        let offset = self
            .last
            .map(|(before, offset)| offset + Micros((stamp - before).0 / DRIFT_PARTS))
            .filter(|&offset| offset < gap && gap - offset < MAX_WAIT)
            .unwrap_or(gap);
        self.last = Some((stamp, offset));
        stamp + offset
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_late_callback_keeps_the_time_of_its_stroke() {
        let mut stamps = TimestampMapper::default();
        let at = Micros::from_millis;
        stamps.map(at(0), at(5000));
        let error = stamps.map(at(500), at(5530)) - at(5500);
        assert!((Micros::ZERO..at(1)).contains(&error));
        assert_eq!(stamps.map(at(600), at(9000)), at(9000));
    }
}
