//! Sums up flock and crowd for the ear, at a cost that does not grow with the flock.

use glam::Vec3;

use crate::crowd::Crowd;
use crate::flock::Flock;
use crate::model::{AmbienceLevels, Caller};

/// So many birds of each species stand for all.
const SAMPLE: usize = 48;
/// A bird counts in full before the drums at this speed, and by half this far from them.
const EAR: Vec3 = Vec3::new(0.0, -7.0, 2.0);
const USUAL_MPS: f32 = 7.0;
const EARSHOT_M: f32 = 7.0;
/// How much a person who is not in conversation adds to the murmur.
const PASSING_WORD: f32 = 0.35;

/// Each `turn` has the next species call.
pub fn ambience_of(flock: &Flock, crowd: &Crowd, turn: usize) -> AmbienceLevels {
    let mut ambience = AmbienceLevels::default();
    let (mut x_sum, mut x_squares) = (0.0, 0.0);
    for (bird, stands_for) in flock.sample(SAMPLE) {
        // The row of drums is wide, so only depth and height put a bird far off.
        let away = (bird.position - EAR) * Vec3::new(0.0, 1.0, 1.0) / EARSHOT_M;
        let haste = bird.velocity.length_squared() / USUAL_MPS.powi(2);
        let weight = stands_for * bird.presence * haste / (1.0 + away.length_squared());
        ambience.wings += weight;
        x_sum += weight * bird.position.x;
        x_squares += weight * bird.position.x.powi(2);
    }
    if ambience.wings > 0.0 {
        ambience.wings_x_m = x_sum / ambience.wings;
        let variance = x_squares / ambience.wings - ambience.wings_x_m.powi(2);
        ambience.wings_spread_m = variance.max(0.0).sqrt();
    }
    let species_aloft = flock.sample(1).count().max(1);
    ambience.caller = flock
        .sample(1)
        .nth(turn % species_aloft)
        .map(|(bird, _)| Caller {
            species: bird.species,
            x_m: bird.position.x,
        });
    for person in crowd.people() {
        let talking = (PASSING_WORD + person.chatting) * (1.0 - 0.7 * person.gazing);
        ambience.talkers += person.presence * talking;
        ambience.clappers += person.presence * person.applauding;
    }
    ambience
}
