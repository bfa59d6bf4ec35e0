//! PulseAudio as one of cpal's devices, over the protocol of the `pulseaudio` crate.
//!
//! cpal's own host for it uses that crate's client, which clears a megabyte at each read of its socket.
//! At a drummer's buffer that takes a tenth of a core for each stream. It also reports no underruns.

mod device;
mod flow;
mod survey;
mod talk;

pub use device::PulseDevice;
pub use survey::{End, Survey};
pub use talk::Talk;
