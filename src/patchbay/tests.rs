use std::sync::Arc;

use rand::RngExt;

use super::*;
use crate::model::{Source, rng_for};

fn hit(key: usize, millis: i64, note: u8, velocity: u8) -> Input {
    let instrument = Instrument {
        key,
        source: Source::Midi,
        name: "TD-17:TD-17 MIDI 1".to_owned(),
        socket: Some(Socket::on_usb("pci", &format!("1-{key}"))),
        serial: None,
        station: None,
    };
    Input::Hit(Hit {
        time: Micros::from_millis(millis),
        instrument: Arc::new(instrument),
        channel: 10,
        note,
        velocity,
    })
}

fn patchbay(config: &str) -> Patchbay {
    Patchbay::new(&Config::with(config), &[])
}

fn station(patchbay: &mut Patchbay, input: Input) -> Result<usize, Rejection> {
    patchbay.route(&input).map(|stroke| stroke.station.number())
}

#[test]
fn each_kit_is_one_player_and_they_fill_the_row_from_the_middle() {
    let bay = &mut patchbay("");
    let seats =
        [5, 5, 0, 3, 1, 0].map(|key| station(bay, hit(key, key as i64, 36 + key as u8, 90)));
    assert_eq!(seats, [2, 2, 3, 1, 4, 3].map(Ok));
    assert_eq!(station(bay, hit(5, 9, 22, 90)), Ok(2));
    assert_eq!(
        station(bay, hit(7, 10, 38, 90)),
        Ok(3),
        "the longest quiet is shared"
    );
}

#[test]
fn the_most_exact_rule_wins_and_other_pads_are_left_out() {
    let bay = &mut patchbay(
        "stations = [\
         { at = [-9, -6], midi = [{ port = 'td-17', socket = '1-0', notes = [36] }] },\
         { at = [0, -6], midi = [{ port = 'TD-17', channel = 10, notes = [38, 40] }] },\
         { at = [9, -6], midi = [{ channel = 1 }] }]",
    );
    assert_eq!(station(bay, hit(0, 0, 36, 90)), Ok(1));
    assert_eq!(station(bay, hit(0, 0, 40, 90)), Ok(2));
    assert_eq!(station(bay, hit(1, 0, 36, 90)), Err(Rejection::NoStation));
}

#[test]
fn a_socket_is_known_by_its_path_and_by_a_bus_number_that_has_changed() {
    let stations = ["pci-usb-0:4", "3-2", "1-2", "3-5"]
        .iter()
        .zip(0..)
        .map(|(socket, index)| {
            format!(
                "{{ at = [{}, -6], midi = {{ socket = '{socket}' }} }}",
                3 * index
            )
        });
    let bay = &mut patchbay(&format!(
        "stations = [{}]",
        Vec::from_iter(stations).join(",")
    ));
    let played = [4, 2, 5, 6].map(|port| station(bay, hit(port, 0, 38, 90)).ok());
    assert_eq!(played, [Some(1), Some(3), Some(4), None]);
}

#[test]
fn a_floor_drops_soft_hits_and_a_curve_livens_one_dull_pad() {
    let bay = &mut patchbay("midi.pads = [{ pad = { notes = [38] }, floor = 10, curve = 0.5 }]");
    let mut velocity = |note, velocity| bay.route(&hit(0, 0, note, velocity)).map(|s| s.velocity);
    assert_eq!(velocity(38, 9), Err(Rejection::UnderFloor));
    assert_eq!(velocity(38, 32), Ok(64));
    for untouched in 1..=127 {
        assert_eq!(velocity(36, untouched), Ok(untouched));
    }
}

#[test]
fn a_shaken_neighbour_is_rejected_but_flams_and_playing_together_are_not() {
    let bay = &mut patchbay("midi.crosstalk = 0.4");
    assert_eq!(station(bay, hit(0, 0, 38, 120)), Ok(2));
    assert_eq!(station(bay, hit(1, 4, 38, 20)), Err(Rejection::Crosstalk));
    assert_eq!(station(bay, hit(0, 6, 38, 20)), Ok(2));
    assert_eq!(station(bay, hit(1, 8, 38, 70)), Ok(3));
    assert_eq!(station(bay, hit(1, 60, 38, 20)), Ok(3));
}

fn first_muted_millis(bay: &mut Patchbay, mut gap: impl FnMut() -> i64) -> Option<i64> {
    let times = std::iter::successors(Some(0), |time| Some(time + gap()));
    times
        .take_while(|&time| time < 7_300_000)
        .find(|&time| bay.route(&hit(0, time, 38, 90)).is_err())
}

#[test]
fn a_stuck_pad_is_muted_after_two_minutes_until_it_stops() {
    let bay = &mut patchbay("");
    assert_eq!(first_muted_millis(bay, || 200), Some(120_000));
    assert!(
        bay.route(&hit(0, 120_100, 36, 90)).is_ok(),
        "its other pads still play"
    );
    assert_eq!(station(bay, hit(0, 120_200, 38, 90)), Err(Rejection::Stuck));
    assert!(
        matches!(&bay.faults()[..], [fault] if fault.cause.starts_with("note 38 at station 2"))
    );
    assert!(bay.route(&hit(0, 122_000, 38, 90)).is_ok());
    assert_eq!(bay.faults(), []);
}

#[test]
fn what_no_hands_can_do_is_muted_in_two_minutes_and_chatter_only_after_two_hours() {
    let mut rng = rng_for("test", 1);
    let mut muted_after_minutes = |gaps_ms: std::ops::Range<i64>| {
        let muted = first_muted_millis(&mut patchbay(""), || rng.random_range(gaps_ms.clone()));
        muted.map(|millis| millis / 60_000)
    };
    assert_eq!(muted_after_minutes(0..14), Some(2));
    assert_eq!(muted_after_minutes(10..70), Some(120));
    assert_eq!(muted_after_minutes(117..133), None, "a tireless drummer");
}

#[test]
fn a_sequenced_groove_is_no_stuck_sensor() {
    let bay = &mut patchbay("");
    for eighth in 0..1200 {
        let drum = [Some(36), None, Some(38), None][eighth as usize % 4];
        for note in drum.into_iter().chain([42]) {
            assert!(bay.route(&hit(0, eighth * 250, note, 90)).is_ok());
        }
    }
}

/// The share of a second pad's hits that pass, when each is so long after a hard one on the first.
fn passed_beside_a_loud_player(mut after_ms: impl FnMut() -> i64) -> f32 {
    const BEATS: i64 = 600;
    let (bay, mut rng) = (&mut patchbay(""), rng_for("velocity", 1));
    let mut passed = 0;
    for time in (1..=BEATS).map(|beat| beat * 400 + beat % 3 * 70) {
        let after_ms = after_ms();
        let loud = hit(0, time, 38, rng.random_range(90..120));
        let soft = hit(1, time + after_ms, 38, rng.random_range(18..32));
        if after_ms >= 0 {
            assert!(bay.route(&loud).is_ok());
        }
        passed += u16::from(bay.route(&soft).is_ok());
        if after_ms < 0 {
            assert!(bay.route(&loud).is_ok());
        }
    }
    let alone = hit(1, BEATS * 400 + 5000, 38, 20);
    assert!(bay.route(&alone).is_ok(), "a child's first stroke");
    f32::from(passed) / BEATS as f32
}

#[test]
fn a_leak_is_learnt_with_no_setting_and_a_soft_child_in_unison_keeps_her_strokes() {
    let mut rng = rng_for("leak", 1);
    for lags_ms in [2..7, -2..0, -1..3, 0..1, 1..12] {
        let passed = passed_beside_a_loud_player(|| rng.random_range(lags_ms.clone()));
        assert!(passed < 0.02, "{passed} at {lags_ms:?}");
    }
    for spread_ms in [10, 20, 40] {
        let mut gaussian = || {
            (0..3)
                .map(|_| rng.random_range(-spread_ms..=spread_ms))
                .sum()
        };
        let passed = passed_beside_a_loud_player(&mut gaussian);
        assert!(passed > 0.99, "{passed} at {spread_ms} ms");
    }
}

/// Hits of `notes` open inputs that fire at random, `hz` times a second in all.
fn open_inputs(notes: u8, hz: f64) -> impl Iterator<Item = Input> {
    let (mut rng, mut millis) = (rng_for("open", notes.into()), 0.0);
    std::iter::repeat_with(move || {
        millis -= (1.0 - rng.random::<f64>()).ln() * 1000.0 / hz;
        let note = 50 + rng.random_range(0..notes);
        hit(0, millis as i64, note, rng.random_range(1..128))
    })
}

#[test]
fn open_inputs_are_muted_after_two_hours_or_ten_minutes_after_closing_and_a_real_pad_is_not() {
    for (notes, hz) in [
        (8, 40.0),
        (3, 12.0),
        (16, 24.0),
        (1, 5.0),
        (8, 4.0),
        (1, 0.25),
    ] {
        let while_open_s = if hz < 0.3 { 43_200.0 } else { 7200.0 };
        for (closed_s, muted_at_s) in [(0.0..0.0, while_open_s), (300.0..1200.0, 900.0)] {
            let (bay, mut last_passed_s, mut verdicts) = (&mut patchbay(""), 0.0, Vec::new());
            let end = Micros::from_seconds(muted_at_s + 600.0);
            for input in open_inputs(notes, hz).take_while(|it| it.time() < end) {
                bay.set_open(!closed_s.contains(&input.time().seconds()), input.time());
                if bay.route(&input).is_ok() {
                    last_passed_s = input.time().seconds();
                }
                verdicts.extend(bay.take_newly_muted());
            }
            assert!(
                (muted_at_s - 20.0..muted_at_s + 30.0).contains(&last_passed_s),
                "{notes} notes: {last_passed_s}"
            );
            assert_eq!(
                [bay.faults().len(), verdicts.len()],
                [usize::from(notes); 2]
            );
            assert!(verdicts.iter().all(|it| it.since.seconds() < 20.0));
            assert!(bay.route(&hit(0, end.0 / 1000, 38, 90)).is_ok());
            bay.pass_time(end + Micros::from_seconds(80.0));
            assert_eq!(bay.faults(), []);
        }
    }
}

#[test]
fn an_open_input_is_found_out_though_it_rests_for_a_moment_or_visitors_play_over_it() {
    let seconds = |hz| {
        open_inputs(1, hz)
            .map(|it| it.time().seconds())
            .take_while(|it| *it < 7700.0)
    };
    let resting: Vec<_> = seconds(10.0).filter(|it| it % 1800.0 > 4.0).collect();
    let visitors = (0..19_000)
        .map(|it| f64::from(it) * 0.4)
        .filter(|it| it % 1200.0 > 1140.0);
    for mut times in [resting, seconds(2.0).chain(visitors).collect()] {
        times.sort_by(f64::total_cmp);
        let bay = &mut patchbay("");
        let is_muted = |time: &&f64| {
            bay.route(&hit(0, (**time * 1000.0) as i64, 38, 90))
                .is_err()
        };
        let first = times.iter().find(is_muted);
        assert!(first.is_some_and(|it| *it > 7200.0), "{first:?}");
    }
}

#[test]
fn groups_and_lone_players_who_follow_each_other_all_day_are_heard() {
    // In each ten minutes: a group and a short changeover, or a group and then one who keeps a beat.
    for (group_s, then_hz) in [(592.0, 0.0), (400.0, 2.2)] {
        let groups = open_inputs(1, 8.0)
            .map(|it| it.time().seconds())
            .take_while(|it| *it < 30_000.0);
        let lone = (0..(30_000.0 * then_hz) as u32).map(|it| f64::from(it) / then_hz);
        let mut times = Vec::from_iter(
            groups
                .filter(|it| it % 600.0 < group_s)
                .chain(lone.filter(|it| it % 600.0 >= group_s)),
        );
        times.sort_by(f64::total_cmp);
        let bay = &mut patchbay("");
        assert!(
            times
                .iter()
                .all(|it| bay.route(&hit(0, (it * 1000.0) as i64, 38, 90)).is_ok())
        );
    }
}

/// How many strokes are dropped when so many children hammer on each drum, each on a port of its own.
fn lost_by_a_class(drums: usize, children: usize, minutes: i64, has_velocity: bool) -> usize {
    let (mut rng, mut hits) = (rng_for("class", drums as u64), Vec::new());
    for child in 0..drums * children {
        let (pace_ms, strength) = (rng.random_range(170.0..700.0), rng.random_range(20..110));
        let mut millis: f64 = rng.random_range(0.0..3000.0);
        while millis < (minutes * 60_000) as f64 {
            let velocity = if has_velocity {
                strength + rng.random_range(0..18)
            } else {
                127
            };
            hits.push(on_port(child % drums, millis as i64, velocity));
            millis += pace_ms * rng.random_range(0.8..1.2);
        }
    }
    hits.sort_by_key(Input::time);
    let stations = (0..drums).map(|it| format!("{{ at = [{}, -6] }}", 3 * it));
    let bay = &mut patchbay(&format!(
        "stations = [{}]",
        Vec::from_iter(stations).join(",")
    ));
    // Two new ports that begin with like notes at one moment cannot be told from a module on two cables.
    let lost = hits.iter().map(|hit| bay.route(hit).is_err()).skip(2);
    lost.filter(|is_lost| *is_lost).count() + bay.faults().len()
}

#[test]
fn a_whole_class_is_heard_for_an_hour() {
    assert_eq!(lost_by_a_class(4, 6, 60, true), 0);
    assert_eq!(lost_by_a_class(1, 12, 60, true), 0);
    for (children, has_velocity) in [(1, true), (3, true), (3, false)] {
        assert_eq!(
            lost_by_a_class(12, children, 15, has_velocity),
            0,
            "{children} at each"
        );
    }
}

fn on_port(key: usize, millis: i64, velocity: u8) -> Input {
    let Input::Hit(mut hit) = hit(key, millis, 38, velocity) else {
        unreachable!()
    };
    Arc::make_mut(&mut hit.instrument).name = format!("port {key}");
    Input::Hit(hit)
}

#[test]
fn a_module_on_two_cables_plays_one_station_once_whichever_is_quicker_until_one_is_pulled() {
    let ruled = "stations = [{ at = [-9, -6], midi = { port = '1' } }, { at = [9, -6], midi = { port = '0' } }]";
    for config in ["", ruled] {
        let bay = &mut patchbay(config);
        for stroke in 0..30 {
            let (at, velocity, first) = (
                300 * stroke,
                60 + stroke as u8,
                usize::from(stroke % 3 == 2),
            );
            assert_eq!(station(bay, on_port(first, at, velocity)), Ok(2));
            assert_eq!(
                station(bay, on_port(1 - first, at + 3, velocity)),
                Err(Rejection::SecondCable)
            );
        }
        assert!(matches!(&bay.faults()[..], [fault] if fault.to_string().contains("two cables")));
        assert!((40..45).all(|stroke| station(bay, on_port(1, 300 * stroke, 90)).is_ok()));
    }
}

#[test]
fn two_players_in_unison_lose_no_stroke_and_a_cable_with_no_rule_silences_nothing() {
    let (bay, mut rng) = (&mut patchbay(""), rng_for("unison", 1));
    // Pads with one velocity, and players as tight as the best are.
    for stroke in 0..200 {
        let (first, apart) = (
            stroke as usize % 2,
            if stroke == 0 {
                40
            } else {
                rng.random_range(0..25)
            },
        );
        assert!(station(bay, on_port(first, 400 * stroke, 127)).is_ok());
        assert!(station(bay, on_port(1 - first, 400 * stroke + apart, 127)).is_ok());
    }
    let bay = &mut patchbay("stations = [{ at = [0, -6], midi = { port = '1' } }]");
    assert_eq!(station(bay, on_port(0, 0, 90)), Err(Rejection::NoStation));
    assert_eq!(station(bay, on_port(1, 2, 90)), Ok(1));
}
