//! The judge among several stations: styles, the crowd, live edits and bad input.

use rand::RngExt;

use super::takes::{QUARTERS, ROCK, Take, stroke};
use crate::config::Config;
use crate::model::{Micros, Performer, Source, StationId, Stroke, Style, rng_for};
use crate::scoring::{Catalogue, Judge};

fn rock() -> Take {
    Take::sixteenths(ROCK, 104.0, 30.0)
}

fn by_crowd(take: Take) -> Take {
    take.each(|stroke| stroke.source = Source::Crowd)
}

fn style(take: &Take) -> Style {
    take.show("", 25)[250].stations[0].style
}

#[test]
fn even_playing_is_steady_and_a_clave_is_syncopated() {
    let even = style(&Take::sixteenths(QUARTERS, 104.0, 30.0));
    assert!(even.steady > 0.9 && even.syncopated < 0.1, "{even:?}");
    for figure in ["x..x..x.", "x..x..x...x.x..."] {
        let clave = style(&Take::sixteenths(&[figure], 104.0, 30.0));
        assert!(clave.syncopated > 0.8 && clave.steady < 0.5, "{clave:?}");
    }
    let random = style(&Take::random(5.0, 30.0, 0));
    assert!(random.steady < 0.2 && random.syncopated < 0.2, "{random:?}");
}

#[test]
fn off_beats_against_the_music_are_syncopated() {
    let take = Take::sixteenths(&["..x."], 96.0, 20.0);
    let ratings = take.show("music.bpm = 96\nmusic.follow = false", 15);
    assert!(ratings[150].stations[0].style.syncopated > 0.8);
}

#[test]
fn velocity_makes_playing_soft_or_strong_but_no_better() {
    let [soft, strong] = [30, 120].map(|velocity| rock().each(|s| s.velocity = velocity));
    assert!((soft.merit() - strong.merit()).abs() < 0.01);
    let (soft, strong) = (style(&soft), style(&strong));
    assert!(soft.soft > 0.95 && soft.strong < 0.05, "{soft:?}");
    assert!(strong.strong > 0.95 && strong.soft < 0.05, "{strong:?}");
}

#[test]
fn two_who_lock_in_are_together() {
    let quarters = || Take::sixteenths(QUARTERS, 104.0, 30.0);
    for (name, one, other) in [
        ("unison", rock(), rock().loosened(0.015, 1)),
        ("a pulse under a groove", rock(), quarters().later(0.03)),
        ("taking turns", quarters(), quarters().later(30.0 / 104.0)),
    ] {
        let third = Take::random(5.0, 30.0, 0).at_station(2);
        let ratings = one.and(other.at_station(1)).and(third).show("", 15);
        let together = ratings[150].stations.map(|rating| rating.style.together);
        assert!(
            together[0] > 0.8 && together[1] > 0.8,
            "{name}: {together:?}"
        );
        assert!(together[2] < 0.05, "{name}: {together:?}");
    }
}

#[test]
fn nobody_is_together_alone_at_odds_in_a_shared_flail_or_with_the_crowd() {
    let flail = || Take::random(6.0, 30.0, 4);
    for (name, one, other) in [
        ("alone", rock(), Take::default()),
        ("at odds", rock(), Take::sixteenths(ROCK, 117.0, 30.0)),
        ("flailing", flail(), flail()),
        ("the crowd", by_crowd(rock()), by_crowd(rock())),
        ("with the crowd", rock(), by_crowd(rock().later(0.01))),
    ] {
        let ratings = one.and(other.at_station(1)).show("", 30);
        let together = ratings.iter().map(|r| r.stations[0].style.together);
        let most = together.fold(0.0, f32::max);
        assert!(most < 0.2, "{name}: {most}");
    }
}

#[test]
fn a_stations_latency_is_taken_off() {
    let stations = "stations = [{ at = [0, -6] }, { at = [7, -6], latency_ms = 90 }]";
    let take = rock().and(rock().later(0.09).at_station(1));
    let together = |settings| take.show(settings, 15)[150].stations[0].style.together;
    assert!(together(stations) > 0.9 && together("") < 0.5);
}

#[test]
fn a_visitor_inherits_nothing_from_the_crowd() {
    let mut judge = Judge::new(&Config::default(), &Catalogue::default(), Micros::ZERO).unwrap();
    let crowd = by_crowd(rock().and(rock().at_station(1))).without(15.0, 30.0);
    let rated = crowd.ticks(15).map(|(now, due)| {
        due.iter().for_each(|stroke| judge.on_stroke(stroke));
        judge.rate(now)
    });
    let before = rated.fold(None, |_, ratings| Some(ratings)).unwrap();
    judge.dismiss_stand_ins();
    judge.on_stroke(&stroke(15.05, 38, 90));
    judge.on_stroke(&by_crowd(Take(vec![stroke(15.06, 38, 90)])).0[0]);
    let after = judge.rate(Micros::from_seconds(15.1));
    for station in 0..2 {
        let [before, after] = [before, after].map(|ratings| ratings.stations[station]);
        assert!(
            before.performer == Performer::Crowd && before.merit > 0.6,
            "{before:?}"
        );
        assert!(
            after.performer == Performer::Visitor && after.merit < 0.01,
            "{after:?}"
        );
    }
}

#[test]
fn strokes_may_come_early_and_out_of_order_on_day_180() {
    const START: Micros = Micros::from_seconds(180.0 * 86_400.0);
    let mut judge = Judge::new(&Config::default(), &Catalogue::default(), START).unwrap();
    let take = rock();
    let mut heard = 0;
    for expected in take.show("", 20) {
        let known = (take.0).partition_point(|s| s.time <= expected.time + Micros(50_000));
        for &stroke in take.0[heard..known].iter().rev() {
            let time = stroke.time + START;
            judge.on_stroke(&Stroke { time, ..stroke });
        }
        heard = known;
        let found = judge.rate(START + expected.time);
        assert_eq!(found.stations, expected.stations);
        assert_eq!(found.beat.bpm(), expected.beat.bpm());
    }
}

#[test]
fn a_live_edit_keeps_the_beat_and_the_playing() {
    let mut judge = Judge::new(&Config::default(), &Catalogue::default(), Micros::ZERO).unwrap();
    let now = Micros::from_seconds(10.0);
    let flailing = Take::random(6.0, 10.0, 0);
    flailing.0.iter().for_each(|stroke| judge.on_stroke(stroke));
    let before = judge.rate(now);
    let edit = "scoring.heuristic = 'activity'\nmusic.bpm = 140\nstations = [{ at = [0, -6] }]";
    judge.reconfigure(&Config::with(edit));
    judge.reconfigure(&Config::with(&edit.replace("activity", "no such")));
    let later = now + Micros::from_millis(100);
    let after = judge.rate(later);
    assert!(before.stations[0].merit < 0.2 && after.stations[0].merit > 0.8);
    assert!((after.beat.count_at(later) - before.beat.count_at(later)).abs() < 1e-9);
    assert!(after.beat.bpm() > before.beat.bpm());
}

#[test]
fn any_strokes_at_any_times_give_ratings_in_range() {
    let mut rng = rng_for("anything", 0);
    let mut judge = Judge::new(&Config::default(), &Catalogue::default(), Micros::ZERO).unwrap();
    let mut now = Micros::ZERO;
    for round in 0..1500 {
        now += Micros(match round % 300 {
            0 => 3_600_000_000,
            1 => -500_000,
            2 => 0,
            _ => 100_000,
        });
        let count = if round % 211 == 0 { 5000 } else { round % 7 };
        for _ in 0..count {
            let time = match rng.random_range(0..40) {
                0 => Micros(i64::MAX),
                1 => Micros(i64::MIN),
                2..10 => now,
                _ => now + Micros(rng.random_range(-300_000..60_000)),
            };
            judge.on_stroke(&Stroke {
                time,
                station: StationId::from_index(rng.random_range(0..6)),
                ..stroke(0.0, rng.random(), rng.random())
            });
        }
        let ratings = judge.rate(now);
        assert!((30.0..=300.0).contains(&ratings.beat.bpm()));
        for (index, rating) in ratings.stations.iter().enumerate() {
            let style = rating.style;
            let shares = [
                rating.merit,
                style.steady,
                style.syncopated,
                style.soft,
                style.strong,
                style.together,
            ];
            let most = if index < 4 { 1.0 } else { 0.0 };
            assert!(
                shares.iter().all(|x| (0.0..=most).contains(x)),
                "{rating:?}"
            );
        }
    }
}
