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
/// A note that nearly always comes this soon after a louder one is set off by it.
const SET_OFF: Micros = Micros::from_millis(45);
const NEARLY_ALWAYS: f32 = 0.85;

#[derive(Clone, Copy, Default)]
struct Note {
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

/// Those of `strokes`, which are in order of time, that were meant.
pub fn meant(strokes: &[Stroke]) -> Vec<Stroke> {
    let mut notes = [Note::default(); 128];
    let mut sums = [[0.0; 2]; MAX_STATIONS];
    let is_set_off = |index: usize| {
        let stroke = &strokes[index];
        let mut before = strokes[..index]
            .iter()
            .rev()
            .take_while(|it| stroke.time - it.time <= SET_OFF);
        before.any(|it| it.note != stroke.note && it.velocity > stroke.velocity)
    };
    for (index, stroke) in strokes.iter().enumerate() {
        let (note, velocity) = (
            &mut notes[usize::from(stroke.note % 128)],
            f32::from(stroke.velocity),
        );
        note.strokes += 1;
        note.set_off += u16::from(is_set_off(index));
        note.loudest = note.loudest.max(stroke.velocity);
        let [squares, sum] = &mut sums[stroke.station.index()];
        (*squares, *sum) = (*squares + velocity * velocity, *sum + velocity);
    }
    let kept = strokes.iter().enumerate().filter(|(index, stroke)| {
        let (note, velocity) = (
            &mut notes[usize::from(stroke.note % 128)],
            f32::from(stroke.velocity),
        );
        let [squares, sum] = sums[stroke.station.index()];
        let firm = squares / sum.max(1.0);
        let is_faint = |it: &Stroke| {
            f32::from(it.velocity)
                < firm
                    * if it.velocity <= FAINT {
                        STRAY_NOTE
                    } else {
                        STRAY
                    }
        };
        let since_s = note
            .latest
            .map_or(0.0, |(before, _)| (stroke.time - before.time).seconds());
        let mut soon = strokes[*index..]
            .iter()
            .take_while(|it| (it.time - stroke.time).seconds() < 2.0 * ON_BEAT * note.beat_s);
        let is_one_pad = 4 * usize::from(note.strokes) > 3 * strokes.len();
        let keeps_beat = is_one_pad
            && note.beat_s >= SLOW_BEAT_S
            && (since_s / note.beat_s - 1.0).abs() < ON_BEAT
            && soon.all(is_faint);
        let is_stray =
            is_faint(stroke) && !keeps_beat || f32::from(note.loudest) < STRAY_NOTE * firm;
        let is_added = f32::from(note.set_off) >= NEARLY_ALWAYS * f32::from(note.strokes)
            && is_set_off(*index);
        let is_bounce = note.latest.is_some_and(|(before, rest)| {
            let gap = stroke.time - before.time;
            let is_soft = velocity < BOUNCE_SHARE * f32::from(before.velocity);
            // In a roll or a buzz, each gap is like the one before.
            is_soft && gap <= BOUNCE && rest.seconds() > ROLL_RATIO * gap.seconds()
                || gap <= HARD_BOUNCE && rest >= ROLL_GAP
        });
        let bounces_again = note.bounce.is_some_and(|it| {
            stroke.time - it.time <= HARD_BOUNCE && stroke.velocity < it.velocity
        });
        note.bounce = (is_bounce || bounces_again).then_some(**stroke);
        let rest = note
            .sounded_at
            .replace(stroke.time)
            .map_or(ROLL_GAP, |time| stroke.time - time);
        if is_stray || is_added || note.bounce.is_some() {
            return false;
        }
        (note.latest, note.beat_s) = (Some((**stroke, rest)), since_s);
        true
    });
    kept.map(|(_, stroke)| *stroke).collect()
}
