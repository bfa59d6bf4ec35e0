//! The air that an Aviary's birds fly in. The automaton is the same in any, and the ways differ.

use glam::Vec3A;

use super::bird::{Bird, Places};
use super::flight_style::FlightStyle;
use super::wings::PulseBeat;

pub trait Ways: Places + Sync {
    fn flight_style(&self, species: usize) -> &FlightStyle;

    /// Notes where a bird is, at each look.
    fn note_position(&mut self, _bird: &Bird) {}

    /// Sets what the bird will try to do until its next look round.
    fn steer(&self, bird: &mut Bird, neighbours_pull_mps: Vec3A, flight_style: &FlightStyle);

    /// Sets the bird's wingbeat and its part in the flock's dance, until its next look.
    fn animate(&self, bird: &mut Bird, pulse: &PulseBeat);

    /// How strongly its player's strokes move the bird now, in 0..1.
    fn wave(&self, bird: &Bird) -> f32;

    /// A bird that reaches the tree is gone. By then it has faded.
    fn has_reached_the_tree(&self, bird: &Bird) -> bool;

    /// As in [`BirdView`](super::BirdView).
    fn presence(&self, bird: &Bird) -> f32;
}
