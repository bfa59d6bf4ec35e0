//! The thread that writes the trace. Its reader may stall, so it shares no thread with what is kept.

use std::path::Path;
use std::time::Duration;

use crossbeam_channel::{Receiver, Sender, bounded};

use crate::devices::Worker;
use crate::model::Micros;
use crate::show::Output;
use crate::show::trace::Event;

const UNWRITTEN_EVENTS: usize = 16_384;
const WRITE_EVERY: Duration = Duration::from_millis(50);

/// Does nothing without `--trace`.
pub struct Tracer(Option<(Sender<(Micros, Event)>, Worker)>);

impl Tracer {
    pub fn start(path: Option<&Path>, start: Micros) -> Result<Self, String> {
        let Some(path) = path else {
            return Ok(Self(None));
        };
        let mut output = Output::create(path)?;
        let (events, unwritten) = bounded(UNWRITTEN_EVENTS);
        let thread = Worker::spawn("trace", move |stop| {
            let mut is_wanted = true;
            while is_wanted {
                is_wanted = stop.continues_after(WRITE_EVERY);
                if let Err(error) = write(&unwritten, start, &mut output) {
                    return log::warn!("{error}. The show goes on without a trace");
                }
            }
        });
        Ok(Self(Some((events, thread))))
    }

    pub fn note(&self, time: Micros, event: Event) {
        if let Some((events, _)) = &self.0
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
) -> Result<(), String> {
    for (time, event) in unwritten.try_iter().take(UNWRITTEN_EVENTS) {
        event.write(time - start, output)?;
    }
    output.flush()
}
