//! A click on each beat, by which a technician hears whether the beat is the track's.

use std::f64::consts::TAU;

use super::{Bus, SLICE_FRAMES};
use crate::model::{Beat, Micros};

/// It stops by itself, so that no visitor ever hears it.
const SECONDS: f64 = 20.0;
const PITCH_HZ: f64 = 2000.0;
const RING_S: f64 = 0.008;
const LEVEL: f64 = 0.45;

#[derive(Default)]
pub struct Click {
    left_s: f64,
}

impl Click {
    pub fn start(&mut self) {
        self.left_s = SECONDS;
    }

    pub fn play(
        &mut self,
        beat: &Beat,
        starts_at: Micros,
        frames: usize,
        rate_hz: f64,
    ) -> Option<Bus> {
        if self.left_s <= 0.0 {
            return None;
        }
        self.left_s -= frames as f64 / rate_hz;
        let beat_s = 60.0 / beat.bpm();
        let mut bus = [0.0; SLICE_FRAMES];
        for (frame, sample) in bus[..frames].iter_mut().enumerate() {
            let age_s =
                (beat.count_at(starts_at) * beat_s + frame as f64 / rate_hz).rem_euclid(beat_s);
            *sample = (LEVEL * (-age_s / RING_S).exp() * (TAU * PITCH_HZ * age_s).sin()) as f32;
        }
        Some(bus)
    }
}

#[cfg(test)]
mod tests {
    use crate::config::Config;
    use crate::model::{Cue, Micros, Ratings};
    use crate::music::{Mixer, Recordings};

    #[test]
    fn it_falls_on_each_beat_and_stops_by_itself() {
        let config = Config::with("music.source = 'none'");
        let mut mixer = Mixer::new(&config, &Recordings::default(), 8000, 1, 1);
        mixer.follow(&Ratings::silent(Micros::ZERO, 120.0));
        mixer.take_cue(&Cue::Click);
        let mut sound = vec![0.0; 24 * 8000];
        mixer.render(&mut sound, Micros::ZERO);
        for (beat, sound) in sound
            .chunks(4000)
            .enumerate()
            .filter(|(beat, _)| *beat != 40)
        {
            let is_heard = |part: &[f32]| part.iter().any(|it| it.abs() > 0.05);
            assert_eq!(
                [is_heard(&sound[..8]), is_heard(&sound[400..])],
                [beat < 40, false],
                "{beat}"
            );
        }
    }
}
