//! The picture. Imports the pure parts, and no device.
