//! The bytes of a recording: a MIDI file of one track, in which channel N is station N.
//! midly writes only finished files, and a recording may run for months.

use super::{Micros, Stroke};

/// At the default tempo of 120, a tick is 100 microseconds.
const TICKS_PER_BEAT: u16 = 5000;
const TICK_MICROS: i64 = 100;
const LONGEST_DELTA: i64 = 0x0FFF_FFFF;
const TEXT: [u8; 2] = [0xFF, 0x01];

/// Turns strokes into the events of the track.
pub struct RecordingTrack {
    start: Micros,
    last_tick: i64,
}

impl RecordingTrack {
    /// The text event that marks a file as a recording.
    pub const MARK: &[u8] = b"worldtree recording 1";
    pub const END: [u8; 4] = [0, 0xFF, 0x2F, 0];

    pub fn starting_at(start: Micros) -> Self {
        Self {
            start,
            last_tick: 0,
        }
    }

    /// All that comes before the track's length.
    pub fn header() -> Vec<u8> {
        let format_0_one_track = b"MThd\0\0\0\x06\0\0\0\x01";
        [
            &format_0_one_track[..],
            &TICKS_PER_BEAT.to_be_bytes(),
            b"MTrk",
        ]
        .concat()
    }

    pub fn first_event() -> Vec<u8> {
        [&[0][..], &TEXT, &[Self::MARK.len() as u8], Self::MARK].concat()
    }

    /// The events of the next strokes, which are in order of time.
    pub fn events(&mut self, strokes: &[Stroke]) -> Vec<u8> {
        let mut events = Vec::new();
        for stroke in strokes {
            let tick = ((stroke.time - self.start).0 + TICK_MICROS / 2) / TICK_MICROS;
            let mut delta = (tick - self.last_tick).max(0);
            self.last_tick += delta;
            while delta > LONGEST_DELTA {
                push_delta(&mut events, LONGEST_DELTA);
                events.extend(TEXT.into_iter().chain([0]));
                delta -= LONGEST_DELTA;
            }
            push_delta(&mut events, delta);
            let note_on = 0x90 | stroke.station.index() as u8;
            events.extend([note_on, stroke.note, stroke.velocity, 0, stroke.note, 0]);
        }
        events
    }

    /// The finished file of a recording that has only these strokes.
    pub fn whole_file(mut self, strokes: &[Stroke]) -> Vec<u8> {
        let track = [Self::first_event(), self.events(strokes), Self::END.into()].concat();
        let length = (track.len() as u32).to_be_bytes();
        [Self::header(), length.into(), track].concat()
    }
}

fn push_delta(events: &mut Vec<u8>, delta: i64) {
    let leading = [21, 14, 7].into_iter().filter(|shift| delta >> shift > 0);
    events.extend(leading.map(|shift| (delta >> shift) as u8 | 0x80));
    events.push(delta as u8 & 0x7F);
}
