//! Chooses the quality level that the machine can hold on its display.

use super::quality::LADDER;
use crate::config::Quality;
use crate::model::Micros;

/// No display is asked for more than 60 frames a second.
const SHORTEST_PERIOD: Micros = Micros(16_667);
/// Displays that cannot keep up with that. One of 50 Hz does, within `LATE`.
const SLOW_DISPLAYS_HZ: [f64; 3] = [24.0, 25.0, 30.0];
/// A frame of this many periods has missed a refresh.
const LATE: f64 = 1.3;
/// Frames are judged in spells of this length, and of so many frames.
const SPELL: Micros = Micros::from_millis(1000);
const SPELL_FRAMES: [usize; 2] = [10, 400];
/// Good spells before a higher level is tried. Each failed try makes the wait four times as long.
const FIRST_PATIENCE: u32 = 15;
const LONGEST_PATIENCE: u32 = 3600;

/// Steps down while frames are late, and now and then tries a step back up.
pub struct QualityGovernor {
    rung: usize,
    top: usize,
    spell: Vec<Micros>,
    /// The display's, as far as the frames have shown it.
    period: Micros,
    spells_at_period: u32,
    has_been_fast: bool,
    good_spells: u32,
    patience: u32,
    on_trial: bool,
}

impl QualityGovernor {
    /// A software renderer stays at the lowest level: it draws with the cores that the drums need.
    pub fn new(is_software: bool) -> Self {
        let top = if is_software { 0 } else { LADDER.len() - 1 };
        Self {
            rung: top,
            top,
            spell: Vec::new(),
            period: SHORTEST_PERIOD,
            spells_at_period: 0,
            has_been_fast: false,
            good_spells: 0,
            patience: FIRST_PATIENCE,
            on_trial: false,
        }
    }

    pub fn quality(&self) -> Quality {
        LADDER[self.rung]
    }

    pub fn observe(&mut self, frame: Micros) {
        self.spell.push(frame);
        let (count, [fewest, most]) = (self.spell.len(), SPELL_FRAMES);
        let lasted = Micros(self.spell.iter().map(|frame| frame.0).sum());
        if count >= most || count >= fewest && lasted >= SPELL {
            // A fifth at each end is left out, so that no stall passes for a slow spell.
            self.spell.sort_unstable();
            let spread = [count / 5, count / 2, count - 1 - count / 5];
            self.judge(spread.map(|index| self.spell[index].seconds()));
            self.spell.clear();
        }
    }

    fn judge(&mut self, [quick, usual, slow]: [f64; 3]) {
        let is_fast = slow <= LATE * SHORTEST_PERIOD.seconds();
        self.has_been_fast |= is_fast;
        self.spells_at_period = self.spells_at_period.saturating_add(1);
        // What passed for a slow display may have been a load that has gone.
        let is_in_doubt = self.has_been_fast && self.spells_at_period > LONGEST_PATIENCE;
        if self.period > SHORTEST_PERIOD && (is_fast || is_in_doubt) {
            (self.period, self.has_been_fast) = (SHORTEST_PERIOD, is_fast);
        }
        if slow <= LATE * self.period.seconds() {
            return self.reward();
        }
        self.good_spells = 0;
        if std::mem::take(&mut self.on_trial) {
            self.patience = (self.patience * 4).min(LONGEST_PATIENCE);
        }
        if self.rung > 0 {
            self.rung -= 1;
        } else if let Some(period) = slow_display(usual).filter(|_| slow < LATE * quick) {
            // The least drawing is no faster, and keeps a display's pace.
            (self.period, self.spells_at_period) = (period, 0);
            (self.rung, self.patience) = (self.top, FIRST_PATIENCE);
        }
    }

    fn reward(&mut self) {
        self.good_spells += 1;
        if self.good_spells >= self.patience {
            if self.on_trial {
                self.patience = FIRST_PATIENCE;
            }
            self.on_trial = self.rung < self.top;
            self.rung += usize::from(self.on_trial);
            self.good_spells = 0;
        }
    }
}

/// The period of the display whose frames last this long.
fn slow_display(frame_s: f64) -> Option<Micros> {
    let is_near = |hz: &f64| (frame_s * hz - 1.0).abs() < 0.03;
    let hz = SLOW_DISPLAYS_HZ.into_iter().find(is_near)?;
    Some(Micros::from_seconds(hz.recip()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stage::paint::quirk;

    const DISPLAYS_HZ: [f64; 7] = [23.976, 24.0, 25.0, 30.0, 50.0, 60.0, 120.0];
    const IDLE: [f64; 4] = [2.0, 3.0, 4.0, 5.0];

    /// Runs a machine that draws each level in so many milliseconds and then waits for the display.
    /// Frames jitter, and a change of level stalls one. Returns the seconds spent at each level.
    fn run(governor: &mut QualityGovernor, hz: f64, work_ms: [f64; 4], seconds: f64) -> [f64; 4] {
        let (mut spent, mut last_rung) = ([0.0; 4], governor.rung);
        for frame in 0.. {
            let rung = governor.rung;
            let stall_ms = if std::mem::replace(&mut last_rung, rung) == rung {
                0.0
            } else {
                400.0
            };
            let jitter = f64::from(quirk(frame, 0) - quirk(frame + 1, 0)) * 0.0015;
            let took = ((work_ms[rung] + stall_ms) / 1e3 * hz).ceil() / hz + jitter;
            spent[rung] += took;
            governor.observe(Micros::from_seconds(took));
            if spent.iter().sum::<f64>() >= seconds {
                break;
            }
        }
        spent
    }

    #[test]
    fn a_fast_machine_keeps_the_highest_level_on_any_display_wherever_it_stalls() {
        for hz in DISPLAYS_HZ {
            for stall_after_s in [0.0, 0.5, 1.5, 2.5, 3.5, 4.5, 20.0] {
                for stall_ms in [100, 300, 5000] {
                    let mut governor = QualityGovernor::new(false);
                    run(&mut governor, hz, IDLE, stall_after_s);
                    governor.observe(Micros::from_millis(stall_ms));
                    run(&mut governor, hz, IDLE, 6.0);
                    let spent = run(&mut governor, hz, IDLE, 100.0);
                    assert!(spent[3] >= 100.0, "{hz} Hz, {stall_after_s} s: {spent:?}");
                }
            }
            let spent = run(&mut QualityGovernor::new(false), hz, IDLE, 8000.0);
            assert!(spent[3] > 7996.0, "{hz} Hz: {spent:?}");
        }
    }

    #[test]
    fn quality_falls_to_what_fits_the_displays_period_and_seldom_tries_more() {
        const WORK_MS: [f64; 4] = [8.0, 15.0, 30.0, 38.0];
        for (hz, fits) in DISPLAYS_HZ.into_iter().zip([3, 3, 3, 2, 1, 1, 1]) {
            let mut governor = QualityGovernor::new(false);
            run(&mut governor, hz, WORK_MS, 8.0);
            let spent = run(&mut governor, hz, WORK_MS, 3600.0);
            assert!(spent[fits] > 3590.0, "{hz} Hz: {spent:?}");
        }
    }

    #[test]
    fn quality_returns_when_the_load_has_passed() {
        for hz in DISPLAYS_HZ {
            let mut governor = QualityGovernor::new(false);
            run(&mut governor, hz, [90.0, 120.0, 150.0, 200.0], 20.0);
            assert_eq!(governor.quality(), Quality::Lowest);
            run(&mut governor, hz, IDLE, 60.0);
            assert_eq!(governor.quality(), Quality::High, "{hz} Hz");
        }
    }

    #[test]
    fn a_load_that_passed_for_a_slow_display_is_found_out() {
        const USUAL_MS: [f64; 4] = [8.0, 10.0, 14.0, 25.0];
        let mut governor = QualityGovernor::new(false);
        run(&mut governor, 60.0, USUAL_MS, 10.0);
        run(&mut governor, 60.0, [20.0, 22.0, 25.0, 30.0], 20.0);
        assert_eq!(governor.quality(), Quality::High);
        run(&mut governor, 60.0, USUAL_MS, 3700.0);
        assert!(run(&mut governor, 60.0, USUAL_MS, 600.0)[2] > 595.0);
    }

    #[test]
    fn a_software_renderer_stays_at_the_lowest_level() {
        for hz in DISPLAYS_HZ {
            assert!(run(&mut QualityGovernor::new(true), hz, IDLE, 100.0)[0] >= 100.0);
        }
    }
}
