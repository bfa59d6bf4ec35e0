//! The browser edition: the engine's third host. Imports the pure parts, `stage` and `engine`.
//!
//! The page makes three instances of one WebAssembly module, each on a thread of its own: the `router`,
//! the `show` and the `speakers`. The scripts in `page/` only carry events and `Mail` between them.

mod card;
#[cfg(target_arch = "wasm32")]
mod exports;
mod gamepads;
mod mail;
mod router;
mod settings;
mod show;
mod speakers;
#[cfg(test)]
mod tests;
