//! Listeners, and the crowd at the drums.

use std::collections::BTreeSet;

use glam::Vec2;

use super::Watch;
use crate::crowd::VisitStep::{Done, GaveUp, Queued, Using};
use crate::model::{Source, StationId};

fn near(watch: &Watch, station: usize, reach_m: f32) -> usize {
    let drum = watch.config.stations[station].at;
    let close = watch
        .crowd
        .people()
        .filter(|person| person.position.distance(drum) < reach_m);
    close.count()
}

#[test]
fn good_playing_gathers_listeners_who_applaud_and_drift_off() {
    let mut watch = Watch::new("attract.after_seconds = 0", 1);
    watch.ratings.stations[0].merit = 0.3;
    watch.ratings.stations[3].merit = 0.9;
    watch.run_with(50.0, |watch| {
        [0, 3].into_iter().for_each(|station| watch.strike(station))
    });
    let (poor, good) = (near(&watch, 0, 4.5), near(&watch, 3, 4.5));
    assert!(good >= 12 && good > poor * 3 / 2, "{good} and {poor}");
    assert!(
        watch
            .crowd
            .people()
            .filter(|person| person.groove > 0.9)
            .count()
            >= 8
    );

    let mut applauded = BTreeSet::new();
    watch.run_with(20.0, |watch| {
        applauded.extend(
            watch
                .crowd
                .people()
                .filter(|it| it.applauding > 0.9)
                .map(|it| it.id),
        );
    });
    assert!(applauded.len() >= 8, "{applauded:?}");
    assert!(near(&watch, 3, 4.5) <= 4);
}

#[test]
fn listeners_nod_clap_and_then_dance_children_first_and_join_in_a_game() {
    // The least and the most that adults do, and the same of children.
    let grooves = |merit: f32, game: &[StationId]| {
        let mut watch = Watch::new("attract.after_seconds = 0\ncrowd.people = 150", 2);
        watch.ratings.stations[1].merit = merit;
        watch.crowd.set_game(game);
        let mut most = [0.0_f32; 2];
        watch.run_with(70.0, |watch| {
            watch.strike(1);
            for person in watch.crowd.people().filter(|it| it.groove > 0.0) {
                assert_eq!(person.listens_to, Some(StationId::from_index(1)));
                most[usize::from(person.is_child())] =
                    most[usize::from(person.is_child())].max(person.groove);
            }
        });
        most
    };
    assert_eq!(
        [0.0, 0.3, 0.45, 0.85].map(|merit| grooves(merit, &[])),
        [[0.0, 0.0], [1.0, 2.0], [2.0, 3.0], [3.0, 3.0]]
    );
    assert_eq!(grooves(0.0, &[StationId::from_index(1)]), [2.0, 3.0]);
}

#[test]
fn listeners_stand_in_a_half_ring_that_is_open_behind_the_drum() {
    for (settings, station, behind) in [
        ("", 1, Vec2::new(-0.124, 0.992)),
        (include_str!("../../../config/table.toml"), 0, Vec2::Y),
    ] {
        let mut watch = Watch::new(settings, 1);
        watch.ratings.stations[station].merit = 0.9;
        watch.run_with(60.0, |watch| watch.strike(station));
        let drum = watch.config.stations[station].at;
        let places = Vec::from_iter(
            watch
                .crowd
                .people()
                .filter(|it| it.groove > 0.5)
                .map(|it| it.position - drum),
        );
        let aside = |off: &Vec2| behind.perp_dot(*off);
        assert!(
            places.iter().filter(|it| aside(it) < 0.0).count() >= 2
                && places.iter().filter(|it| aside(it) > 0.0).count() >= 2,
            "{places:?}"
        );
        for off in &places {
            let back_m = behind.dot(*off);
            assert!(
                off.length() > 2.6 && back_m > -0.2 && (aside(off).abs() > 1.1 || back_m > 4.2),
                "{off}"
            );
        }
    }
}

#[test]
fn nobody_hides_or_crowds_a_drum_that_is_being_played() {
    for seed in 0..4 {
        let mut watch = Watch::new("", seed);
        watch.run_with(240.0, |watch| {
            // The players take turns, so that listeners cross from drum to drum.
            let best = (watch.seconds() / 30.0) as usize * 3 % 4;
            for station in 0..4 {
                watch.ratings.stations[station].merit = if station == best { 0.9 } else { 0.2 };
                watch.strike(station);
                let drum = watch.config.stations[station].at;
                for person in watch.crowd.people() {
                    let offset = person.position - drum;
                    let in_front = offset.y < 0.0 && offset.x.abs() < 1.0;
                    assert!(
                        !in_front && offset.length() > 1.0,
                        "{person:?} at {}",
                        watch.seconds()
                    );
                }
            }
        });
    }
}

#[test]
fn left_alone_people_queue_for_the_drums_and_play_softly_on_the_beat() {
    let mut watch = Watch::new("attract.after_seconds = 30", 1);
    watch.run(900.0);
    let seconds = |stroke: &crate::model::Stroke| (stroke.time - watch.start).seconds();
    let first_s = seconds(&watch.strokes[0]);
    assert!((30.0..50.0).contains(&first_s), "{first_s}");
    for stroke in &watch.strokes {
        let eighths = watch.ratings.beat.count_at(stroke.time) * 2.0;
        assert!((eighths - eighths.round()).abs() < 1e-3);
        assert!(stroke.source == Source::Crowd && stroke.velocity < 64);
    }
    let sounding: BTreeSet<u64> = watch.strokes.iter().map(|it| seconds(it) as u64).collect();
    for from in 0..720 {
        assert!(
            sounding.range(from..from + 180).count() <= 45,
            "from {from} s"
        );
    }
    assert!(sounding.len() > 100);
    let drums: BTreeSet<_> = watch.strokes.iter().map(|stroke| stroke.station).collect();
    assert!(drums.len() >= 3 && watch.count("drum", Using) >= 12);
    assert!(watch.count("drum", Queued) >= watch.count("drum", Using));
}

#[test]
fn a_real_stroke_stops_the_crowd_at_once_and_they_step_back() {
    for seed in 0..4 {
        let mut watch = Watch::new("attract.after_seconds = 20", seed);
        while watch.strokes.len() < 8 {
            watch.step();
            assert!(watch.seconds() < 60.0);
        }
        let station = watch.strokes[0].station.index();
        assert!(near(&watch, station, 1.1) >= 1);
        watch.strike((station + seed as usize) % 4);
        watch.step();
        assert_eq!(
            watch.count("drum", Queued),
            watch.count("drum", Done) + watch.count("drum", GaveUp)
        );
        watch.run(3.0);
        assert_eq!(near(&watch, station, 1.6), 0);
        watch.run(17.0);
        assert_eq!(watch.strokes.len(), 8);
        watch.run(25.0);
        assert!(watch.strokes.len() > 8);
    }
}

#[test]
fn with_attract_off_the_crowd_never_drums() {
    let mut watch = Watch::new("attract.after_seconds = 0", 1);
    watch.run(120.0);
    assert!(watch.strokes.is_empty() && watch.count("drum", Queued) == 0);
}
