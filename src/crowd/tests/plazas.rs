//! Plazas of every shape, and those that are refused.

use glam::Vec2;
use proptest::prelude::*;
use rand::RngExt;

use super::Watch;
use crate::config::{Config, Prop};
use crate::crowd::{VisitStep, check};
use crate::model::rng_for;

/// A rectangle or an L, with boxes, thin walls, triangles and U-shaped traps on it, and props
/// anywhere that they can be reached.
pub fn generated_plaza(seed: u64) -> Config {
    let mut rng = rng_for("plaza", seed);
    let mut config = Config::with("attract.after_seconds = 20\nplaza.props = []");
    let half = Vec2::new(rng.random_range(7.0..20.0), rng.random_range(4.0..11.0));
    let outline: &[(f32, f32)] = if rng.random() {
        &[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
    } else {
        &[
            (-1.0, -1.0),
            (-1.0, 1.0),
            (0.3, 1.0),
            (0.3, 0.2),
            (1.0, 0.2),
            (1.0, -1.0),
        ]
    };
    config.plaza.outline = outline.iter().map(|&at| half * Vec2::from(at)).collect();
    config.plaza.gates = vec![Vec2::new(-half.x, 0.0), Vec2::new(half.x - 1.0, -1.0)];
    config.crowd.people = (half.x * half.y * rng.random_range(0.2..0.9)) as usize;
    let shapes: [&[(f32, f32)]; 4] = [
        &[(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)],
        &[(-2.5, 0.0), (2.5, 0.0), (2.5, 0.05), (-2.5, 0.05)],
        &[(-1.0, 0.0), (0.0, 2.5), (0.6, 0.0)],
        &[
            (-2.0, 2.0),
            (-2.0, -1.0),
            (2.0, -1.0),
            (2.0, 2.0),
            (1.7, 2.0),
            (1.7, -0.7),
            (-1.7, -0.7),
            (-1.7, 2.0),
        ],
    ];
    for attempt in 0..12 {
        let at = half * (Vec2::new(rng.random(), rng.random()) * 2.0 - 1.0);
        let turn = Vec2::from_angle(rng.random_range(0.0..6.3));
        let mut next = config.clone();
        if attempt % 2 == 0 {
            let corners = shapes[rng.random_range(0..shapes.len())].iter();
            (next.plaza.obstacles).push(corners.map(|&it| at + turn.rotate(it.into())).collect());
        } else {
            let kind = if rng.random() { "sit" } else { "touch" };
            let text = format!("name = 'prop {attempt}'\nkind = '{kind}'\nat = [0, 0]");
            next.plaza.props.push(Prop {
                at,
                facing_deg: turn.to_angle().to_degrees(),
                places: rng.random_range(1..=4),
                queue: rng.random_bool(0.8),
                seconds: [4.0, rng.random_range(4.0..20.0)],
                ..toml::from_str(&text).unwrap()
            });
        }
        if check(&next).is_ok() {
            config = next;
        }
    }
    config
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..crate::seeded(24) })]

    #[test]
    fn people_keep_the_rules_in_any_plaza(seed: u64) {
        let mut watch = Watch::of(generated_plaza(seed), seed);

        watch.run(100.0);
        watch.ratings.stations[1].merit = 0.9;
        watch.run_with(20.0, |watch| watch.strike(1));
        watch.run(80.0);
        prop_assert!(watch.jitters_per_minute() < 0.25, "{}", watch.jitters_per_minute());
        prop_assert!(watch.tracks.len() > watch.config.crowd.people, "nobody left");
        prop_assert!(watch.crowd.len() + 4 >= watch.config.crowd.people);
        for prop in &watch.config.plaza.props {
            prop_assert!(watch.count(&prop.name, VisitStep::Done) > 0, "{prop:?} was not used");
        }
    }
}

#[test]
fn people_come_and_go_through_a_door_and_down_a_corridor() {
    let door = "outline = [[-9, 20], [9, 20], [9, 28], [-9, 28]]
        obstacles = [[[0, 19], [0.3, 19], [0.3, 23.3], [0, 23.3]], [[0, 24.7], [0.3, 24.7], [0.3, 29], [0, 29]]]
        gates = [[-8, 24], [8, 24]]";
    let corridor = "outline = [[-15, 20], [15, 20], [15, 22], [-15, 22]]
        gates = [[-15, 21], [15, 21]]";
    for plaza in [door, corridor] {
        let mut watch = Watch::new(
            &format!("crowd.people = 80\n[plaza]\nprops = []\n{plaza}"),
            1,
        );
        watch.run(480.0);
        let first_ones = watch
            .crowd
            .people()
            .filter(|person| person.id <= 80)
            .count();

        assert!(first_ones <= 2, "{first_ones} never left");
        assert!(
            watch.jitters_per_minute() < 0.2,
            "{}",
            watch.jitters_per_minute()
        );
    }
}

#[test]
fn a_plaza_may_be_empty_of_props_or_of_people() {
    for people in [0, 1, 2, 5] {
        let mut watch = Watch::new(&format!("crowd.people = {people}\nplaza.props = []"), 1);
        assert_eq!(watch.crowd.len(), people);
        watch.run(120.0);
        assert_eq!(watch.strokes.is_empty(), people == 0);
    }
}

#[test]
fn the_same_seed_gives_the_same_crowd() {
    let after_a_minute = |seed| {
        let mut watch = Watch::new("", seed);
        watch.run(60.0);
        (
            watch.crowd.people().collect::<Vec<_>>(),
            watch.steps,
            watch.strokes,
        )
    };
    assert_eq!(after_a_minute(1), after_a_minute(1));
    assert_ne!(after_a_minute(1), after_a_minute(2));
}

#[test]
fn a_plaza_that_cannot_be_used_is_refused_by_name() {
    let cases = [
        ("outline = [[-20, -9], [20, 10], [20, -9], [-20, 12]]", "plaza.outline", "crosses itself"),
        ("obstacles = [[[3, 8], [4, 8], [5, 8]]]", "plaza.obstacles[0]", "obstacle 1 encloses no area"),
        ("obstacles = [[[3, 8], [3, 8], [3, 8]]]", "plaza.obstacles[0]", "no area"),
        ("gates = [[-19, 0], [25, 0]]", "plaza.gates[1]", "outside the outline"),
        ("props = [{ name = 'far', at = [30, 0] }]", "plaza.props[0].at", "\"far\" at [30, 0] cannot be reached: it is outside"),
        (
            "obstacles = [[[4, 4], [8, 4], [8, 8], [4, 8]]]\nprops = [{ name = 'sunk', at = [6, 6] }]",
            "plaza.props[0].at",
            "inside an obstacle",
        ),
        (
            "obstacles = [[[15, 4], [15.1, 4], [15.1, 11], [15, 11]], [[15.4, 4], [21, 4], [21, 4.1], [15.4, 4.1]]]
            props = [{ name = 'shut in', at = [18, 7] }]",
            "plaza.props[0].at",
            "walled in",
        ),
        ("props = [{ name = 'rude', kind = 'sit', at = [0, 9.6], facing_deg = 90 }]", "plaza.props[0].at", "rude"),
        ("outline = [[-19.5, -1], [-17, -1], [-17, 1], [-19.5, 1]]\ngates = [[-19, 0]]\nprops = []", "crowd.people", "do not fit"),
    ];
    for (plaza, key, cause) in cases {
        let mistake = check(&Config::with(&format!("[plaza]\n{plaza}"))).unwrap_err();
        assert!(
            mistake.key == key && mistake.cause.contains(cause),
            "{mistake:?}"
        );
    }
}

#[test]
fn a_prop_behind_a_narrow_gap_or_on_the_trunk_is_used() {
    let mut watch = Watch::new(
        "[plaza]
        obstacles = [[[15, 4], [15.1, 4], [15.1, 11], [15, 11], [15, 4]], [[15.8, 4], [21, 4], [21, 4.1], [15.8, 4.1]]]
        props = [{ name = 'nook', at = [18, 7] }, { name = 'tree', kind = 'touch', at = [0, 0], places = 4 }]",
        1,
    );
    watch.run(180.0);
    assert!(watch.count("nook", VisitStep::Done) >= 5);
    assert!(watch.count("tree", VisitStep::Done) >= 30);
}
