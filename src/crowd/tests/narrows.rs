//! Narrow places keep moving.

use super::Watch;
use crate::config::Config;
use crate::crowd::VisitStep;
use crate::crowd::plaza::PlazaLayout;

const RUN_SECONDS: f64 = 600.0;
/// How long people stay in an open plaza, on average.
const MEAN_STAY_SECONDS: f64 = 310.0;

/// The default floor with an annex on its far side, whose corners run from east to west.
fn with_annex(corners: &str) -> String {
    format!("outline = [[-20, -9], [20, -9], [20, 10], {corners}, [-20, 10]]\n")
}

fn with_passage(width_m: f32) -> String {
    with_annex(&format!(
        "[{width_m}, 10], [{width_m}, 16], [0, 16], [0, 10]"
    ))
}

/// People leave, and are replaced, nearly as often as in an open plaza.
#[track_caller]
fn assert_keeps_moving(people: usize, plaza: &str) -> Watch {
    let mut watch = Watch::new(&format!("crowd.people = {people}\n[plaza]\n{plaza}"), 1);
    watch.run(RUN_SECONDS);
    let (present, left) = (watch.crowd.len(), watch.tracks.len() - watch.crowd.len());
    let usual = people as f64 * RUN_SECONDS / MEAN_STAY_SECONDS;
    assert!(left as f64 > 0.8 * usual, "{left} left, not {usual:.0}");
    assert!(present * 4 >= people * 3, "only {present} are present");
    let jitters = watch.jitters_per_minute();
    assert!(jitters < 0.25, "{jitters}");
    watch
}

#[test]
fn the_only_gate_may_end_a_passage_too_narrow_to_pass_in() {
    assert_keeps_moving(60, &(with_passage(0.6) + "gates = [[0.3, 15.5]]"));
}

#[test]
fn newcomers_get_their_share_of_a_long_passage() {
    let passage = with_annex("[0.6, 10], [0.6, 22], [0, 22], [0, 10]");
    assert_keeps_moving(60, &(passage + "gates = [[0.3, 21.5]]"));
}

#[test]
fn a_passage_may_bend() {
    let bend = with_annex("[0.6, 10], [0.6, 14], [5, 14], [5, 14.6], [0, 14.6], [0, 10]");
    assert_keeps_moving(60, &(bend + "gates = [[4.5, 14.3]]"));
}

#[test]
fn a_passage_may_fork_to_two_gates() {
    let fork = with_annex(
        "[0.6, 10], [0.6, 14], [5, 14], [5, 14.6], [-5, 14.6], [-5, 14], [0, 14], [0, 10]",
    );
    assert_keeps_moving(60, &(fork + "gates = [[4.5, 14.3], [-4.5, 14.3]]"));
}

#[test]
fn newcomers_do_not_fill_a_small_room_behind_a_passage() {
    let room = with_annex(
        "[0.5, 10], [0.5, 14], [1.2, 14], [1.2, 16.4], [-1.2, 16.4], [-1.2, 14], [0, 14], [0, 10]",
    );
    assert_keeps_moving(60, &(room + "gates = [[0, 15.9]]"));
}

#[test]
fn people_cross_both_ways_between_two_obstacles() {
    assert_keeps_moving(
        100,
        "obstacles = [[[8, -10], [14, -10], [14, 5], [8, 5]], [[8, 5.6], [14, 5.6], [14, 11], [8, 11]]]
        props = []",
    );
}

#[test]
fn a_prop_in_a_passage_is_used_and_does_not_block_it() {
    let rest = "gates = [[0.47, 15.5]]
        props = [{ name = 'sign', at = [0.05, 13], facing_deg = 0, seconds = [15, 30] }]";
    let watch = assert_keeps_moving(60, &(with_passage(0.95) + rest));
    assert!(watch.count("sign", VisitStep::Done) >= 3);
}

#[test]
fn people_get_out_of_a_dead_end_with_a_prop_in_it() {
    let prop = "props = [{ name = 'sign', at = [0.3, 15.8], places = 2 }]";
    let watch = assert_keeps_moving(60, &(with_passage(0.6) + prop));
    assert!(watch.count("sign", VisitStep::Done) >= 10);
}

#[test]
fn a_crowd_takes_turns_where_a_few_could_pass() {
    assert_keeps_moving(120, &(with_passage(0.7) + "gates = [[0.35, 15.5]]"));
}

#[test]
fn people_walk_through_a_plaza_that_has_nowhere_to_stand() {
    assert_keeps_moving(
        10,
        "outline = [[-8, 20], [8, 20], [8, 20.65], [-8, 20.65]]
        gates = [[-7.5, 20.325], [7.5, 20.325]]
        props = []",
    );
}

#[test]
fn the_default_plaza_has_no_narrow_place() {
    assert_eq!(
        PlazaLayout::new(&Config::default()).narrows.pinch_count(),
        0
    );
}
