//! OSC over UDP: ratings, strokes and the beat go out, and strokes come in.

mod incoming;
mod outgoing;

pub use incoming::OscListener;
pub use outgoing::OscSender;
