//! The words and signs that lie over the picture: key labels, captions, the venue's logo and the
//! mute sign.

mod bitmap;
mod lettering;
mod logo;
pub mod mute_sign;
mod scripts;
mod text_shaper;

pub use bitmap::Bitmap;
pub use lettering::Lettering;
pub use logo::read_logo;
pub use text_shaper::TextShaper;
