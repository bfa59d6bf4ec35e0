//! Drum voices and the band. Pure; imports only `model` and `config`.
