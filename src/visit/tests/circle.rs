//! Circle games in a closed loop: made-up players follow what they see or hear, and nothing else.
//! All their strokes have one velocity.

use super::*;
use crate::model::CircleGame::{self, Pulse, Round, Rumble, Stop};
use crate::model::Rng;

const GAMES: [CircleGame; 4] = [Rumble, Stop, Pulse, Round];

#[derive(Clone, Copy, Debug)]
enum Way {
    /// She strikes after the hand has landed, this late and give or take the second.
    ByEye(f64, f64),
    /// The same after each sound of her guide.
    ByEar(f64, f64),
    /// By eye, but no more often than every 2.5 s.
    OnASwitch,
    /// She bangs on.
    Heedless,
}

struct Player {
    way: Way,
    /// She bangs away until her turn in a game.
    is_asked: bool,
    hand_was: f32,
    last_s: f64,
}

struct Class {
    gallery: Gallery,
    players: Vec<Player>,
    heard: usize,
    rng: Rng,
}

impl Class {
    /// With `merit` they are offered every game, and with none only those for banging.
    fn new(config: &str, ways: &[Way], merit: f32, seed: u64) -> Self {
        let mut gallery = Gallery::new(config);
        (0..ways.len()).for_each(|at| gallery.ratings.stations[at].merit = merit);
        let player = |way: &Way| Player {
            way: *way,
            is_asked: false,
            hand_was: 0.0,
            last_s: 0.0,
        };
        Self {
            gallery,
            players: ways.iter().map(player).collect(),
            heard: 0,
            rng: rng_for("class", seed),
        }
    }

    fn step(&mut self) {
        let Self { gallery, rng, .. } = self;
        gallery.step();
        let (now, now_s) = (gallery.now(), since_start(gallery.now()));
        let sounds = gallery.taps[self.heard.min(gallery.taps.len())..].to_vec();
        self.heard = gallery.taps.len();
        for (at, player) in self.players.iter_mut().enumerate() {
            let guide = gallery.visit.guides().nth(at).unwrap_or_default();
            let has_landed = guide.beckon > 0.5 && guide.hand.through < player.hand_was - 0.6;
            player.hand_was = guide.hand.through;
            let mut hers = sounds.iter().filter(|tap| tap.station.index() == at);
            let is_struck =
                |tap: &&Tap| matches!(tap.kind, TapKind::Call | TapKind::Boom | TapKind::Song(_));
            player.is_asked = gallery.is_listening(at)
                && (player.is_asked || hers.clone().any(|tap| tap.kind == TapKind::YourTurn));
            let mut about =
                |late_s: f64, loose_s: f64| late_s + rng.random_range(-loose_s..loose_s);
            let after_s = match (player.way, player.is_asked) {
                (Way::ByEye(late_s, loose_s), true) => has_landed.then(|| about(late_s, loose_s)),
                (Way::ByEar(late_s, loose_s), true) => (hers.find(is_struck))
                    .map(|tap| (tap.time - now).seconds() + about(late_s, loose_s)),
                (Way::OnASwitch, true) => {
                    (has_landed && now_s - player.last_s > 2.5).then_some(0.2)
                }
                (Way::OnASwitch, false) => (now_s - player.last_s > 2.8).then(|| about(0.2, 0.15)),
                _ => rng.random_bool(5.0 / 60.0).then_some(0.01),
            };
            player.last_s = after_s.map_or(player.last_s, |_| now_s);
            gallery.play(at, after_s);
        }
    }

    /// Plays so many games, and returns each with how long it took and whether it was won.
    fn play(&mut self, count: usize) -> Vec<(CircleGame, f64, bool)> {
        while self.games().len() < count {
            assert!(since_start(self.gallery.now()) < 1500.0);
            (0..60).for_each(|_| self.step());
        }
        self.games()
    }

    fn games(&self) -> Vec<(CircleGame, f64, bool)> {
        let game = |(at_s, news): &(f64, News)| match news {
            News::GameEnds { script, is_won } => {
                Some((script.game, at_s - since_start(script.began), *is_won))
            }
            _ => None,
        };
        self.gallery.news.iter().filter_map(game).collect()
    }
}

const GAMES_ALONE: &str = "finale.enabled = false\nroost.enabled = false\n";

fn won(ways: &[Way], seed: u64) -> Vec<CircleGame> {
    let drum = |at: usize| format!("[[stations]]\nat = [{}, -9]\n", 3 * at as i32 - 16);
    let config = GAMES_ALONE.to_owned() + &(0..ways.len()).map(drum).collect::<String>();
    let games = Class::new(&config, ways, 0.4, seed).play(4);
    assert_eq!(games.iter().map(|it| it.0).collect::<Vec<_>>(), GAMES);
    assert!(
        games.iter().all(|it| (10.0..20.0).contains(&it.1)),
        "{games:?}"
    );
    games.into_iter().filter(|it| it.2).map(|it| it.0).collect()
}

#[test]
fn each_game_is_won_by_eye_alone_and_by_ear_alone_also_late_and_loosely() {
    for (late_s, loose_s) in [(0.05, 0.03), (0.22, 0.1)] {
        for way in [Way::ByEye(late_s, loose_s), Way::ByEar(late_s, loose_s)] {
            for (players, seed) in [(3, 1), (4, 2), (12, 3)] {
                assert_eq!(won(&vec![way; players], seed), GAMES, "{players} {way:?}");
            }
        }
    }
}

#[test]
fn a_player_on_a_switch_costs_the_others_no_game() {
    let way = Way::ByEye(0.15, 0.08);
    assert_eq!(won(&[way, Way::OnASwitch, way], 4), GAMES);
}

#[test]
fn a_game_needs_everybody_and_is_not_won_by_luck() {
    let way = Way::ByEye(0.1, 0.05);
    for seed in 0..3 {
        assert_eq!(won(&[Way::Heedless; 4], seed), []);
        // A heedless roll may happen to swell.
        let won = won(&[way, way, way, Way::Heedless], seed);
        assert!(won.iter().all(|it| *it == Rumble), "{seed} {won:?}");
    }
    // Each is a good way behind the last, which only a rumble forgives.
    let stragglers = [0.05, 0.45, 0.85].map(|late_s| Way::ByEye(late_s, 0.03));
    assert_eq!(won(&stragglers, 1), [Rumble]);
}

#[test]
fn a_class_that_only_bangs_wins_rumble_and_stop_and_so_a_finale() {
    let mut class = Class::new("", &[Way::ByEye(0.2, 0.1); 4], 0.0, 5);
    while class.gallery.act().is_none() {
        assert!(since_start(class.gallery.now()) < 180.0);
        class.step();
    }
    assert!(
        class
            .games()
            .iter()
            .all(|it| it.2 && [Rumble, Stop].contains(&it.0))
    );
}

#[test]
fn a_win_opens_blossom_at_once_and_a_miss_costs_nothing_and_is_tried_again_ever_later() {
    let mut class = Class::new(GAMES_ALONE, &[Way::ByEar(0.1, 0.05); 3], 0.0, 6);
    class.play(1);
    (0..180).for_each(|_| class.step());
    let blossom = class.gallery.blossom();
    assert!(blossom > 0.3 && class.gallery.heard_s(TapKind::Chirp).len() == 9);
    class
        .players
        .iter_mut()
        .for_each(|it| it.way = Way::Heedless);
    class.play(4);
    assert_eq!(class.gallery.blossom(), blossom);
    let begins = class
        .gallery
        .news
        .iter()
        .filter(|it| matches!(it.1, News::GameBegins(_)));
    let [_, second, third, fourth] = begins.map(|it| it.0).collect::<Vec<_>>()[..] else {
        panic!("{:?}", class.games());
    };
    assert!(fourth - third > third - second + 15.0);
}

#[test]
fn there_is_no_game_for_two_for_those_who_play_together_or_when_switched_off() {
    for (config, players, together) in [
        ("", 2, 0.0),
        ("", 4, 0.8),
        ("games.enabled = false", 4, 0.0),
        ("guide.enabled = false", 4, 0.0),
    ] {
        let mut class = Class::new(config, &vec![Way::Heedless; players], 0.0, 7);
        (0..2).for_each(|at| class.gallery.ratings.stations[at].style.together = together);
        (0..3600).for_each(|_| class.step());
        assert_eq!(class.games(), [], "{config}");
    }
}

#[test]
fn a_game_ends_in_silence_when_its_drums_are_taken_away() {
    let mut class = Class::new("", &[Way::Heedless; 4], 0.0, 8);
    while !class.gallery.visit.staging().is_hushed {
        class.step();
    }
    let gallery = &mut class.gallery;
    gallery
        .visit
        .reconfigure(&Config::with("[[stations]]\nat = [0, -7]"));
    let ended = gallery.now();
    gallery.run(1.0);
    assert!(!gallery.visit.staging().is_hushed);
    assert!(
        gallery
            .taps
            .iter()
            .all(|tap| (tap.time - ended).seconds() < 0.5)
    );
}

#[test]
fn whoever_keeps_still_to_watch_a_game_keeps_her_egg() {
    let mut class = Class::new("", &[Way::Heedless; 3], 0.4, 9);
    while !class.gallery.visit.staging().is_hushed {
        class.step();
    }
    let fill = class.gallery.visit.eggs()[0].fill;
    class.gallery.run_until(|it| !it.visit.staging().is_hushed);
    assert!(fill > 0.4 && class.gallery.visit.eggs()[0].fill >= fill);
}

#[test]
fn children_who_bang_with_both_hands_get_a_game() {
    let (mut gallery, mut rng) = (Gallery::new(""), rng_for("both hands", 1));
    for station in 0..3 {
        let bangs = (0..200).map(|it| 0.17 * f64::from(it) + rng.random_range(0.0..0.06));
        gallery.play(station, bangs.flat_map(|it| [it, it + 0.02]));
    }
    assert!(gallery.run_until(|it| it.visit.staging().is_hushed) < 20.0);
}
