//! Circle games: what a drum circle's leader does with a room full of noise.

mod signs;
mod sounds;
mod verdict;

use super::moment::Moment;
use super::news::{News, Outbox};
use super::script::{RUMBLE_ASKED_S, Script};
use super::visitor::Visitor;
use crate::config::Config;
use crate::model::{
    CircleGame, MAX_STATIONS, Micros, STEP_SECONDS, StationId, follow_share, slide, smoothstep,
};

const LEAST_PLAYERS: usize = 3;
/// They have this long to find one another first.
const APART_S: f32 = 10.0;
const TOGETHER: f32 = 0.4;
/// The rest between two games for those who want more: who have won, or who only bang. It doubles
/// with each miss, up to the rest for strangers who are content with their own playing.
const REST_S: (f64, f64) = (22.0, 215.0);
/// The games for a room that only bangs, and for any other.
const FOR_BANGING: &[CircleGame] = &[CircleGame::Rumble, CircleGame::Stop];
const FOR_PLAYING: &[CircleGame] = &[
    CircleGame::Rumble,
    CircleGame::Stop,
    CircleGame::Pulse,
    CircleGame::Round,
];
/// For this long, a bird that hatched would be taken for the prize of a game.
const VERDICT: Micros = Micros::from_millis(3000);
/// After a `rumble` that is won, the wind blows on for this long.
const GALE: Micros = Micros::from_millis(4000);

/// What belongs to no one drum.
#[derive(Clone, Copy, Debug, Default)]
pub struct CircleView {
    /// The light of `round`: between which two drums it is, and how far.
    pub light: Option<([StationId; 2], f32)>,
    pub light_shown: f32,
    /// The wind of `rumble`, 0..1.
    pub gale: f32,
    /// By station.
    pub clapping: [Clapping; MAX_STATIONS],
}

/// How a drum's listeners join in: they clap each stroke that is shown or asked for there, and else hold still.
#[derive(Clone, Copy, Debug, Default)]
pub struct Clapping {
    /// Each in 0..1.
    pub joined: f32,
    pub hands_apart: f32,
}

#[derive(Default)]
pub struct Circle {
    pub script: Option<Script>,
    pub view: CircleView,
    /// The game that staff have asked for, which begins at the next step.
    pub asked_for: Option<CircleGame>,
    /// In the order in which they stand round the tree. None without guides.
    stations: Vec<StationId>,
    is_enabled: bool,
    apart_s: f32,
    games_led: usize,
    last_ended: Option<Micros>,
    misses: i32,
    blows_until: Option<Micros>,
    is_dismissed: bool,
}

impl Circle {
    pub fn reconfigure(&mut self, config: &Config) {
        let is_on = config.guide.enabled;
        self.is_enabled = config.games.enabled;
        let in_play =
            (0..config.stations.len()).filter(|at| is_on && !config.stations[*at].out_of_play);
        self.stations = in_play.map(StationId::from_index).collect();
        let angle = |station: &StationId| config.stations[station.index()].at.perp().to_angle();
        self.stations.sort_by(|a, b| angle(a).total_cmp(&angle(b)));
    }

    /// A game begins by itself only if nothing else `has_attention`.
    pub fn step(&mut self, moment: &Moment, has_attention: bool, outbox: &mut Outbox) {
        let now = moment.now;
        if std::mem::take(&mut self.is_dismissed) {
            self.break_off(outbox);
            (self.apart_s, self.games_led, self.last_ended, self.misses) = (0.0, 0, None, 0);
        }
        let is_new = |game: &CircleGame| self.script.as_ref().is_none_or(|it| it.game != *game);
        if let Some(game) = self
            .asked_for
            .take()
            .filter(|it| is_new(it) && !self.stations.is_empty())
        {
            self.break_off(outbox);
            self.begin(game, self.stations.clone(), true, moment, outbox);
        }
        match &self.script {
            Some(script) if script.is_won(now, moment.visitors) => self.end(now, true, outbox),
            Some(script) => {
                let is_possible = (self.is_enabled || script.is_by_staff)
                    && script.players.iter().all(|it| self.stations.contains(it));
                if now >= script.ends() || !is_possible || !moment.surroundings.is_open {
                    self.end(now, false, outbox);
                }
            }
            None => self.watch(moment, has_attention, outbox),
        }
        let light = self.script.as_ref().and_then(|script| script.light(now));
        slide(&mut self.view.light_shown, light.is_some(), [0.4; 2]);
        self.view.light = light.or(self.view.light);
        for (station, clapping) in self.view.clapping.iter_mut().enumerate() {
            let apart = self
                .script
                .as_ref()
                .and_then(|it| Some(it.hands_apart(it.place_of(station)?, now)));
            slide(&mut clapping.joined, apart.is_some(), [0.6; 2]);
            clapping.hands_apart = apart.unwrap_or(clapping.hands_apart);
        }
        let gale = self.gale(moment);
        follow_share(&mut self.view.gale, gale, 0.8);
    }

    /// Whether a game is on, or has only just given its verdict.
    pub fn has_the_room(&self, now: Micros) -> bool {
        self.script.is_some() || self.last_ended.is_some_and(|end| now - end < VERDICT)
    }

    /// The game ends at the next step, and nobody waits out its rest.
    pub fn dismiss(&mut self) {
        (self.is_dismissed, self.asked_for) = (true, None);
    }

    /// Ends the game with no verdict sounded.
    fn break_off(&mut self, outbox: &mut Outbox) {
        if let Some(script) = self.script.take() {
            outbox.call_off(|tap| script.players.contains(&tap.station));
            outbox.news.push(News::GameEnds {
                script,
                is_won: false,
            });
        }
    }

    fn end(&mut self, now: Micros, is_won: bool, outbox: &mut Outbox) {
        let Some(script) = self.script.take() else {
            return;
        };
        outbox.call_off(|tap| script.players.contains(&tap.station));
        (script.players.iter()).for_each(|it| outbox.sound_verdict(*it, now, is_won));
        self.misses = if is_won { 0 } else { (self.misses + 1).min(8) };
        (self.last_ended, self.apart_s) = (Some(now), 0.0);
        self.blows_until = (is_won && script.game == CircleGame::Rumble).then_some(now + GALE);
        outbox.news.push(News::GameEnds { script, is_won });
    }

    fn watch(&mut self, moment: &Moment, has_attention: bool, outbox: &mut Outbox) {
        let (now, visitor) = (moment.now, |it: &StationId| &moment.visitors[it.index()]);
        let is_playing = |it: &&StationId| visitor(it).is_playing(now) && !visitor(it).is_ticking();
        let players = self.stations.iter().filter(is_playing);
        let count = |is_so: &dyn Fn(&Visitor) -> bool| {
            players.clone().filter(|it| is_so(visitor(it))).count()
        };
        let playing = count(&|_| true);
        let is_apart = self.is_enabled
            && playing >= LEAST_PLAYERS
            && count(&|it| it.rating.style.together > TOGETHER) == 0
            && moment.finale.is_none()
            && moment.surroundings.is_open;
        let change_s = if is_apart { 1.0 } else { -2.0 } * STEP_SECONDS;
        self.apart_s = (self.apart_s + change_s).clamp(0.0, APART_S);
        let only_bang = 2 * count(&|it| it.is_flailing(now)) > playing;
        let rest_s = match only_bang || self.misses == 0 {
            true => (REST_S.0 * 2_f64.powi((self.misses - 1).max(0))).min(REST_S.1),
            false => REST_S.1,
        };
        let has_rested = (self.last_ended).is_none_or(|end| (now - end).seconds() >= rest_s);
        if self.apart_s < APART_S || !has_rested || has_attention {
            return;
        }
        let games = if only_bang { FOR_BANGING } else { FOR_PLAYING };
        let (game, players) = (
            games[self.games_led % games.len()],
            players.copied().collect(),
        );
        self.begin(game, players, false, moment, outbox);
        self.games_led += 1;
        // The misses of those who were here before are not held against a class.
        let is_new_room =
            (self.last_ended).is_none_or(|end| (now - end).seconds() > 2.0 * REST_S.1);
        self.misses *= i32::from(only_bang && !is_new_room);
    }

    fn begin(
        &mut self,
        game: CircleGame,
        players: Vec<StationId>,
        is_by_staff: bool,
        moment: &Moment,
        outbox: &mut Outbox,
    ) {
        let is_slow = |it: &&StationId| moment.visitors[it.index()].slow_gap().is_some();
        let script = Script {
            game,
            slow_players: players.iter().filter(is_slow).copied().collect(),
            players,
            began: moment.now,
            is_by_staff,
        };
        outbox.news.push(News::GameBegins(script.clone()));
        self.script = Some(script);
    }

    /// The wind rises with a `rumble`, as far as the players go along with it.
    fn gale(&self, moment: &Moment) -> f32 {
        let rumble = self
            .script
            .as_ref()
            .filter(|it| it.game == CircleGame::Rumble);
        let Some(script) = rumble else {
            return f32::from(Some(moment.now) < self.blows_until);
        };
        let is_rolling =
            |it: &&StationId| moment.visitors[it.index()].silence(moment.now).seconds() < 0.6;
        let rolling = script.players.iter().filter(is_rolling).count() as f32;
        let swell = smoothstep(RUMBLE_ASKED_S.0, RUMBLE_ASKED_S.1, script.age_s(moment.now));
        0.8 * swell * rolling / script.players.len() as f32
    }
}
