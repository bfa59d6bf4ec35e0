//! Notes that the player never played: faint strays, bounces, and those that a stomp or a choke adds.
//! They sound, but the judge leaves them out.

use crate::model::{MAX_STATIONS, Micros, Stroke};

/// Shares of the player's firm stroke: under the first any stroke is a stray, and under the second
/// a note that is never played harder.
const STRAY: f32 = 0.2;
const STRAY_NOTE: f32 = 0.42;
/// Up to this velocity the second share holds on any note.
const FAINT: u8 = 10;
/// On one pad, a faint stroke is meant if it keeps a beat of at least this length, to within this share.
const SLOW_BEAT_S: f64 = 0.3;
const ON_BEAT: f64 = 0.3;
/// A pad bounces within the first time at a share of the stroke, and within the second at any.
const BOUNCE: Micros = Micros::from_millis(110);
const BOUNCE_SHARE: f32 = 0.8;
const HARD_BOUNCE: Micros = Micros::from_millis(75);
/// A stroke after less rest than this is part of a roll, and so is a soft one unless the rest
/// was this many times its own gap.
const ROLL_RATIO: f64 = 1.3;
const ROLL_GAP: Micros = Micros::from_millis(150);
/// A note that nearly always comes this soon after another, at up to this share of its velocity, is set off by it.
const SET_OFF: Micros = Micros::from_millis(65);
const SET_OFF_SHARE: f32 = 1.1;
const NEARLY_ALWAYS: f32 = 0.85;

#[derive(Clone, Copy, Default)]
struct NoteHistory {
    strokes: u16,
    set_off: u16,
    loudest: u8,
    /// Its latest real stroke, and the silence before that.
    latest: Option<(Stroke, Micros)>,
    sounded_at: Option<Micros>,
    /// Between its last two real strokes.
    beat_s: f64,
    /// Its last note, if that was a bounce.
    bounce: Option<Stroke>,
}

impl NoteHistory {
    /// Whether the first of `coming` is a stray, among `heard` strokes of a player who is so `firm`.
    fn is_stray(&self, coming: &[Stroke], heard: usize, firm: f32) -> bool {
        let is_faint = |stroke: &Stroke| {
            let share = if stroke.velocity <= FAINT {
                STRAY_NOTE
            } else {
                STRAY
            };
            f32::from(stroke.velocity) < firm * share
        };
        let time = coming[0].time;
        let is_soon = |it: &&Stroke| (it.time - time).seconds() < 2.0 * ON_BEAT * self.beat_s;
        let is_one_pad = 4 * usize::from(self.strokes) > 3 * heard;
        let keeps_beat = || {
            is_one_pad
                && self.beat_s >= SLOW_BEAT_S
                && (self.since_s(time) / self.beat_s - 1.0).abs() < ON_BEAT
                && coming.iter().take_while(is_soon).all(is_faint)
        };
        is_faint(&coming[0]) && !keeps_beat() || f32::from(self.loudest) < STRAY_NOTE * firm
    }

    fn is_nearly_always_set_off(&self) -> bool {
        f32::from(self.set_off) >= NEARLY_ALWAYS * f32::from(self.strokes)
    }

    fn is_bounce(&self, stroke: &Stroke) -> bool {
        let is_first = self.latest.is_some_and(|(before, rest)| {
            let gap = stroke.time - before.time;
            let is_soft = f32::from(stroke.velocity) < BOUNCE_SHARE * f32::from(before.velocity);
            // In a roll or a buzz, each gap is like the one before.
            is_soft && gap <= BOUNCE && rest.seconds() > ROLL_RATIO * gap.seconds()
                || gap <= HARD_BOUNCE && rest >= ROLL_GAP
        });
        let follows =
            |it: Stroke| stroke.time - it.time <= HARD_BOUNCE && stroke.velocity < it.velocity;
        is_first || self.bounce.is_some_and(follows)
    }

    /// From its latest real stroke.
    fn since_s(&self, time: Micros) -> f64 {
        self.latest
            .map_or(0.0, |(before, _)| (time - before.time).seconds())
    }
}

/// Those of `strokes`, which are in order of time, that were meant.
pub fn meant(strokes: &[Stroke]) -> Vec<Stroke> {
    let mut notes = [NoteHistory::default(); 128];
    let mut sums = [[0.0_f32; 2]; MAX_STATIONS];
    for (index, stroke) in strokes.iter().enumerate() {
        let note = &mut notes[usize::from(stroke.note % 128)];
        note.strokes += 1;
        note.set_off += u16::from(is_set_off(stroke, &strokes[..index]));
        note.loudest = note.loudest.max(stroke.velocity);
        let velocity = f32::from(stroke.velocity);
        let [squares, sum] = &mut sums[stroke.station.index()];
        (*squares, *sum) = (*squares + velocity * velocity, *sum + velocity);
    }
    let firm = sums.map(|[squares, sum]| squares / sum.max(1.0));
    let mut meant = Vec::new();
    for (index, stroke) in strokes.iter().enumerate() {
        let note = &mut notes[usize::from(stroke.note % 128)];
        let (before, coming) = strokes.split_at(index);
        let is_stray = note.is_stray(coming, strokes.len(), firm[stroke.station.index()]);
        let is_added = note.is_nearly_always_set_off() && is_set_off(stroke, before);
        note.bounce = note.is_bounce(stroke).then_some(*stroke);
        let sounded_at = note.sounded_at.replace(stroke.time);
        if !is_stray && !is_added && note.bounce.is_none() {
            let rest = sounded_at.map_or(ROLL_GAP, |time| stroke.time - time);
            (note.latest, note.beat_s) = (Some((*stroke, rest)), note.since_s(stroke.time));
            meant.push(*stroke);
        }
    }
    meant
}

fn is_set_off(stroke: &Stroke, before: &[Stroke]) -> bool {
    let mut near = before
        .iter()
        .rev()
        .take_while(|it| stroke.time - it.time <= SET_OFF);
    near.any(|it| {
        it.note != stroke.note
            && SET_OFF_SHARE * f32::from(it.velocity) > f32::from(stroke.velocity)
    })
}
