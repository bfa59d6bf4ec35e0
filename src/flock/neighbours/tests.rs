use rand::RngExt;

use super::*;
use crate::model::{Rng, rng_for};

fn looked_at(positions: &[Vec3]) -> Neighbours {
    let mut neighbours = Neighbours::new(positions.len());
    for &position in positions {
        neighbours.add(position, Vec3::X);
    }
    neighbours.look(Joiner::SERIAL, 0.5);
    neighbours
}

fn anywhere(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.random(), rng.random(), rng.random())
}

#[test]
fn nine_in_ten_of_the_true_seven_nearest_are_found_however_birds_lie() {
    let shapes: [fn(Vec3) -> Vec3; 5] = [
        |cloud| cloud * 20.0,
        |sheet| sheet * Vec3::new(30.0, 30.0, 0.01),
        |thread| thread * Vec3::new(0.01, 50.0, 0.01),
        |straggled| straggled + Vec3::splat(900.0 * f32::from(straggled.x > 0.995)),
        |knot| (knot - 0.5) * (knot - 0.5).length().powi(5) * 100.0 + 7.0,
    ];
    let mut rng = rng_for("neighbours", 1);
    for (index, shape) in shapes.into_iter().enumerate() {
        for birds in [8, 65, 1030, 4000] {
            let positions: Vec<Vec3> = (0..birds).map(|_| shape(anywhere(&mut rng))).collect();
            let mut hits = 0;
            for (bird, found) in looked_at(&positions).found() {
                let mut others = positions.clone();
                let distance = |other: &Vec3| other.distance_squared(bird).to_bits();
                others.select_nth_unstable_by_key(NEAREST, distance);
                let truth = &others[..=NEAREST];
                assert_eq!(found.len(), NEAREST);
                assert!(!found.contains(&bird));
                hits += truth.iter().filter(|near| found.contains(near)).count();
            }
            let recall = hits as f32 / (NEAREST * birds) as f32;
            assert!(recall >= 0.9, "shape {index}, {birds} birds: {recall}");
        }
    }
}

#[test]
fn in_a_small_sky_every_other_bird_is_a_neighbour() {
    let mut rng = rng_for("neighbours", 2);
    for birds in 0..=NEAREST {
        let positions: Vec<Vec3> = (0..birds).map(|_| anywhere(&mut rng)).collect();
        let found = looked_at(&positions).found();
        assert_eq!(found.len(), birds);
        assert!(found.iter().all(|(_, others)| others.len() == birds - 1));
    }
}

#[test]
fn close_birds_part_and_distant_ones_draw_together() {
    let [left, right] = looked_at(&[Vec3::ZERO, Vec3::X * 0.1]).pulls(0);
    assert!(left.x < 0.0 && right.x > 0.0);
    let [left, right] = looked_at(&[Vec3::ZERO, Vec3::X * 2.0]).pulls(0);
    assert!(left.x > 0.0 && right.x < 0.0);
}

#[test]
fn a_bird_is_pulled_towards_its_neighbours_heading() {
    let mut neighbours = Neighbours::new(2);
    neighbours.add(Vec3::ZERO, Vec3::X);
    neighbours.add(Vec3::Z, Vec3::Y);
    neighbours.look(Joiner::SERIAL, 0.5);
    let [first, second] = neighbours.pulls(0);
    assert!(first.y > 0.0 && second.x > 0.0);
}

#[test]
fn every_width_of_vector_gives_the_same_pulls() {
    let mut rng = rng_for("neighbours", 3);
    let positions: Vec<Vec3> = (0..500).map(|_| anywhere(&mut rng) * 4.0).collect();
    let mut neighbours = looked_at(&positions);
    let widest = neighbours.pulls::<500>(0);
    neighbours.clear();
    positions
        .iter()
        .for_each(|&position| neighbours.add(position, Vec3::X));
    neighbours.level = Level::baseline();
    neighbours.look(Joiner::SERIAL, 0.5);
    assert!(neighbours.pulls(0) == widest && widest != [Vec3A::ZERO; 500]);
}
