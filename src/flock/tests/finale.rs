//! The flock's part in a visit: waiting with a guide, and the finale.

use std::collections::{BTreeMap, BTreeSet};

use glam::{Vec2, Vec3};

use super::grace::assert_graceful;
use super::*;
use crate::config::{Season, View};
use crate::flock::FigurePose;
use crate::model::{Act, Finale, SeasonId, Seasons, Staging};

impl Show {
    fn act(&mut self, act: Option<Act>, number: usize, seconds: f32, mut each: impl FnMut(&Flock)) {
        let since = self.ratings.time;
        let finale = act.map(|act| Finale { act, since, number });
        for _ in 0..(seconds * 60.0) as usize {
            self.flock.set_staging(Staging {
                finale,
                ..Staging::default()
            });
            self.watch(0.02, &mut each);
        }
    }

    fn petals(&self) -> Vec<BirdView> {
        self.flock
            .birds()
            .filter(|bird| bird.species == 5)
            .collect()
    }
}

fn in_flight(config: &str, number: usize) -> Show {
    let mut show = Show::new(&Config::with(config), 1);
    show.rate(1, 0.9);
    show.act(Some(Act::Flight), number, 5.4, |_| {});
    show
}

#[test]
fn birds_wait_with_a_visitor_who_listens_and_a_good_echo_brings_more_at_once() {
    let (mut show, station) = (Show::usual(), StationId::from_index(1));
    for _ in 0..4 {
        show.strike(1, Source::Midi);
        show.run(0.5);
    }
    show.flock.set_staging(Staging {
        listening: std::array::from_fn(|at| at == station.index()),
        ..Staging::default()
    });
    show.run(25.0);
    assert_eq!(show.circling(1).len(), 4);
    show.flock.reward(station, crate::flock::Reward::Echo);
    assert_eq!(show.flock.len(), 9);
    show.run(12.0);
    assert!(show.circling(1).len() > 20);
    show.flock.set_staging(Staging::default());
    show.run(30.0);
    assert_eq!(show.flock.len(), 0);
}

#[test]
fn in_any_world_the_flocks_end_in_the_crown_and_the_blossom_flies_gracefully_from_it_and_back() {
    let table = include_str!("../../../config/table.toml");
    for (number, (text, scale)) in [("", 1.0), (table, 1.0), ("", 0.5), (table, 2.0), ("", 5.0)]
        .into_iter()
        .enumerate()
    {
        let mut config = Config::with(text);
        (config.tree.scale, config.finale.birds) = (scale, 400);
        let (mut show, slowness) = (Show::new(&config, 1), scale.sqrt().max(1.0));
        show.rate(1, 0.9);
        show.run(20.0);
        let mut paths: BTreeMap<u64, Vec<BirdView>> = BTreeMap::new();
        let mut follow = |flock: &Flock| {
            flock
                .birds()
                .for_each(|bird| paths.entry(bird.id).or_default().push(bird));
        };
        show.act(Some(Act::Gathering), number, 7.0, &mut follow);
        show.act(Some(Act::Breath), number, 2.0, &mut follow);
        show.act(Some(Act::Flight), number, Finale::FLIGHT_S, &mut follow);
        assert_eq!(
            (show.petals().len(), show.flock.len()),
            (400, 400),
            "{number}"
        );
        show.act(
            Some(Act::Settling),
            number,
            Finale::SETTLING_S * slowness,
            &mut follow,
        );
        assert_eq!(show.flock.len(), 0, "{number}");
        for path in paths.values() {
            assert_graceful(
                path.iter().map(|it| it.position),
                path.iter().map(|it| it.roll),
            );
            let (first, last) = (path[0], path[path.len() - 1]);
            assert!(
                last.presence < 0.1 && last.station.is_none(),
                "{number}: {last:?}"
            );
            if first.species == 5 {
                assert!(first.presence < 0.1 && first.station.is_some());
                for at in [first, last].map(|end| end.position / scale) {
                    assert!(
                        (6.5..15.0).contains(&at.z) && at.truncate().length() < 12.0,
                        "{number}: {at}"
                    );
                }
                let out_m = path.iter().map(|it| it.position.truncate().length());
                assert!(
                    out_m.fold(f32::MAX, f32::min) > config.tree.trunk_radius_m(),
                    "{number}"
                );
            }
        }
    }
}

#[test]
fn the_blossom_flies_as_one_murmuration_and_the_next_finale_goes_the_other_way() {
    let headings = [0, 1, 2, 3].map(|number| {
        let petals = in_flight("", number).petals();
        let positions = petals.iter().map(|bird| bird.position);
        let span =
            positions.clone().fold(Vec3::MIN, Vec3::max) - positions.fold(Vec3::MAX, Vec3::min);
        assert!(
            petals.len() == 6000 && span.x > 14.0 && span.z > 4.0,
            "{span}"
        );
        let heading = petals
            .iter()
            .map(|it| it.velocity.normalize())
            .sum::<Vec3>()
            / 6000.0;

        assert!(heading.length() > 0.6, "{number}: {heading}");
        heading
    });
    assert!(headings[0].dot(headings[1]) < 0.5, "{headings:?}");
}

#[test]
fn in_each_season_the_birds_keep_to_its_figure_which_bows_to_each_who_has_played_and_stays_in_the_frame()
 {
    let table = include_str!("../../../config/table.toml");
    for (season, text) in
        (0..Season::all().len()).flat_map(|season| [(season, ""), (season, table)])
    {
        let mut config = Config::with(text);
        config.finale.birds = 600;
        let mut show = Show::new(&config, 1);
        [0, 1, 3]
            .into_iter()
            .for_each(|station| show.strike(station, Source::Midi));
        let (mut bowed_to, mut near) = (BTreeSet::new(), Vec::new());
        let since = show.ratings.time;
        for (act, seconds) in [
            (Act::Flight, Finale::FLIGHT_S + 2.0),
            (Act::Settling, Finale::SETTLING_S),
        ] {
            show.flock.set_staging(Staging {
                finale: Some(Finale {
                    act,
                    since,
                    number: season,
                }),
                seasons: Seasons::only(SeasonId(season)),
                ..Staging::default()
            });
            for _ in 0..4 * seconds as usize {
                show.run(0.25);
                let petals = show.petals();
                let framed = petals
                    .iter()
                    .filter(|it| is_in_frame(it.position, config.picture.view))
                    .count();
                assert!(
                    100 * framed >= 98 * petals.len(),
                    "{season}: {framed} at {:?}",
                    show.ratings.time
                );
                if let Some(pose) = show
                    .flock
                    .figure()
                    .filter(|it| it.formed == 1.0 && it.turned.fract() == 0.0)
                {
                    assert_eq!(pose.season.0, season);
                    bowed_to.extend(
                        pose.bows_to
                            .filter(|_| pose.bow > 0.7)
                            .map(StationId::index),
                    );
                    near.push(share_near(&pose, &petals));
                }
            }
        }
        assert_eq!(Vec::from_iter(bowed_to), [0, 1, 3]);
        let mean = near.iter().sum::<f32>() / near.len() as f32;

        assert!(mean > 0.7, "{season}: {mean}");
        assert!(show.flock.figure().is_none());
    }
}

/// In the default worlds, on a screen of 16:9.
fn is_in_frame(position: Vec3, view: View) -> bool {
    let seen = Vec2::new(position.x, position.z - 9.5) / (position.y + 34.0);
    match view {
        View::Wall => seen.x.abs() < 0.525 && seen.y < 0.21,
        View::Table => position.truncate().length() < 13.5,
    }
}

/// The share of the birds that are in the figure, or no further from it than they must wheel.
fn share_near(pose: &FigurePose, petals: &[BirdView]) -> f32 {
    let balls = Vec::from_iter(pose.figure().parts.iter().flat_map(|part| {
        let mover = pose.mover(part, 1.0 - 2.0 * pose.turned);
        part.samples(3).map(move |it| (mover(it.truncate()), it.z))
    }));
    let is_near = |bird: &&BirdView| {
        balls
            .iter()
            .any(|(at, radius_m)| at.distance(bird.position) < radius_m + 1.6)
    };
    petals.iter().filter(is_near).count() as f32 / petals.len() as f32
}

#[test]
fn the_blossom_banks_to_a_stroke_and_a_newcomer_gets_a_bird_and_a_share_of_it() {
    let bank_after = |is_struck: bool| {
        let mut show = in_flight("finale.birds = 500", 0);
        (0..u8::from(is_struck)).for_each(|_| show.strike_at(1, Source::Midi, 127));
        let mut most = vec![0.0_f32; 500];
        show.watch(0.4, |flock| {
            let petals = flock.birds().filter(|bird| bird.species == 5);
            (most.iter_mut().zip(petals))
                .for_each(|(most, bird)| *most = most.max(bird.roll.abs()));
        });
        most.iter().sum::<f32>() / 500.0
    };
    assert!(bank_after(true) > bank_after(false) + 0.08);

    let mut show = in_flight("finale.birds = 500", 0);
    show.strike(3, Source::Midi);
    assert_eq!(show.flock.len(), 501);
    show.rate(3, 0.6);
    show.run(7.0);
    assert!(show.circling(3).len() > 80);
}

#[test]
fn the_blossom_flies_on_through_an_edit_and_takes_flight_again_in_a_world_that_has_moved() {
    let mut show = in_flight("finale.birds = 500", 0);
    let (before, edited) = (
        show.petals(),
        Config::with("finale.birds = 300\nflock.birds = 9"),
    );
    show.flock.reset(&edited, 1, true);
    show.flock.adjust(&edited);
    assert_eq!(show.petals(), before);
    show.flock.reset(&edited, 1, false);
    show.act(Some(Act::Flight), 0, 3.0, |_| {});
    assert_eq!(show.petals().len(), 300);
}

#[test]
fn a_finale_that_is_switched_on_under_a_full_crown_has_its_birds() {
    let mut show = Show::new(&Config::with("finale.enabled = false"), 1);
    show.flock.adjust(&Config::with("finale.birds = 300"));
    show.act(Some(Act::Gathering), 0, 1.0, |_| {});
    show.act(Some(Act::Flight), 0, 3.0, |_| {});
    assert_eq!(show.petals().len(), 300);
}
