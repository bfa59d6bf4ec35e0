//! Props, seats and lines.

use glam::Vec2;

use super::{Step, Watch};
use crate::crowd::VisitStep::{Done, GaveUp, Queued, Using};
use crate::crowd::state::{Party, PersonActivity};

#[test]
fn the_default_plaza_shows_everything_in_its_first_minute() {
    for seed in 0..6 {
        let mut watch = Watch::new("", seed);
        let (mut chatting, mut child) = (false, false);
        watch.run_with(40.0, |watch| {
            chatting |= watch
                .crowd
                .present()
                .any(|it| matches!(it.activity, PersonActivity::Chat { .. }));
            child |= watch.crowd.people().any(|person| person.height_m < 1.4);
        });
        assert!(chatting && child);
        assert!(watch.count("trunk", Using) >= 3 && watch.crowd.sitting() >= 3);
        assert!(watch.count("kiosk", Queued) >= 4 && watch.count("kiosk", Done) >= 2);
        assert!(
            watch.jitters_per_minute() < 0.06,
            "{}",
            watch.jitters_per_minute()
        );
    }
}

#[test]
fn two_hundred_people_share_one_seat() {
    let mut watch = Watch::new(
        "crowd.people = 200
        plaza.props = [{ name = 'seat', kind = 'sit', at = [6, 3], seconds = [10, 30] }]",
        1,
    );
    watch.run(600.0);
    // Turns of 20 s on average, and a few seconds between them.
    assert!(
        watch.count("seat", Done) >= 21,
        "{}",
        watch.count("seat", Done)
    );
    assert!(watch.count("seat", GaveUp) > 0);
    let places: Vec<usize> = watch.crowd.commons.usage[0]
        .line
        .iter()
        .map(|it| it.place)
        .collect();
    assert!(
        places.len() >= 3 && places[places.len() - 1] <= places.len() + 1,
        "{places:?}"
    );
}

#[test]
fn stays_are_spread_over_the_range_of_the_prop() {
    let mut watch = Watch::new("", 1);
    watch.run(400.0);
    for (index, prop) in watch.config.plaza.props.iter().enumerate() {
        let of_prop = |step| {
            watch
                .steps
                .iter()
                .filter(move |it| it.prop == index && it.step == step)
        };
        let stay_s = |done: &Step| {
            let began = of_prop(Using).rfind(|it| it.person == done.person && it.at_s < done.at_s);
            (done.at_s - began.unwrap().at_s) as f32
        };
        let mut stays: Vec<f32> = of_prop(Done).map(stay_s).collect();
        stays.sort_by(f32::total_cmp);
        let ([least, most], shortest, longest) = (prop.seconds, stays[0], stays[stays.len() - 1]);
        assert!(
            shortest > least - 0.01 && longest < most + 0.01,
            "{}: {stays:?}",
            prop.name
        );
        assert!(
            longest - shortest > (most - least) * 0.6,
            "{}: {stays:?}",
            prop.name
        );
    }
}

#[test]
fn a_seat_is_entered_from_the_front_and_sat_on_squarely() {
    let mut watch = Watch::new(
        "plaza.props = [{ name = 'bench', kind = 'sit', at = [6, 3], facing_deg = 30, places = 3, seconds = [5, 9] }]",
        1,
    );
    let (bench, facing) = (Vec2::new(6.0, 3.0), Vec2::from_angle(30_f32.to_radians()));
    let mut seats_seen = [false; 3];
    watch.run_with(150.0, |watch| {
        for person in watch.crowd.people().filter(|person| person.seated > 0.0) {
            let offset = person.position - bench;
            let seat = facing.perp_dot(offset) / 0.65;
            assert!(
                offset.dot(facing) > -0.02 && offset.dot(facing) < 0.8,
                "{person:?}"
            );
            assert!(
                Vec2::from_angle(person.heading).dot(facing) > 0.95,
                "{person:?}"
            );
            if person.seated == 1.0 && person.velocity == Vec2::ZERO {
                assert!((seat - seat.round()).abs() < 0.1 && offset.dot(facing) < 0.12);
                seats_seen[(seat.round() + 1.0) as usize] = true;
            }
        }
    });
    assert_eq!(seats_seen, [true; 3]);
}

#[test]
fn a_line_faces_its_head_and_moves_up_one_after_another() {
    let mut watch = Watch::new(
        "plaza.props = [{ name = 'desk', at = [6, 3], seconds = [6, 9] }]",
        1,
    );
    let (mut settled, mut facing, mut rippling) = (0, 0, 0);
    watch.run_with(200.0, |watch| {
        let (throng, line) = (
            &watch.crowd.commons.throng,
            &watch.crowd.commons.usage[0].line,
        );
        for (ahead, behind) in line.iter().zip(line.iter().skip(1)) {
            let gap = throng.position(ahead.who) - throng.position(behind.who);
            let speed = |who| throng.velocity(who).length();
            rippling += usize::from(speed(ahead.who) > 0.3 && speed(behind.who) == 0.0);
            if speed(ahead.who) + speed(behind.who) == 0.0 && behind.place == ahead.place + 1 {
                let heading = Vec2::from_angle(throng.walkers[behind.who].heading);
                settled += 1;
                facing += usize::from(
                    (0.5..0.85).contains(&gap.length()) && heading.dot(gap.normalize()) > 0.9,
                );
            }
        }
    });
    assert!(
        settled > 10_000 && facing * 10 > settled * 9,
        "{facing} of {settled}"
    );
    assert!(rippling > 1000, "{rippling}");
}

#[test]
fn lines_bend_round_walls_and_each_other() {
    let watch = Watch::new(
        "[plaza]
        obstacles = [[[10, 1], [11, 1], [11, 8], [10, 8]], [[2, 2], [3, 2], [3, 8], [2, 8]]]
        props = [{ name = 'a', at = [5, 7] }, { name = 'b', at = [8, 7] }, { name = 'c', at = [6.5, 2] }]",
        1,
    );
    let plaza = &watch.crowd.commons.plaza;
    for (index, site) in plaza.sites[..3].iter().enumerate() {
        assert!(site.line.len() >= 5, "{site:?}");
        for &place in &site.line {
            assert!(plaza.ground.has_room(place, 0.5));
            let mut others = plaza.sites[..index].iter().flat_map(|other| &other.line);
            assert!(others.all(|other| other.distance(place) > 1.2));
            let mut spots = plaza.sites.iter().flat_map(|other| &other.spots);
            assert!(spots.all(|spot| spot.stand.distance(place) > 1.0));
        }
    }
}

#[test]
fn pairs_stay_together() {
    let mut watch = Watch::new("", 1);
    watch.run(20.0);
    let (mut seen, mut close) = (0, 0);
    watch.run_with(400.0, |watch| {
        let at = |who| watch.crowd.commons.throng.position(who);
        for person in watch.crowd.present() {
            if let Party::Follows(leader) = person.party {
                seen += 1;
                close += usize::from(at(person.index).distance(at(leader)) < 2.5);
            }
        }
    });
    assert!(seen > 0 && close * 100 > seen * 85, "{close} of {seen}");
}

#[test]
fn people_get_up_from_benches_that_are_knee_to_knee() {
    let mut watch = Watch::new(
        "plaza.props = [
            { name = 'a', kind = 'sit', at = [6, 3], facing_deg = 270, seconds = [6, 6] },
            { name = 'b', kind = 'sit', at = [6, 1.85], facing_deg = 90, seconds = [6, 6] },
        ]",
        1,
    );
    watch.run(400.0);
    for prop in 0..2 {
        let last = watch
            .steps
            .iter()
            .rfind(|it| it.prop == prop && it.step == Done);
        assert!(last.is_some_and(|it| it.at_s > 360.0), "{last:?}");
    }
}
