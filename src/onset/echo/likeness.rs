//! Proof that a microphone hears the speakers: its waveform holds a copy of theirs.
//! A drummer can share their rhythm and their loudness, but never that.

use std::sync::{Arc, LazyLock};

use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};

use crate::onset::waveform::{energy, points_in};

/// Longer than anything that is searched.
const LENGTH: usize = 32_768;
/// What was played this much softer than its loudest stretch is not compared.
const SOFTEST_SHARE: f64 = 1e-3;

const RIVALS: std::ops::Range<i64> = points_in(2)..points_in(20);

struct Transforms(Arc<dyn RealToComplex<f32>>, Arc<dyn ComplexToReal<f32>>);

static TRANSFORMS: LazyLock<Transforms> = LazyLock::new(|| {
    let mut planner = RealFftPlanner::new();
    Transforms(
        planner.plan_fft_forward(LENGTH),
        planner.plan_fft_inverse(LENGTH),
    )
});

/// The share of the energy of `heard` that one stretch of `played` explains.
pub fn copied_share(heard: &[f32], played: &[f32]) -> Option<f32> {
    let Transforms(forward, inverse) = &*TRANSFORMS;
    let transform = |points: &[f32]| {
        let (mut padded, mut bins) = (points.to_vec(), forward.make_output_vec());
        padded.resize(LENGTH, 0.0);
        forward.process(&mut padded, &mut bins).ok().map(|()| bins)
    };
    let mut product = transform(played)?;
    for (bin, other) in product.iter_mut().zip(transform(heard)?) {
        *bin *= other.conj() / LENGTH as f32;
    }
    let mut shared = inverse.make_output_vec();
    inverse.process(&mut product, &mut shared).ok()?;

    let mut totals = vec![0.0];
    totals.extend(played.iter().scan(0.0, |sum, point| {
        *sum += f64::from(point * point);
        Some(*sum)
    }));
    let sent = || {
        totals
            .windows(heard.len() + 1)
            .map(|it| it[heard.len()] - it[0])
    };
    let least = SOFTEST_SHARE * sent().reduce(f64::max)?;
    let explained = sent()
        .zip(shared)
        .map(|(sent, shared)| shared * shared / sent.max(least) as f32);
    let explained: Vec<f32> = explained.collect();
    let (at, best) = explained
        .iter()
        .enumerate()
        .max_by(|a, b| a.1.total_cmp(b.1))?;
    // A drum that rings at one of the music's notes matches at many delays, and a copy at one.
    let rivals = explained
        .iter()
        .enumerate()
        .filter(|(other, _)| RIVALS.contains(&(other.abs_diff(at) as i64)));
    let rival = rivals.fold(0.0, |most, (_, it)| it.max(most));
    (*best > 2.0 * rival).then(|| best / energy(heard))
}
