//! The thread that writes the trace. Its reader may stall, so it shares no thread with what is kept.

use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};
use log::Level;

use crate::devices::Worker;
use crate::engine::Event;
use crate::model::Micros;
use crate::show::{Failure, Output};
use crate::upkeep::Faults;

const UNWRITTEN_EVENTS: usize = 16_384;
const WRITE_EVERY: Duration = Duration::from_millis(50);

/// The way to the trace, from any thread. It does nothing without `--trace`.
#[derive(Clone, Default)]
pub struct Tracer(Option<Sender<(Micros, Event)>>);

impl Tracer {
    /// Dropping the worker writes what is left.
    pub fn start(output: Option<Output>, start: Micros, faults: &Faults) -> (Self, Option<Worker>) {
        let Some(mut output) = output else {
            return Default::default();
        };
        let (events, unwritten) = bounded(UNWRITTEN_EVENTS);
        let alarm = faults.alarm(Level::Warn, "The show goes on without a trace");
        let thread = Worker::spawn("trace", move |stop| {
            let mut is_wanted = true;
            while is_wanted {
                is_wanted = stop.continues_after(WRITE_EVERY);
                if let Err(failure) = write(&unwritten, start, &mut output) {
                    return alarm.raise_for_good(failure.into_fault("the trace ends"));
                }
            }
        });
        (Self(Some(events)), Some(thread))
    }

    pub fn note(&self, time: Micros, event: Event) {
        if let Some(events) = &self.0
            && events
                .try_send((time, event))
                .is_err_and(|error| error.is_full())
        {
            log::warn!("the trace is not read fast enough, so some events are left out");
        }
    }
}

fn write(
    unwritten: &Receiver<(Micros, Event)>,
    start: Micros,
    output: &mut Output,
) -> Result<(), Failure> {
    for (time, event) in unwritten.try_iter().take(UNWRITTEN_EVENTS) {
        output.line(event.to_line(time - start))?;
    }
    output.flush()
}
