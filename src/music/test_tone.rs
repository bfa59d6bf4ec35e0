//! A tone on one channel, by which a technician tells the speakers apart.

use std::f32::consts::TAU;

use super::Bus;

const PITCH_HZ: f32 = 660.0;
const SECONDS: f32 = 1.0;
const FADE_SECONDS: f32 = 0.03;
const LEVEL: f32 = 0.25;

pub struct TestTone {
    channel: usize,
    frames_played: usize,
}

impl TestTone {
    pub fn on(channel: usize) -> Self {
        Self {
            channel,
            frames_played: 0,
        }
    }

    /// Returns whether it is over.
    pub fn add_to(&mut self, buses: &mut [Bus], frames: usize, rate_hz: f32) -> bool {
        let Some(bus) = buses.get_mut(self.channel) else {
            return true;
        };
        for sample in &mut bus[..frames] {
            let age = self.frames_played as f32 / rate_hz;
            let fade = (age.min(SECONDS - age) / FADE_SECONDS).clamp(0.0, 1.0);
            *sample += LEVEL * fade * (TAU * PITCH_HZ * age).sin();
            self.frames_played += 1;
        }
        self.frames_played as f32 > SECONDS * rate_hz
    }
}

#[cfg(test)]
mod tests {
    use crate::config::Config;
    use crate::model::{Cue, Micros};
    use crate::music::{Mixer, Recordings};

    #[test]
    fn it_sounds_on_its_channel_alone_and_ends() {
        for channel in 0..5 {
            let mut mixer = Mixer::new(
                &Config::with("music.source = 'none'"),
                &Recordings::default(),
                8000,
                4,
                1,
            );
            mixer.take_cue(&Cue::TestTone(channel));
            let mut sound = vec![0.0; 4 * 16_000];
            mixer.render(&mut sound, Micros::ZERO);
            let is_heard = |at: usize| sound.iter().skip(at).step_by(4).any(|it| it.abs() > 0.1);
            assert_eq!(
                [0, 1, 2, 3].map(is_heard),
                [0, 1, 2, 3].map(|it| it == channel)
            );
            assert!(sound[4 * 8001..].iter().all(|it| *it == 0.0));
        }
    }
}
