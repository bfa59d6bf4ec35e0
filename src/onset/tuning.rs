//! The constants that matter most to accuracy. `scripts/bench.sh left-out` chooses among them.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tuning {
    /// The rise that is a stroke, for a sound of ordinary strangeness.
    pub stroke_db: f32,
    /// How much more the top band counts than the lowest. Sticks reach higher than voices.
    pub tilt: f32,
    /// How much a rise that lasts counts beside a quick one.
    pub lasting_weight: f32,
    /// Each band's floor among drums, against its own usual power.
    pub floor_db: f32,
}

impl Tuning {
    pub const CHOSEN: Self = Self {
        stroke_db: 0.95,
        tilt: 8.0,
        lasting_weight: 0.25,
        floor_db: -13.0,
    };
}
