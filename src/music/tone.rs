//! The recipe for one struck sound: partials that ring, and bands of noise that hiss.

pub const MOST_PARTIALS: usize = 48;
const MOST_HISSES: usize = 4;

/// One mode of a skin, bar, string or cymbal.
#[derive(Clone, Copy, Debug)]
pub struct Partial {
    pub hz: f32,
    /// Its first peak. A negative level starts downwards.
    pub level: f32,
    /// The time in which it falls by 60 dB.
    pub ring_s: f32,
}

/// A band of noise: a stick, snare wires, the wash of a cymbal.
#[derive(Clone, Copy, Debug)]
pub struct Hiss {
    pub hz: f32,
    /// The centre frequency over the bandwidth.
    pub q: f32,
    /// Its RMS at the start, were it to rise at once.
    pub level: f32,
    pub ring_s: f32,
    pub rise_s: f32,
    pub delay_s: f32,
}

impl Hiss {
    const SILENT: Self = Self::new(1000.0, 1.0, 0.0, 0.1);

    pub const fn new(hz: f32, q: f32, level: f32, ring_s: f32) -> Self {
        Self {
            hz,
            q,
            level,
            ring_s,
            rise_s: 0.0002,
            delay_s: 0.0,
        }
    }

    pub const fn rising(self, rise_s: f32) -> Self {
        Self { rise_s, ..self }
    }

    pub const fn after(self, delay_s: f32) -> Self {
        Self { delay_s, ..self }
    }
}

/// An overtone beside its fundamental: (frequency ratio, level, share of the ringing time).
pub type Overtone = (f32, f32, f32);

#[derive(Clone, Copy, Debug)]
pub struct Tone {
    partials: [Partial; MOST_PARTIALS],
    partial_count: usize,
    pub hisses: [Hiss; MOST_HISSES],
    hiss_count: usize,
    /// The time constant with which the partials come in.
    pub rise_s: f32,
    /// How far above its pitch a struck skin starts: 1 is an octave.
    pub bend: f32,
    pub bend_s: f32,
}

impl Tone {
    pub const fn rising_in(rise_s: f32) -> Self {
        Self {
            partials: [Partial {
                hz: 0.0,
                level: 0.0,
                ring_s: 0.0,
            }; MOST_PARTIALS],
            partial_count: 0,
            hisses: [Hiss::SILENT; MOST_HISSES],
            hiss_count: 0,
            rise_s,
            bend: 0.0,
            bend_s: 1.0,
        }
    }

    pub fn partial(mut self, hz: f32, level: f32, ring_s: f32) -> Self {
        self.partials[self.partial_count] = Partial { hz, level, ring_s };
        self.partial_count += 1;
        self
    }

    pub fn overtones(self, hz: f32, ring_s: f32, overtones: &[Overtone]) -> Self {
        overtones.iter().fold(self, |tone, (ratio, level, share)| {
            tone.partial(hz * ratio, *level, ring_s * share)
        })
    }

    pub fn hiss(mut self, hiss: Hiss) -> Self {
        self.hisses[self.hiss_count] = hiss;
        self.hiss_count += 1;
        self
    }

    pub const fn bent(self, bend: f32, bend_s: f32) -> Self {
        Self {
            bend,
            bend_s,
            ..self
        }
    }

    pub fn at_level(mut self, level: f32) -> Self {
        self.partials_mut()
            .iter_mut()
            .for_each(|p| p.level *= level);
        self.hisses.iter_mut().for_each(|hiss| hiss.level *= level);
        self
    }

    pub fn partials(&self) -> &[Partial] {
        &self.partials[..self.partial_count]
    }

    pub fn partials_mut(&mut self) -> &mut [Partial] {
        &mut self.partials[..self.partial_count]
    }

    pub fn has_hiss(&self) -> bool {
        self.hiss_count > 0
    }
}

/// The frequency of a MIDI note.
pub fn pitch_hz(note: i32) -> f32 {
    440.0 * ((note - 69) as f32 / 12.0).exp2()
}

/// What a level is multiplied by at each frame to fall by 60 dB in `ring_s`.
pub fn decay_per_frame(ring_s: f32, rate_hz: f32) -> f32 {
    const LN_1000: f32 = 6.907_755;
    (-LN_1000 / (ring_s * rate_hz)).exp()
}
