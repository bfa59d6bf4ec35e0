//! What goes on in the plaza, as an ear would have it.

/// Plain data, so the audio callback can take it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct AmbienceLevels {
    /// Birds in the air, each counted for less as it is slower or further off.
    pub wings: f32,
    /// Their middle from left to right, and how far they lie from it.
    pub wings_x_m: f32,
    pub wings_spread_m: f32,
    /// The bird whose turn it is, should one call now.
    pub caller: Option<Caller>,
    /// People, each counted for less if they are not in conversation.
    pub talkers: f32,
    pub clappers: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Caller {
    /// Its place in the config's list. The finale's comes after those.
    pub species: usize,
    pub x_m: f32,
}
