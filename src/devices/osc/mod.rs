//! OSC over UDP: ratings, strokes and the beat go out, and strokes and controls come in.

mod incoming;
mod messages;
mod outgoing;

pub use incoming::OscListener;
pub use outgoing::OscSender;
