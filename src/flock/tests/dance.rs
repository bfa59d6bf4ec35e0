//! What strokes, the pulse and the bar do to a flock.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::*;
use crate::flock::REACHES;

/// One beat at the ratings' tempo.
const BEAT_SECONDS: f32 = 0.625;

impl Show {
    /// A show that is some way into a steady beat.
    fn dancing(config: &str, merit: f32) -> Self {
        let mut show = Self::new(&Config::with(config), 1);
        show.rate(1, merit);
        show.play(32, BEAT_SECONDS, |_| {});
        show
    }

    fn play(&mut self, strokes: usize, gap_s: f32, mut after_each_step: impl FnMut(&Show)) {
        let start = self.ratings.time;
        for stroke in 1..=strokes {
            self.strike_at(1, Source::Midi, 70);
            while self.ratings.time < start + Micros::from_seconds(f64::from(gap_s) * stroke as f64)
            {
                self.run(0.02);
                after_each_step(self);
            }
        }
    }

    fn middle(&self) -> Vec3 {
        let birds = self.circling(1);
        birds.iter().map(|bird| bird.position).sum::<Vec3>() / birds.len() as f32
    }

    /// The birds' median distance from the flock's middle.
    fn size_m(&self) -> f32 {
        let middle = self.middle();
        let mut distances: Vec<f32> = self
            .circling(1)
            .iter()
            .map(|bird| bird.position.distance(middle))
            .collect();
        distances.sort_by(f32::total_cmp);
        distances[distances.len() / 2]
    }

    /// For each bird of the flock, how much more it banks than in `quiet`, with its reach.
    fn banks_beside(&self, quiet: &Self) -> Vec<(u8, f32)> {
        let both = self.circling(1).into_iter().zip(quiet.circling(1));
        both.map(|(bird, twin)| (bird.reach, (bird.roll - twin.roll).abs()))
            .collect()
    }
}

#[test]
fn a_stroke_banks_the_nearest_birds_in_the_next_step_and_the_furthest_later_and_by_its_loudness() {
    let [mut quiet, mut soft, mut loud] = [(); 3].map(|()| Show::dancing("", 0.9));
    soft.strike_at(1, Source::Midi, 25);
    loud.strike_at(1, Source::Midi, 80);
    let mut most = [0.0_f32; 2];
    for step in 1..=22 {
        for show in [&mut quiet, &mut soft, &mut loud] {
            show.run(0.02);
        }
        let far = |show: &Show| {
            let banks = show.banks_beside(&quiet).into_iter();
            banks
                .filter(|(reach, _)| usize::from(*reach) > REACHES * 2 / 3)
                .map(|(_, bank)| bank)
                .fold(0.0, f32::max)
        };
        match step {
            1 => assert!(
                loud.banks_beside(&quiet)
                    .iter()
                    .any(|(_, bank)| *bank > 0.02)
            ),
            6 => assert!(far(&loud) < 0.02),
            20 => assert!(far(&loud) > 0.1),
            _ => {}
        }
        if step == 6 {
            most = [&soft, &loud]
                .map(|show| show.banks_beside(&quiet).iter().map(|(_, bank)| bank).sum());
        }
    }
    assert!(most[1] > 1.4 * most[0], "{most:?}");
}

#[test]
fn wings_fall_into_step_with_the_pulse_and_are_down_on_the_beat() {
    let mean_wing = |show: &Show| {
        let birds = show.circling(1);
        birds
            .iter()
            .map(|bird| Vec2::from_angle(TAU * bird.wing_turns))
            .sum::<Vec2>()
            / birds.len() as f32
    };
    let mut show = Show::dancing("", 0.9);
    assert!(mean_wing(&show).y < -0.5, "{}", mean_wing(&show));
    show.run(15.0);
    assert!(mean_wing(&show).length() < 0.25);
}

#[test]
fn the_flock_is_lowest_on_the_downbeat_and_swings_less_when_calm() {
    let swing = |config: &str| {
        let (mut show, mut sum, mut steps) = (Show::dancing(config, 0.45), Vec2::ZERO, 0.0);
        show.play(32, BEAT_SECONDS, |show| {
            let bar = show.ratings.beat.bar_at(show.ratings.time).fract() as f32;
            (sum, steps) = (
                sum + Vec2::from_angle(TAU * bar) * show.middle().z,
                steps + 1.0,
            );
        });
        2.0 * sum / steps
    };
    let (lively, calm) = (swing(""), swing("picture.calm = true"));
    assert!(lively.x < -0.5 && lively.y.abs() < 0.2, "{lively}");
    assert!(
        calm.x < -0.1 && calm.length() < 0.6 * lively.length(),
        "{calm}"
    );
}

#[test]
fn a_roll_tightens_the_flock_and_an_accent_bursts_it_open() {
    for merit in [0.45, 0.9] {
        let [mut steady, mut rolled, mut accented] = [(); 3].map(|()| Show::dancing("", merit));
        accented.strike_at(1, Source::Midi, 127);
        accented.run(0.92);
        steady.play(1, 0.91, |_| {});
        assert!(
            accented.size_m() > steady.size_m() + 0.2,
            "{} beside {}",
            accented.size_m(),
            steady.size_m()
        );
        steady.play(3, 0.53, |_| {});
        rolled.play(30, 0.0833, |_| {});
        assert!(
            rolled.size_m() < 0.88 * steady.size_m(),
            "{} beside {}",
            rolled.size_m(),
            steady.size_m()
        );
    }
}

#[test]
fn at_a_sudden_rest_the_birds_glide_until_the_next_stroke() {
    let glide = |show: &Show| show.flock.dances()[1].figure.glide;
    let mut show = Show::dancing("", 0.9);
    show.play(8, BEAT_SECONDS, |show| assert_eq!(glide(show), 0.0));
    show.run(1.0);
    assert!(glide(&show) > 0.9);
    show.strike(1, Source::Midi);
    assert_eq!(glide(&show), 0.0);
}

#[test]
fn a_stroke_from_the_future_does_not_stop_the_dance() {
    let mut show = Show::usual();
    show.ratings.time = Micros::from_seconds(3600.0);
    show.strike(1, Source::Midi);
    show.ratings.time = Micros::ZERO;
    show.play(8, BEAT_SECONDS, |_| {});
    assert!(show.flock.dances()[1].figure.in_step > 0.9);
}
