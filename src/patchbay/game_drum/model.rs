//! The kits whose buttons mean more than a hit each.

/// Vendor and product: the PS3's kit and MIDI adapter, the Wii's two kits and adapter, and the PS4's two.
const ROCK_BAND: [(u16, u16); 7] = [
    (0x12BA, 0x0210),
    (0x12BA, 0x0218),
    (0x1BAD, 0x0005),
    (0x1BAD, 0x3110),
    (0x1BAD, 0x3138),
    (0x0738, 0x8262),
    (0x0E6F, 0x0174),
];
/// The vendor ids of Harmonix and ION.
const XBOX_MAKERS: [u16; 2] = [0x1BAD, 0x15E4];
/// Every wireless Xbox 360 device appears as one of these.
const XBOX_RECEIVERS: [(u16, u16); 3] = [(0x045E, 0x02A1), (0x045E, 0x0291), (0x045E, 0x0719)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Model {
    /// A Rock Band kit for the PS3, PS4 or Wii.
    RockBand,
    /// A Rock Band kit for the Xbox 360, or any wireless Xbox 360 device.
    Xbox360,
    Other,
}

impl Model {
    /// By its vendor and product ids.
    pub fn of(ids: (u16, u16)) -> Self {
        if ROCK_BAND.contains(&ids) {
            Self::RockBand
        } else if XBOX_RECEIVERS.contains(&ids) || XBOX_MAKERS.contains(&ids.0) {
            Self::Xbox360
        } else {
            Self::Other
        }
    }
}
