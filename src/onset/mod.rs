//! Strokes found in sound. Pure; imports only `model` and `config`.
