//! Where a person goes when nothing holds them.

use std::ops::Range;

use glam::Vec2;
use rand::RngExt;
use rand::seq::IndexedRandom;

use super::state::{Commons, Party, Person, PersonActivity};

pub const PAUSE_SECONDS: Range<f32> = 1.0..6.0;
pub const STUCK_SECONDS: f32 = 4.0;
const STROLL_M: Range<f32> = 5.0..15.0;
/// The share of strolls that may go round a wall.
const CURIOSITY: f64 = 0.25;
/// Strollers shun a spot with more people than this within a metre.
const UNCROWDED: usize = 2;

/// Chooses a person's next activity, once the last has ended.
pub fn move_on(person: &mut Person, commons: &mut Commons) {
    if matches!(person.party, Party::Follows(_)) {
        person.take_up(PersonActivity::Accompany);
    } else if person.outing_s <= 0.0 || is_only_a_way_through(commons) {
        let gate = way_home(person, commons);
        person.take_up(PersonActivity::Leave { gate });
    } else {
        wander_off(person, commons);
    }
}

/// Whether the plaza is so narrow throughout that there is nowhere to stroll to.
fn is_only_a_way_through(commons: &Commons) -> bool {
    commons.haunts.is_empty() && commons.plaza.gates.len() > 1
}

pub fn wander_off(person: &mut Person, commons: &mut Commons) {
    let pause = PersonActivity::Pause {
        left_s: PAUSE_SECONDS.start,
    };
    let activity = somewhere(person, commons).map_or(pause, |to| PersonActivity::Stroll { to });
    person.take_up(activity);
}

/// The best of a few haunts: a fair walk away, roughly ahead, in view, and clear of any crush.
fn somewhere(person: &Person, commons: &mut Commons) -> Option<Vec2> {
    const CONSIDERED: usize = 8;
    let (at, walker) = (
        commons.throng.position(person.index),
        &commons.throng.walkers[person.index],
    );
    let held_up = walker.stuck_s() > 0.5 * STUCK_SECONDS;
    let ahead = Vec2::from_angle(walker.heading) * if held_up { -1.0 } else { 1.0 };
    let fair_m = commons.rng.random_range(STROLL_M);
    let curious = !held_up && commons.rng.random_bool(CURIOSITY);
    let mut best = (f32::NEG_INFINITY, None);
    for _ in 0..CONSIDERED {
        let haunt = *commons.haunts.choose(&mut commons.rng)?;
        let (way, far_m) = ((haunt.at - at).normalize_or_zero(), at.distance(haunt.at));
        let mut appeal = 5.0 * way.dot(ahead) - (far_m - fair_m).abs();
        if haunt.region != person.region || appeal < best.0 {
            continue;
        }
        if !curious && !commons.plaza.masonry.is_clear(at, haunt.at) {
            appeal -= 10.0 * STROLL_M.end;
        }
        for stride_m in [1.0_f32, 2.5, 4.0, 5.5, 7.0, 9.0, 11.0] {
            let count = commons
                .throng
                .count_near(at + way * stride_m.min(far_m), 1.0);
            appeal -= 2.0 * count.saturating_sub(UNCROWDED) as f32;
        }
        if appeal > best.0 {
            best = (appeal, Some(haunt.at));
        }
    }
    best.1
}

/// The gate to leave by, which is mostly not the one that the person came by.
fn way_home(person: &Person, commons: &mut Commons) -> Vec2 {
    let gates = commons.plaza.gates.iter();
    let appeal = |at: Vec2| {
        (
            commons.rng.random::<f32>() + 0.5 * f32::from(at != person.came_by),
            at,
        )
    };
    let own = gates.filter(|gate| gate.region == person.region);
    let best = own
        .map(|gate| gate.at)
        .map(appeal)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.map_or(person.came_by, |(_, at)| at)
}
