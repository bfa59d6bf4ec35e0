//! The timing of the finale. It needs no stroke to go on, so nothing that visitors do can stall it.

use crate::model::{Act, Beat, Finale, Micros};

/// The gathering lasts at least so long, and then until a downbeat, as the flight does.
const GATHERING_S: f32 = 5.5;
/// No bar is waited for longer.
const LONGEST_BAR_S: f32 = 2.6;
/// The settling begins by this time, so that a finale takes under 40 s at any tempo.
const SETTLES_BY: Micros = Micros::from_millis(31_700);
/// The breath is four beats of stillness, within these times.
const STILL_BEATS: f32 = 4.0;
const STILL_S: (f32, f32) = (1.8, 2.8);
const LULL_S: f32 = 7.0;
/// An act begins this long before its downbeat, so that the band knows in time.
const NOTICE: Micros = Micros::from_millis(70);

#[derive(Default)]
pub struct Programme {
    finale: Option<Finale>,
    begun: usize,
    began_at: Micros,
    last_stroke: Micros,
    /// The bar, as the last step saw it coming.
    bar: f64,
    is_cut_short: bool,
}

impl Programme {
    pub fn finale(&self) -> Option<Finale> {
        self.finale
    }

    /// The present act, and when its finale began.
    pub fn act(&self) -> Option<(Act, Micros)> {
        self.finale.map(|finale| (finale.act, self.began_at))
    }

    pub fn on_stroke(&mut self, time: Micros) {
        self.last_stroke = time;
    }

    pub fn begin(&mut self, now: Micros) {
        self.finale = Some(Finale {
            act: Act::Gathering,
            since: now,
            number: self.begun,
        });
        (self.begun, self.began_at, self.is_cut_short) = (self.begun + 1, now, false);
    }

    /// Ends the finale as soon as nothing would jump: blossom that has flown must first settle.
    pub fn cut_short(&mut self) {
        self.is_cut_short = true;
    }

    /// Returns the act that begins now, if one does.
    pub fn step(&mut self, now: Micros, beat: &Beat) -> Option<Act> {
        let bar = beat.bar_at(now + NOTICE).floor();
        let is_downbeat = std::mem::replace(&mut self.bar, bar) < bar;
        let finale = self.finale?;
        let age_s = finale.age_s(now);
        let has_had =
            |least_s: f32| age_s >= least_s + if is_downbeat { 0.0 } else { LONGEST_BAR_S };
        let still_s = still_s(beat);
        let is_struck = finale.age_s(self.last_stroke) >= still_s && self.last_stroke <= now;
        let next = match finale.act {
            Act::Gathering | Act::Breath | Act::Lull if self.is_cut_short => None,
            Act::Flight if self.is_cut_short && age_s >= Finale::RELEASE_S => Some(Act::Settling),
            Act::Gathering if has_had(GATHERING_S) => Some(Act::Breath),
            Act::Breath if is_struck || (age_s > still_s + 0.5 && has_had(still_s)) => {
                Some(Act::Flight)
            }
            Act::Flight if has_had(Finale::FLIGHT_S) || now - self.began_at >= SETTLES_BY => {
                Some(Act::Settling)
            }
            Act::Settling if age_s >= Finale::SETTLING_S => Some(Act::Lull),
            Act::Lull if age_s >= LULL_S => None,
            _ => return None,
        };
        self.finale = next.map(|act| Finale {
            act,
            since: now,
            ..finale
        });
        next
    }
}

/// How long the breath is held before a stroke can let it go.
pub fn still_s(beat: &Beat) -> f32 {
    (STILL_BEATS * 60.0 / beat.bpm() as f32).clamp(STILL_S.0, STILL_S.1)
}
