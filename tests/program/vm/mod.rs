//! Tests on a real kernel's MIDI, USB and sound drivers, in a virtual machine.

mod cards;
mod midi;
