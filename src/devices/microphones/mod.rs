//! The microphones.
