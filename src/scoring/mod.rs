//! Who plays well. Pure; imports only `model` and `config`.
