//! What each quality level draws, and the choice of a level that the machine can hold.

use glam::{UVec2, Vec2};

use crate::config::Quality;
use crate::model::Micros;

/// The largest image that is asked of the driver.
const LARGEST_SIDE_PX: u32 = 8192;
pub const MOST_TRAILS: usize = 360;
pub const LADDER: [Quality; 4] = [
    Quality::Lowest,
    Quality::Low,
    Quality::Medium,
    Quality::High,
];
/// A frame longer than this has missed a refresh at 50 or 60 Hz.
const LATE: Micros = Micros::from_millis(22);
/// Frames are judged in spells of this length, and of at least `SPELL_FRAMES`.
const SPELL: Micros = Micros::from_millis(1000);
const SPELL_FRAMES: u32 = 6;
/// Good spells before a higher level is tried. Each failed try makes the wait four times as long.
const FIRST_PATIENCE: u32 = 15;
const LONGEST_PATIENCE: u32 = 3600;

#[derive(Clone, Copy)]
pub struct Detail {
    most_pixels: f32,
    pub bloom: bool,
    /// How often each stripe of the backdrop is repainted.
    pub backdrop_every: Micros,
    /// The tree's images, in pixels for each of the picture's.
    pub tree_sharpness: f32,
    /// Past this many, birds are drawn with flat wings.
    pub fine_birds: usize,
    pub trails: usize,
    /// Past this many, people lose their joints.
    pub fine_people: usize,
    /// Rims of light, halos and soft shadows.
    pub finery: bool,
    /// The share of stars, petals, sparks and grass.
    pub motes: f32,
}

impl Detail {
    pub fn of(quality: Quality) -> Self {
        let high = Self {
            most_pixels: f32::INFINITY,
            bloom: true,
            backdrop_every: Micros::from_millis(500),
            tree_sharpness: 1.5,
            fine_birds: 6000,
            trails: MOST_TRAILS,
            fine_people: 600,
            finery: true,
            motes: 1.0,
        };
        let medium = Self {
            most_pixels: 1920.0 * 1080.0,
            tree_sharpness: 1.2,
            fine_birds: 2500,
            trails: 200,
            fine_people: 300,
            ..high
        };
        let low = Self {
            most_pixels: 1280.0 * 720.0,
            bloom: false,
            backdrop_every: Micros::from_millis(2000),
            fine_birds: 1200,
            trails: 80,
            fine_people: 150,
            motes: 0.6,
            ..medium
        };
        match quality {
            Quality::Auto | Quality::High => high,
            Quality::Medium => medium,
            Quality::Low => low,
            Quality::Lowest => Self {
                most_pixels: 608.0 * 342.0,
                backdrop_every: Micros::from_millis(6000),
                tree_sharpness: 1.0,
                fine_birds: 0,
                trails: 8,
                fine_people: 100,
                finery: false,
                motes: 0.15,
                ..low
            },
        }
    }

    /// The size at which a picture is drawn, before it is stretched to `shown`.
    pub fn drawn_size(&self, shown: UVec2) -> UVec2 {
        let shown = shown.as_vec2().max(Vec2::ONE);
        let fits = LARGEST_SIDE_PX as f32 / shown.max_element();
        let share = (self.most_pixels / shown.element_product())
            .sqrt()
            .min(fits)
            .min(1.0);
        (shown * share).round().as_uvec2().max(UVec2::ONE)
    }
}

/// Steps down while frames are late, and now and then tries a step back up.
pub struct Governor {
    rung: usize,
    elapsed: Micros,
    frames: u32,
    late: u32,
    good_spells: u32,
    patience: u32,
    on_trial: bool,
    /// The rung from which the present descent began, and the mean frame there.
    descent: Option<(usize, Micros)>,
    late_after: Micros,
}

impl Governor {
    pub fn new(software: bool) -> Self {
        Self {
            rung: if software { 0 } else { LADDER.len() - 1 },
            elapsed: Micros::ZERO,
            frames: 0,
            late: 0,
            good_spells: 0,
            patience: FIRST_PATIENCE,
            on_trial: false,
            descent: None,
            late_after: LATE,
        }
    }

    pub fn quality(&self) -> Quality {
        LADDER[self.rung]
    }

    pub fn observe(&mut self, frame: Micros) {
        // One stall, as when a level is set up, must not pass for a slow spell.
        self.elapsed += frame.clamp(Micros::ZERO, Micros(self.late_after.0 * 8));
        self.frames += 1;
        self.late += u32::from(frame > self.late_after);
        if self.elapsed >= SPELL && self.frames >= SPELL_FRAMES {
            self.judge(Micros(self.elapsed.0 / i64::from(self.frames)));
            (self.elapsed, self.frames, self.late) = (Micros::ZERO, 0, 0);
        }
    }

    fn judge(&mut self, mean: Micros) {
        if self.late * 5 <= self.frames {
            self.descent = None;
            self.good_spells += 1;
            if mean < LATE {
                self.late_after = LATE;
            }
            if self.good_spells >= self.patience {
                if self.on_trial {
                    self.patience = FIRST_PATIENCE;
                }
                self.on_trial = self.rung + 1 < LADDER.len();
                self.rung += usize::from(self.on_trial);
                self.good_spells = 0;
            }
            return;
        }
        self.good_spells = 0;
        if std::mem::take(&mut self.on_trial) {
            self.patience = (self.patience * 4).min(LONGEST_PATIENCE);
        }
        let (top, first_mean) = *self.descent.get_or_insert((self.rung, mean));
        if self.rung > 0 {
            self.rung -= 1;
        } else if top > 1 && mean < Micros::from_millis(45) && mean.0 * 10 > first_mean.0 * 9 {
            // Drawing less gained nothing: the display sets the pace, as a 30 Hz one does.
            (self.rung, self.late_after) = (top, Micros(mean.0 * 4 / 3));
        } else {
            self.descent = None;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs a machine whose frames take this long at each level; returns the seconds spent at each.
    fn run(governor: &mut Governor, frame_ms: [i64; 4], seconds: f64) -> [f64; 4] {
        let mut spent = [0.0; 4];
        while spent.iter().sum::<f64>() < seconds {
            let frame = Micros::from_millis(frame_ms[governor.rung]);
            spent[governor.rung] += frame.seconds();
            governor.observe(frame);
        }
        spent
    }

    #[test]
    fn quality_falls_to_what_holds_and_seldom_tries_more() {
        let mut governor = Governor::new(false);
        run(&mut governor, [16, 16, 33, 80], 4.0);
        assert_eq!(governor.quality(), Quality::Low);
        assert!(run(&mut governor, [16, 16, 33, 80], 3600.0)[1] > 3590.0);
    }

    #[test]
    fn quality_returns_when_the_load_has_passed() {
        let mut governor = Governor::new(false);
        run(&mut governor, [30, 50, 80, 200], 20.0);
        assert_eq!(governor.quality(), Quality::Lowest);
        run(&mut governor, [16; 4], 60.0);
        assert_eq!(governor.quality(), Quality::High);
    }

    #[test]
    fn one_stall_or_a_30_hz_display_costs_no_quality() {
        let mut governor = Governor::new(false);
        governor.observe(Micros::from_millis(5000));
        assert!(run(&mut governor, [16; 4], 10.0)[3] >= 10.0);
        assert!(run(&mut governor, [33; 4], 600.0)[3] > 595.0);
    }
}
