//! Puts birds in the order of a k-d tree's leaves.
//!
//! A cut need not be exact, since boxes are measured afterwards. So the birds are dealt into
//! buckets, which costs a few cycles each and never mispredicts, and one deal serves several cuts.

use glam::Vec4;

use crate::flock::thread_pool::Joiner;

/// The birds in a leaf, and the branches at a fork.
pub const WIDTH: usize = 8;
/// A smaller branch is not worth handing to another thread.
const BIRDS_WORTH_SHARING: usize = 1024;

pub fn bounds(spots: &[Vec4]) -> (Vec4, Vec4) {
    let widen = |(low, high): (Vec4, Vec4), &spot: &Vec4| (low.min(spot), high.max(spot));
    spots.iter().fold((Vec4::MAX, Vec4::MIN), widen)
}

/// Cuts `spots` across their longest side, again and again, until each part fits in a leaf.
/// Cuts fall at powers of two, so that no leaf or fork straddles one. `spare` is as long.
pub fn sort(spots: &mut [Vec4], spare: &mut [Vec4], joiner: Joiner) {
    if spots.len() <= WIDTH {
        return;
    }
    let (low, high) = bounds(spots);
    let size = (high - low).truncate();
    let longest = size.max_element();
    let axis = usize::from(size.x < longest) + usize::from(size.x.max(size.y) < longest);
    // Two cuts at once make slabs, which the cuts to come must be enough to square.
    let whole = spots.len().next_power_of_two();
    let second = size.element_sum() - longest - size.min_element();
    let is_long = longest > 2.0 * second;
    let part = if whole >= 16 * WIDTH || (whole >= 4 * WIDTH && is_long) {
        whole / 4
    } else {
        whole / 2
    };
    let deal = match spots.len() {
        ..=32 => deal::<32>,
        33..=256 => deal::<64>,
        _ => deal::<512>,
    };
    deal(spots, spare, axis, (low[axis], longest), part);
    sort_parts(
        spots,
        spare,
        part,
        joiner.only_if(spots.len() > BIRDS_WORTH_SHARING),
    );
}

fn sort_parts(spots: &mut [Vec4], spare: &mut [Vec4], part: usize, joiner: Joiner) {
    if part <= WIDTH {
        return;
    }
    if spots.len() <= part {
        return sort(spots, spare, joiner);
    }
    let cut = spots.len().next_power_of_two() / 2;
    let ((lower, upper), (lower_spare, upper_spare)) =
        (spots.split_at_mut(cut), spare.split_at_mut(cut));
    joiner.both(
        || sort_parts(lower, lower_spare, part, joiner),
        || sort_parts(upper, upper_spare, part, joiner),
    );
}

/// Orders `spots` along `axis`, closely enough to cut them after every `part`.
fn deal<const BUCKETS: usize>(
    spots: &mut [Vec4],
    spare: &mut [Vec4],
    axis: usize,
    (lowest, length): (f32, f32),
    part: usize,
) {
    /// Adding this leaves the nearest whole number in the lowest bits.
    const ROUNDER: f32 = (1 << 23) as f32;
    let per_m = (BUCKETS - 1) as f32 / length.max(1e-6);
    let along = |spot: &Vec4| spot.as_ref()[axis % 4] - lowest;
    let bucket = |spot: &Vec4| (along(spot) * per_m + ROUNDER).to_bits() as usize % BUCKETS;

    let mut next = [0_u32; BUCKETS];
    for (spot, copy) in spots.iter().zip(&mut *spare) {
        next[bucket(spot)] += 1;
        *copy = *spot;
    }
    let mut before = 0;
    for count in &mut next {
        (*count, before) = (before, before + *count);
    }
    for spot in &*spare {
        let place = &mut next[bucket(spot)];
        spots[*place as usize] = *spot;
        *place += 1;
    }

    // A far straggler can leave most of a flock in one bucket.
    let mut cut = part;
    while cut < spots.len() {
        let shared = bucket(&spots[cut]);
        let from = shared
            .checked_sub(1)
            .map_or(0, |last| next[last] as usize)
            .max(cut - part);
        let to = next[shared] as usize;
        if to - from > 3 + part / 16 && from <= cut && cut < to {
            // Floats that are not negative sort as their bits do.
            spots[from..to].select_nth_unstable_by_key(cut - from, |spot| along(spot).to_bits());
        }
        cut += part;
    }
}
