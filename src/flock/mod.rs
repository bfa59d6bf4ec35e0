//! The birds. Pure; imports only `model` and `config`.

mod view;

pub use view::{BirdState, BirdView};
