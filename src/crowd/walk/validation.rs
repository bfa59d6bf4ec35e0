//! The walking model against real pedestrians. `--nocapture` prints the table in docs/crowd.md.

use glam::Vec2;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::{ABSENT, Throng};
use crate::config::Config;
use crate::crowd::plaza::PlazaLayout;
use crate::model::{STEP_SECONDS, rng_for};

const SEEDS: std::ops::Range<u64> = 0..5;
/// Free walking speeds in the experiments: 1.34 m/s on average.
const FREE_MPS: std::ops::Range<f32> = 1.14..1.54;
/// Where the experiments stand, well away from the tree and the drums.
const ORIGIN: Vec2 = Vec2::new(0.0, 50.0);

/// People who each walk to a goal of their own, and are taken out on reaching it.
struct Experiment {
    plaza: PlazaLayout,
    throng: Throng,
    goals: Vec<Vec2>,
    steps: u32,
}

impl Experiment {
    fn new(outline: &[(f32, f32)], walks: &[(Vec2, Vec2)], seed: u64) -> Self {
        let mut config = Config::with("[plaza]\nprops = []");
        config.plaza.outline = outline.iter().map(|&at| ORIGIN + Vec2::from(at)).collect();
        config.plaza.gates = vec![ORIGIN + walks[0].0];
        let plaza = PlazaLayout::new(&config);
        let mut throng = Throng::new(&plaza, walks.len());
        let mut rng = rng_for("paces", seed);
        for (who, &(from, to)) in walks.iter().enumerate() {
            throng.enter(who, ORIGIN + from, (to - from).to_angle());
            throng.send(who, ORIGIN + to, rng.random_range(FREE_MPS));
        }
        Self {
            plaza,
            throng,
            goals: walks.iter().map(|walk| walk.1).collect(),
            steps: 0,
        }
    }

    fn seconds(&self) -> f32 {
        self.steps as f32 * STEP_SECONDS
    }

    fn at(&self, who: usize) -> Vec2 {
        self.throng.position(who) - ORIGIN
    }

    fn present(&self) -> impl Iterator<Item = usize> {
        (0..self.goals.len()).filter(|&who| self.throng.position(who) != ABSENT)
    }

    fn step(&mut self) {
        self.throng.step(&self.plaza);
        self.steps += 1;

        for who in 0..self.goals.len() {
            if (self.at(who).x - self.goals[who].x).abs() < 1.0 {
                self.throng.remove(who);
            }
        }
    }

    /// When each person passed `x`, in order. Panics if nobody does for `patience_s`.
    fn crossings_s(&mut self, x: f32, patience_s: f32) -> Vec<f32> {
        let mut crossed = vec![false; self.goals.len()];
        let mut times = Vec::new();
        while times.len() < crossed.len() {
            self.step();
            for who in self.present() {
                if !crossed[who] && (self.at(who).x - x) * (self.goals[who].x - x) > 0.0 {
                    crossed[who] = true;
                    times.push(self.seconds());
                }
            }
            let waited_s = self.seconds() - times.last().unwrap_or(&0.0);
            assert!(
                waited_s < patience_s,
                "locked after {} of {}",
                times.len(),
                crossed.len()
            );
        }
        times
    }
}

fn corridor(from_x: f32, to_x: f32, width_m: f32) -> [(f32, f32); 4] {
    [
        (from_x, 0.0),
        (to_x, 0.0),
        (to_x, width_m),
        (from_x, width_m),
    ]
}

/// Two rooms 10 m wide, joined at x = 0 by a door in a wall 0.4 m thick.
fn rooms(door_m: f32) -> Vec<(f32, f32)> {
    let half = door_m / 2.0;
    let south = [
        (-12.0, -5.0),
        (0.0, -5.0),
        (0.0, -half),
        (0.4, -half),
        (0.4, -5.0),
        (12.0, -5.0),
    ];
    let north = south.iter().rev().map(|&(x, y)| (x, -y));
    south.into_iter().chain(north).collect()
}

/// `count` points of a staggered lattice that fills a corridor from x = 0.
fn standing(count: usize, length_m: f32, width_m: f32, seed: u64) -> Vec<Vec2> {
    let mut rng = rng_for("standing", seed);
    let rows = ((width_m - 0.5) / 0.45) as usize + 1;
    let mut points = Vec::new();
    for column in 0..(length_m / 0.48) as usize {
        for row in 0..rows {
            let x = (column as f32 + (row % 2) as f32 / 2.0) * 0.48;
            let y = width_m / 2.0 + (row as f32 - (rows - 1) as f32 / 2.0) * 0.45;
            let shift = Vec2::new(rng.random(), rng.random()) * 0.06 - 0.03;
            points.push(Vec2::new(x, y) + shift);
        }
    }
    points.shuffle(&mut rng);
    points[..count].to_vec()
}

/// A 2 m corridor is filled evenly for 50 m, and watched before its ends disturb the middle.
/// Gives the density that was seen and the mean speed.
fn corridor_speed(per_m2: f32, seed: u64) -> Vec2 {
    let starts = standing((per_m2 * 100.0) as usize, 50.0, 2.0, seed);
    let walks: Vec<_> = starts
        .iter()
        .map(|&at| (at, Vec2::new(149.0, at.y)))
        .collect();
    let mut run = Experiment::new(&corridor(-1.0, 150.0, 2.0), &walks, seed);
    let (mut samples, mut speeds_mps, mut frames) = (0.0, 0.0, 0.0);
    while run.seconds() < 14.0 {
        run.step();
        if run.seconds() > 8.0 {
            frames += 1.0;
            for who in run
                .present()
                .filter(|&who| (20.0..35.0).contains(&run.at(who).x))
            {
                samples += 1.0;
                speeds_mps += run.throng.velocity(who).x;
            }
        }
    }
    Vec2::new(samples / frames / 30.0, speeds_mps / samples)
}

fn waiting_at_a_door(count: usize, side: f32, seed: u64) -> Vec<(Vec2, Vec2)> {
    let starts = standing(count, count as f32 / 20.0, 9.5, seed).into_iter();
    let walk = |at: Vec2| {
        let y = at.y - 4.75;
        (
            Vec2::new(0.2 + side * (1.3 + at.x), y),
            Vec2::new(-side * 10.0, y * 0.4),
        )
    };
    starts.map(walk).collect()
}

fn longest_gap_s(times: &[f32]) -> f32 {
    times
        .windows(2)
        .map(|pair| pair[1] - pair[0])
        .fold(0.0, f32::max)
}

#[test]
fn corridor_speeds_match_real_pedestrians() {
    // People per m², then m/s by Weidmann's curve and in PedPy's corridor runs.
    let measured = [
        (0.5, 1.30, 1.39),
        (1.25, 0.93, 1.14),
        (2.0, 0.61, 0.69),
        (3.0, 0.33, 0.30),
    ];
    let means = measured.map(|(per_m2, ..)| {
        let runs = SEEDS.map(|seed| corridor_speed(per_m2, seed));
        let mean = runs.sum::<Vec2>() / SEEDS.end as f32;
        println!(
            "corridor at {per_m2} per m² (seen {:.2}): {:.2} m/s",
            mean.x, mean.y
        );
        mean
    });
    for ((per_m2, weidmann, real), seen) in measured.into_iter().zip(means) {
        let band = f32::min(weidmann, real) - 0.15..f32::max(weidmann, real) + 0.15;
        assert!(
            (seen.x / per_m2 - 1.0).abs() < 0.15,
            "density {} for {per_m2}",
            seen.x
        );
        assert!(band.contains(&seen.y), "{} m/s at {per_m2} per m²", seen.y);
    }
}

#[test]
fn a_metre_wide_door_passes_about_two_people_a_second() {
    for seed in SEEDS {
        let walks = waiting_at_a_door(150, -1.0, seed);
        let times = Experiment::new(&rooms(1.0), &walks, seed).crossings_s(0.2, 10.0);
        let steady = &times[15..times.len() - 15];
        let per_s = (steady.len() - 1) as f32 / (steady[steady.len() - 1] - steady[0]);
        println!("1 m door, seed {seed}: {per_s:.2} people a second");
        assert!((1.5..2.3).contains(&per_s));
    }
}

#[test]
fn opposite_streams_pass_each_other_in_a_corridor() {
    for (width_m, count) in [(3.0, 90), (2.0, 60), (1.2, 25), (0.8, 8)] {
        for seed in SEEDS {
            let mut walks = Vec::new();
            for side in [-1.0, 1.0] {
                let starts = standing(count, 20.0, width_m, seed + u64::from(side > 0.0) * 99);
                let walk = |at: &Vec2| {
                    (
                        Vec2::new(side * (1.0 + at.x), at.y),
                        Vec2::new(-side * 24.0, at.y),
                    )
                };
                walks.extend(starts.iter().map(walk));
            }
            walks.shuffle(&mut rng_for("order", seed));
            let mut run = Experiment::new(&corridor(-25.0, 25.0, width_m), &walks, seed);
            while run.present().next().is_some() {
                run.step();
                assert!(run.seconds() < 240.0, "{} left", run.present().count());
            }
            let (seconds, all) = (run.seconds(), walks.len());
            println!("{width_m} m corridor both ways, seed {seed}: {all} out in {seconds:.0} s");
        }
    }
}

#[test]
fn two_crowds_get_through_one_door_in_opposite_directions() {
    for seed in SEEDS {
        let mut walks = waiting_at_a_door(75, -1.0, seed);
        walks.extend(waiting_at_a_door(75, 1.0, seed + 99));
        walks.shuffle(&mut rng_for("order", seed));
        let times = Experiment::new(&rooms(1.4), &walks, seed).crossings_s(0.2, 10.0);
        let (all_s, gap_s) = (times[times.len() - 1], longest_gap_s(&times));
        println!(
            "1.4 m door both ways, seed {seed}: 150 in {all_s:.0} s, longest gap {gap_s:.1} s"
        );
        assert!(all_s < 240.0);
    }
}

#[test]
fn people_take_turns_at_a_door_too_narrow_to_pass_in() {
    for seed in SEEDS {
        let mut walks = waiting_at_a_door(12, -1.0, seed);
        walks.extend(waiting_at_a_door(12, 1.0, seed + 99));
        walks.shuffle(&mut rng_for("order", seed));
        let times = Experiment::new(&rooms(0.6), &walks, seed).crossings_s(0.2, 30.0);
        println!(
            "0.6 m door both ways, seed {seed}: 24 in {:.0} s",
            times[23]
        );
    }
}
