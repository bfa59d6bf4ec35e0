//! The stations' own drums. Each has a hand's attack, a skin's body, and a tone that sings.

use crate::model::StationId;
use crate::music::tone::{Hiss, Tone, pitch_hz};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TunedDrum {
    TalkingDrum,
    Handpan,
    LogDrum,
    Tabla,
}

impl TunedDrum {
    /// Low and high drums take turns along the row, also where it comes round.
    pub fn of(station: StationId) -> Self {
        [Self::TalkingDrum, Self::Handpan, Self::LogDrum, Self::Tabla][station.index() % 4]
    }

    /// Its range is two octaves from here.
    pub fn lowest_pitch(self) -> i32 {
        match self {
            Self::TalkingDrum => 48,
            Self::Handpan => 57,
            Self::LogDrum => 50,
            Self::Tabla => 61,
        }
    }

    /// With less `sustain` it is more drum than note. 1 is the usual.
    pub fn tone(self, pitch: i32, force: f32, sustain: f32) -> Tone {
        let hz = pitch_hz(pitch);
        let ring_s = sustain * (262.0 / hz).powf(0.4);
        let bright = 0.3 + 0.9 * force * force;
        let tone = Tone::rising_in(0.0004);
        let (tone, slap_hz) = match self {
            // The arm squeezes its cords, so each note slides up into place.
            Self::TalkingDrum => {
                let overtones = [
                    (1.0, 0.5, 1.0),
                    (2.0, -0.2, 0.6),
                    (3.0, 0.14 * bright, 0.4),
                    (4.0, -0.08 * bright, 0.25),
                ];
                (
                    tone.overtones(hz, 1.1 * ring_s, &overtones)
                        .bent(-0.07, 0.018),
                    1300.0,
                )
            }
            // Each field is hammered to give its octave and the fifth above that.
            Self::Handpan => {
                let overtones = [
                    (1.0, 0.42, 1.0),
                    (2.0, -0.17 - 0.06 * bright, 0.8),
                    (3.0, 0.12 * bright, 0.55),
                    (5.1, -0.04 * bright, 0.15),
                ];
                (tone.overtones(hz, 1.6 * ring_s, &overtones), 2000.0)
            }
            Self::LogDrum => {
                let overtones = [
                    (1.0, 0.56, 1.0),
                    (2.0, 0.05, 0.5),
                    (4.0, -0.24 * bright, 0.3),
                    (9.8, 0.07 * bright, 0.1),
                ];
                (tone.overtones(hz, 1.05 * ring_s, &overtones), 1000.0)
            }
            // The black spot on its skin pulls five modes into harmony.
            Self::Tabla => {
                let overtones = [
                    (1.0, 0.44, 1.0),
                    (2.0, -0.12, 0.5),
                    (3.0, 0.2 * bright, 0.45),
                    (4.0, -0.1 * bright, 0.25),
                    (5.0, 0.07 * bright, 0.2),
                ];
                (
                    tone.overtones(hz, 1.15 * ring_s, &overtones)
                        .bent(0.015, 0.02),
                    2600.0,
                )
            }
        };
        let body = [
            (1.0, 0.2, 1.0),
            (1.59, -0.1, 0.6),
            (2.3, 0.07 * bright, 0.4),
        ];
        let slap = Hiss::new(slap_hz * (0.8 + 0.6 * force), 0.8, 0.06 * bright, 0.025);
        tone.overtones(0.07 * slap_hz + 30.0, 0.11, &body)
            .hiss(slap)
    }
}
