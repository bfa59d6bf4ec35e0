//! How many birds come, of which species, and to whom.

use super::*;
use crate::model::Performer;

#[test]
fn one_stroke_brings_a_bird_at_once_which_circles_and_goes_home() {
    for station in 0..4 {
        let mut show = Show::new(&Config::default(), station as u64);
        show.strike(station, Source::Midi);
        let [bird] = show.birds()[..] else {
            panic!("one stroke, one bird");
        };
        assert_eq!(bird.station, Some(StationId::from_index(station)));
        assert_eq!(bird.state, BirdState::Seek);
        assert!(bird.presence < 0.01);
        show.run(0.11);
        assert!(show.birds()[0].presence > 0.4);

        let mut circled = false;
        show.watch(20.0, |flock| circled |= flock.circling()[station] == 1);
        assert!(circled);
        assert_eq!(show.flock.len(), 0);
    }
}

#[test]
fn a_stroke_every_few_seconds_never_gathers_a_flock() {
    let mut show = Show::usual();
    for _ in 0..150 {
        show.strike(1, Source::Mic);
        show.run(4.0);
    }
    assert!((1..=30).contains(&show.flock.len()), "{}", show.flock.len());
}

#[test]
fn a_newcomer_is_greeted_even_when_experts_fill_the_sky() {
    let mut show = Show::new(&Config::with("flock.max_birds = 300"), 1);
    show.rate(0, 1.0);
    show.rate(1, 1.0);
    show.watch(20.0, |flock| assert!(flock.len() <= 300));
    assert!(show.flock.len() > 250);
    show.strike(3, Source::Key);
    let newcomer = Some(StationId::from_index(3));
    assert!(show.flock.birds().any(|bird| bird.station == newcomer));
}

#[test]
fn no_storm_of_strokes_passes_max_birds() {
    let mut show = Show::new(&Config::with("flock.max_birds = 3"), 1);
    for stroke in 0..200 {
        show.strike(stroke % 4, Source::Osc);
        show.rate(stroke % 4, 1.0);
        show.watch(0.1, |flock| {
            assert!((1..=3).contains(&flock.len()));
            assert_eq!(flock.birds().count(), flock.len());
        });
    }
}

#[test]
fn a_fine_drummer_draws_the_configured_flock_whatever_their_style() {
    for steady in [0.0, 1.0] {
        let mut show = Show::usual();
        show.rate(1, 0.85).style.steady = steady;
        show.run(20.0);
        assert!((370..=420).contains(&show.flock.circling()[1]));
    }
}

#[test]
fn birds_favour_the_better_of_two_players() {
    let mut show = Show::usual();
    show.rate(1, 0.85);
    show.rate(2, 0.6);
    show.run(30.0);
    let [_, better, worse, ..] = show.flock.circling();
    assert!(worse > 100 && better > worse * 3 / 2, "{better}, {worse}");
}

#[test]
fn each_species_is_won_by_the_style_it_likes() {
    let config = Config::default();
    let with = |change: fn(&mut Style)| {
        let mut show = Show::new(&config, 1);
        let style = &mut show.rate(1, 0.85).style;
        *style = Style::default();
        change(style);
        show.run(15.0);
        let of = |species| show.flock.birds().filter(|b| b.species == species).count();
        (0..config.species.len()).map(of).collect::<Vec<_>>()
    };
    let counts = [
        with(|style| style.steady = 1.0),
        with(|style| style.syncopated = 1.0),
        with(|style| style.soft = 1.0),
        with(|style| style.strong = 1.0),
    ];
    for (liked, counts) in counts.iter().enumerate() {
        assert_eq!(counts.iter().max(), Some(&counts[liked]), "{counts:?}");
        assert_eq!(counts[4], 0);
    }
    assert!(with(|style| style.together = 1.0)[4] > 10);
    assert_eq!(with(|style| style.together = 0.35)[4], 0);
}

#[test]
fn the_crowd_draws_a_few_birds_and_a_visitor_inherits_none() {
    let mut show = Show::usual();
    show.strike(1, Source::Crowd);
    let rating = show.rate(1, 0.9);
    (rating.performer, rating.style.together) = (Performer::Crowd, 1.0);
    show.run(20.0);
    assert!((5..=20).contains(&show.flock.len()));
    assert!(show.flock.birds().all(|bird| bird.species != 4));

    let before = show.flock.len();
    show.flock.dismiss_crowd();
    *show.rate(1, 0.0) = Rating::default();
    show.strike(1, Source::Midi);
    assert_eq!(show.flock.len(), before + 1);
    show.watch(20.0, |flock| assert!(flock.len() <= before + 1));
    assert_eq!(show.flock.len(), 0);
}

#[test]
fn birds_go_home_when_the_judge_stops_or_talks_nonsense() {
    for nonsense in [None, Some(f32::NAN), Some(f32::INFINITY), Some(-1.0)] {
        let mut show = Show::usual();
        show.rate(0, 0.9);
        show.run(10.0);
        assert!(show.flock.len() > 300);
        if let Some(nonsense) = nonsense {
            show.rate(0, nonsense).style.steady = nonsense;
            show.run(30.0);
        } else {
            (0..30 * STEPS_PER_SECOND)
                .for_each(|_| show.flock.step(show.ratings.time, &show.ratings));
        }
        assert_eq!(show.flock.len(), 0, "{nonsense:?}");
    }
}

#[test]
fn the_same_seed_gives_the_same_birds_on_any_number_of_threads() {
    let birds = |threads: usize, seed: u64| {
        let settings = format!("flock = {{ birds = 9000, max_birds = 9000, threads = {threads} }}");
        let mut show = Show::new(&Config::with(&settings), seed);
        show.rate(1, 0.9);
        show.rate(2, 0.9);
        show.run(6.0);
        show.birds()
    };
    let alone = birds(1, 1);
    assert!(alone.len() > 5000);
    assert!(alone == birds(2, 1) && alone == birds(5, 1));
    assert!(alone != birds(1, 2));
}
