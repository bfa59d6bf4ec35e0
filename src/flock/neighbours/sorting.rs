//! Puts birds in the order of a k-d tree's leaves.
//!
//! A cut need not be exact, since boxes are measured afterwards. So the birds are dealt into
//! buckets, which costs a few cycles each and never mispredicts, and one pass serves several cuts.

use glam::Vec4;

use crate::flock::thread_pool::Joiner;

/// The birds in a leaf, and the branches at a node.
pub const WIDTH: usize = 8;
/// A smaller branch is not worth handing to another thread.
const BIRDS_WORTH_SHARING: usize = 1024;

pub fn bounds(points: &[Vec4]) -> (Vec4, Vec4) {
    let widen = |(low, high): (Vec4, Vec4), &point: &Vec4| (low.min(point), high.max(point));
    points.iter().fold((Vec4::MAX, Vec4::MIN), widen)
}

/// Cuts `points` across their longest side, again and again, until each part fits in a leaf. Cuts
/// fall at powers of two, so that no leaf or node straddles one. `scratch` is as long.
pub fn sort(points: &mut [Vec4], scratch: &mut [Vec4], joiner: Joiner) {
    if points.len() <= WIDTH {
        return;
    }
    let (low, high) = bounds(points);
    let size = (high - low).truncate();
    let longest = size.max_element();
    let axis = usize::from(size.x < longest) + usize::from(size.x.max(size.y) < longest);
    // Two cuts at once make slabs, which the cuts to come must be enough to square.
    let whole = points.len().next_power_of_two();
    let second = size.element_sum() - longest - size.min_element();
    let is_long = longest > 2.0 * second;
    let part = if whole >= 16 * WIDTH || (whole >= 4 * WIDTH && is_long) {
        whole / 4
    } else {
        whole / 2
    };
    let bucket_sort = match points.len() {
        ..=32 => bucket_sort::<32>,
        33..=256 => bucket_sort::<64>,
        _ => bucket_sort::<512>,
    };
    bucket_sort(points, scratch, axis, (low[axis], longest), part);
    sort_parts(
        points,
        scratch,
        part,
        joiner.only_if(points.len() > BIRDS_WORTH_SHARING),
    );
}

fn sort_parts(points: &mut [Vec4], scratch: &mut [Vec4], part: usize, joiner: Joiner) {
    if part <= WIDTH {
        return;
    }
    if points.len() <= part {
        return sort(points, scratch, joiner);
    }
    let cut = points.len().next_power_of_two() / 2;
    let ((lower, upper), (lower_scratch, upper_scratch)) =
        (points.split_at_mut(cut), scratch.split_at_mut(cut));
    joiner.join(
        || sort_parts(lower, lower_scratch, part, joiner),
        || sort_parts(upper, upper_scratch, part, joiner),
    );
}

/// Orders `points` along `axis`, closely enough to cut them after every `part`.
fn bucket_sort<const BUCKETS: usize>(
    points: &mut [Vec4],
    scratch: &mut [Vec4],
    axis: usize,
    (lowest, length): (f32, f32),
    part: usize,
) {
    /// Adding this leaves the nearest whole number in the lowest bits.
    const ROUNDER: f32 = (1 << 23) as f32;
    let per_m = (BUCKETS - 1) as f32 / length.max(1e-6);
    let along = |point: &Vec4| point.as_ref()[axis % 4] - lowest;
    let bucket = |point: &Vec4| (along(point) * per_m + ROUNDER).to_bits() as usize % BUCKETS;

    let mut next = [0_u32; BUCKETS];
    for (point, copy) in points.iter().zip(&mut *scratch) {
        next[bucket(point)] += 1;
        *copy = *point;
    }
    let mut before = 0;
    for count in &mut next {
        (*count, before) = (before, before + *count);
    }
    for point in &*scratch {
        let place = &mut next[bucket(point)];
        points[*place as usize] = *point;
        *place += 1;
    }

    // A far straggler can leave most of a flock in one bucket.
    let mut cut = part;
    while cut < points.len() {
        let shared = bucket(&points[cut]);
        let from = shared
            .checked_sub(1)
            .map_or(0, |last| next[last] as usize)
            .max(cut - part);
        let to = next[shared] as usize;
        if to - from > 3 + part / 16 && from <= cut && cut < to {
            // Floats that are not negative sort as their bits do.
            points[from..to].select_nth_unstable_by_key(cut - from, |point| along(point).to_bits());
        }
        cut += part;
    }
}
