//! PulseAudio as one of cpal's devices, over the protocol of the `pulseaudio` crate.
//!
//! cpal's own host for it uses that crate's client, which clears a megabyte at each read of its socket.
//! At a drummer's buffer that takes a tenth of a core for each stream. It also reports no underruns.

mod connection;
mod device;
mod server_info;
mod stream_io;

pub use connection::Connection;
pub use device::PulseDevice;
pub use server_info::{Endpoint, ServerInfo};
