//! What a guide's body does. Everything that it has to say can be seen.

use crate::model::{Micros, STEP_SECONDS, slide, smoothstep};
use crate::visit::prompt::{Hand, LEAP, Light, MOST_LIGHTS, Prompt};

/// It gets out of the way in this long.
const DODGE_S: f32 = 0.25;
/// A hop is never longer in the air than this, and is then as high as any.
const LONGEST_HOP_S: f32 = 0.55;
const PECK_S: f32 = 0.11;
const LANDING_S: f32 = 0.14;
const PARTING_S: f32 = 0.9;
const JOY_S: f32 = 1.3;
const SHRUG_S: f32 = 1.0;

/// Every share is in 0..1, and changes smoothly.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GuideView {
    /// 0 on the drum, and 1 on the perch beside it.
    pub aside: f32,
    /// How high it has hopped. It is 0 at each tap.
    pub hop: f32,
    /// 1 as its feet or its beak meet the drum, dying away.
    pub impact: f32,
    /// 1 with its beak on the drum.
    pub peck: f32,
    /// Its head is cocked, for an answer.
    pub heed: f32,
    /// The hand is there.
    pub beckon: f32,
    pub hand: Hand,
    /// The hand says "stop", and the guide freezes.
    pub halt: f32,
    /// How far through its dance for a success it is, or 0.
    pub joy: f32,
    /// How far through shaking its head at a miss it is, or 0.
    pub shrug: f32,
    /// It has the visitor's attention.
    pub spotlight: f32,
    /// What is asked, as a row of lights.
    pub beads: [Bead; MOST_LIGHTS],
    /// The row is on its way out.
    pub parting: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bead {
    /// Seconds from the middle of the phrase.
    pub place_s: f32,
    pub size: f32,
    /// It rises from the drum at its tap.
    pub risen: f32,
    /// It is hollow while it waits for the visitor's stroke.
    pub filled: f32,
    /// It swells as its stroke comes due.
    pub due: f32,
}

impl GuideView {
    pub(super) fn step(&mut self, now: Micros, prompt: &Prompt, pecks: &[Micros], makes_way: bool) {
        let since_s = |time: Micros| (now - time).seconds() as f32;
        let is_aside = (makes_way || prompt.has_stage) && !prompt.is_on_drum;
        let leap_s = LEAP.seconds() as f32 - STEP_SECONDS;
        slide(&mut self.aside, is_aside, [leap_s, DODGE_S]);
        slide(&mut self.spotlight, prompt.has_stage, [0.3; 2]);
        slide(&mut self.heed, prompt.heeds, [0.3; 2]);
        slide(&mut self.beckon, prompt.hand.is_some(), [0.15, 0.3]);
        self.hand = prompt.hand.unwrap_or(self.hand);
        slide(
            &mut self.halt,
            self.hand.halts && self.beckon > 0.0,
            [0.3, 0.15],
        );

        let hops = prompt.hops.iter().map(|(time, _)| *time);
        // Cut short in the air, it falls.
        let fallen = (self.hop - STEP_SECONDS / DODGE_S).max(0.0);
        self.hop = hop(now, hops.clone()).unwrap_or(fallen);
        let nearness = |time: &Micros| 1.0 - since_s(*time).abs() / PECK_S;
        self.peck = pecks.iter().map(nearness).fold(0.0, f32::max) * (1.0 - self.aside);
        let mut impacts = hops.chain(pecks.iter().copied()).map(since_s);
        let has_hit = |age_s: f32| (-0.5..0.5).contains(&(age_s / STEP_SECONDS));
        self.impact = match impacts.any(has_hit) && self.aside < 0.5 {
            true => 1.0,
            false => (self.impact - STEP_SECONDS / LANDING_S).max(0.0),
        };
        for (through, seconds) in [(&mut self.joy, JOY_S), (&mut self.shrug, SHRUG_S)] {
            let goes_on = *through > 0.0 && *through < 1.0;
            *through = f32::from(goes_on) * (*through + STEP_SECONDS / seconds);
        }
        self.string_beads(&prompt.lights, prompt.is_on_drum);
    }

    /// Success fills every light, and a miss never does.
    pub(super) fn show_verdict(&mut self, is_success: bool) {
        let mut row = self.beads.iter_mut().filter(|bead| bead.risen > 0.0);
        if is_success {
            self.joy = f32::EPSILON;
            row.for_each(|bead| bead.filled = 1.0);
        } else {
            self.shrug = f32::EPSILON;
            row.next_back().into_iter().for_each(|it| it.filled = 0.0);
        }
    }

    fn string_beads(&mut self, lights: &[Light], is_next_row_due: bool) {
        if !lights.iter().any(|light| light.is_risen) {
            for bead in self.beads.iter_mut().filter(|bead| bead.risen > 0.0) {
                slide(&mut bead.risen, true, [0.25; 2]);
            }
            let parting_s = if is_next_row_due { 0.22 } else { PARTING_S };
            return slide(&mut self.parting, true, [parting_s; 2]);
        }
        if std::mem::take(&mut self.parting) > 0.0 {
            self.beads = Default::default();
        }
        for (bead, light) in self.beads.iter_mut().zip(lights) {
            (bead.place_s, bead.size) = (light.place_s, light.size);
            slide(&mut bead.risen, light.is_risen, [0.25; 2]);
            slide(&mut bead.filled, light.is_filled, [0.22, 0.05]);
            bead.due = light.due.max(bead.due - STEP_SECONDS / LANDING_S);
        }
    }
}

/// The height of a hop between taps. It is a ball's bounce, since the eye can foresee where that lands.
fn hop(now: Micros, taps: impl Iterator<Item = Micros> + Clone) -> Option<f32> {
    let last = taps.clone().take_while(|time| *time <= now).last();
    let Some(next) = { taps }.find(|time| *time > now) else {
        return last.map(|_| 0.0);
    };
    let flight_s = ((next - last.unwrap_or(next - LEAP)).seconds() as f32).min(LONGEST_HOP_S);
    let left = ((next - now).seconds() as f32 / flight_s).min(1.0);
    Some(4.0 * left * (1.0 - left) * (0.25 + 0.75 * smoothstep(0.1, LONGEST_HOP_S, flight_s)))
}
