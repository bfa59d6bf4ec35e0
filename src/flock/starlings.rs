//! The figures by which real murmurations are described, for tests and benchmarks.

use glam::{Mat3, Vec3};

use super::{BirdState, Flock};

/// Pairs are taken among this many birds.
const SAMPLE: usize = 600;
const BINS: usize = 50;

#[derive(Clone, Copy, Debug, Default)]
pub struct MurmurationMetrics {
    /// The length of the mean heading of every bird in the air.
    pub polarisation: f32,
    /// The circling birds' middle and longest axes, over their shortest.
    pub axes: [f32; 2],
    /// The distance at which birds' swerves stop being alike, over the greatest between two.
    pub correlation: f32,
}

impl MurmurationMetrics {
    pub fn of(flock: &Flock) -> Self {
        let headings = flock
            .birds()
            .map(|bird| bird.velocity.normalize().as_dvec3());
        let polarisation = headings.sum::<glam::DVec3>().length() as f32 / flock.len() as f32;
        let circling = flock.birds().filter(|bird| bird.state == BirdState::Circle);
        let sample = circling
            .step_by(flock.len() / SAMPLE)
            .map(|bird| [bird.position, bird.velocity]);
        let mut birds: Vec<[Vec3; 2]> = sample.collect();
        for part in 0..2 {
            let mean = birds.iter().map(|bird| bird[part]).sum::<Vec3>() / birds.len() as f32;
            birds.iter_mut().for_each(|bird| bird[part] -= mean);
        }
        Self {
            polarisation,
            axes: axes(&birds),
            correlation: correlation(&birds),
        }
    }

    /// The figures that this `part` of `all` are below, each on its own.
    pub fn quantile(all: &[Self], part: f32) -> Self {
        let pick = |figure: fn(&Self) -> f32| {
            let mut sorted: Vec<f32> = all.iter().map(figure).collect();
            sorted.sort_by(f32::total_cmp);
            sorted[(part * (all.len() - 1) as f32) as usize]
        };
        Self {
            polarisation: pick(|it| it.polarisation),
            axes: [pick(|it| it.axes[0]), pick(|it| it.axes[1])],
            correlation: pick(|it| it.correlation),
        }
    }
}

fn axes(birds: &[[Vec3; 2]]) -> [f32; 2] {
    let outer = |[at, _]: &[Vec3; 2]| Mat3::from_cols(*at * at.x, *at * at.y, *at * at.z);
    let spread = birds.iter().map(outer).sum::<Mat3>() * (birds.len() as f32).recip();
    let greatest = |matrix: Mat3| {
        let axis = (0..60).fold(Vec3::new(0.8, 0.5, 0.3), |axis, _| {
            (matrix * axis).normalize()
        });
        (matrix * axis).length()
    };
    let (longest, shortest) = (greatest(spread), greatest(spread.inverse()).recip());
    [spread.determinant() / (longest * shortest), longest]
        .map(|variance| (variance / shortest).sqrt())
}

fn correlation(birds: &[[Vec3; 2]]) -> f32 {
    let pairs = || {
        let later = |(index, one): (usize, &[Vec3; 2])| {
            let [at, swerve] = *one;
            birds[index + 1..]
                .iter()
                .map(move |other| (at.distance(other[0]), swerve.dot(other[1])))
        };
        birds.iter().enumerate().flat_map(later)
    };
    let length_m = pairs().map(|(apart_m, _)| apart_m).fold(0.0, f32::max);
    let mut sums = [0.0; BINS + 1];
    for (apart_m, likeness) in pairs() {
        sums[(apart_m / length_m * BINS as f32) as usize] += likeness;
    }
    sums.iter().position(|sum| *sum < 0.0).unwrap_or(BINS) as f32 / BINS as f32
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::model::rng_for;

    #[test]
    fn a_box_has_its_own_axes_and_only_a_shared_swerve_is_correlated() {
        let mut rng = rng_for("box", 1);
        let mut any = || Vec3::from(rng.random::<[f32; 3]>()) - 0.5;
        let noisy: Vec<_> = (0..SAMPLE)
            .map(|_| [any() * Vec3::new(3.0, 1.0, 6.0), any()])
            .collect();
        let [middle, longest] = axes(&noisy);
        assert!((middle - 3.0).abs() < 0.3 && (longest - 6.0).abs() < 0.6);
        assert!(correlation(&noisy) < 0.1);
        let shearing: Vec<_> = noisy.iter().map(|[at, _]| [*at, Vec3::X * at.z]).collect();
        assert!(correlation(&shearing) > 0.3);
    }
}
