//! Made-up drums, voices and rooms.
