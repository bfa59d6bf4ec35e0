//! A bird's place in its flock.

use super::forms::Form;

/// Where a bird is on the routes of its flock.
#[derive(Clone, Copy, Debug)]
pub struct Lap {
    pub form: Form,
    pub along: f32,
}

impl Lap {
    pub const AT_THE_DRUM: Self = Self {
        form: Form::Ring,
        along: 0.0,
    };

    pub fn is_in_ring(self) -> bool {
        self.form == Form::Ring
    }

    /// Whether the bird is so far round a tall form that its way home is along it.
    pub fn is_coming_down(self) -> bool {
        match self.form {
            Form::Spiral => (14.0..22.5).contains(&self.along),
            Form::Ribbons => (4.0..10.3).contains(&self.along),
            Form::Ring | Form::Solo => false,
        }
    }

    /// How much the picture highlights a circling bird: 1 in the middle of a solo.
    pub fn limelight(self) -> f32 {
        f32::from(self.form == Form::Solo && (1.2..4.2).contains(&self.along))
    }
}
