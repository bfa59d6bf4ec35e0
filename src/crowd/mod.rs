//! The people. Pure; imports only `model` and `config`.

mod view;

pub use view::PersonView;
