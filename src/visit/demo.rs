//! `--demo`: made-up visitors who play a whole visit. One plays call and echo with the guide, hatches
//! a bird and keeps a groove. Two more bang away until the guides lead a game, and then one of them
//! joins in. All hold their breath with the band.

use rand::RngExt;

use super::news::News;
use super::programme::still_s;
use crate::config::{Config, MusicSource, middle_outwards};
use crate::model::{Act, Beat, Finale, Micros, Rng, Source, StationId, Stroke, rng_for};

/// Its strokes are told this early, so that they sound on time.
const NOTICE: Micros = Micros::from_millis(60);
const OPENING_MS: [i64; 5] = [3000, 3330, 3660, 4320, 4980];
const ECHOES: u8 = 2;
const ECHO_AFTER: Micros = Micros::from_millis(1100);
/// If the guide has not made two offers by then, the groove begins anyway. With no finale, it ends.
const GROOVE_BY: Micros = Micros::from_millis(30_000);
const ENDS_BY: Micros = Micros::from_millis(100_000);
const BPM: f64 = 104.0;
const PARTNER_FROM_BAR: usize = 6;
/// The bars in which the other two bang, unless a game comes first, and their chance at each sixteenth.
const BANGING_BARS: std::ops::Range<usize> = 2..14;
const BANGING: f64 = 0.6;
/// How far a stroke may be from its place.
const LOOSENESS_US: i64 = 9000;

const KICK: u8 = 36;
const SNARE: u8 = 38;
const CRASH: u8 = 49;
const HAND: u8 = 63;

/// A note, and how hard it is played at each sixteenth of a bar, from 1 to 9.
type DemoLine = (u8, &'static [u8; 16]);
const PLAIN: &[DemoLine] = &[(KICK, b"8.......7......."), (SNARE, b"....7.......7...")];
const GROOVE: &[DemoLine] = &[
    (KICK, b"8.....6.7.5....."),
    (SNARE, b"....7..2....7..."),
    (42, b"5.3.5.3.5.3.5.4."),
];
const FILL: &[DemoLine] = &[
    (KICK, b"8.....6.7......."),
    (SNARE, b"....7.....5....."),
    (42, b"5.3.5.3.5......."),
    (48, b"............65.."),
    (45, b"..............78"),
];
const PARTNER: &[DemoLine] = &[(HAND, b"7..5..6...4.6..."), (61, b"....4...5.....45")];

pub struct Demo {
    player: StationId,
    partner: Option<StationId>,
    /// Those who bang; none once they have had their game, or if there can be none.
    bangers: Vec<StationId>,
    is_in_game: bool,
    start: Micros,
    sixteenth_s: f64,
    /// If the music does not follow it, it takes the music's beat.
    can_lead: bool,
    /// When the groove's first sixteenth falls, and how many have been played.
    groove_at: Micros,
    sixteenths: usize,
    echoes: u8,
    was_still: bool,
    is_done: bool,
    planned: Vec<Stroke>,
    rng: Rng,
}

impl Demo {
    pub fn new(config: &Config, seed: u64, start: Micros) -> Self {
        let stations = middle_outwards(&config.stations).into_iter();
        let stations: Vec<_> = stations.map(StationId::from_index).collect();
        let has_games = config.games.enabled && config.guide.enabled;
        let can_lead = config.music.follow && config.music.source != MusicSource::Track;
        let mut demo = Self {
            player: (stations.first().copied()).unwrap_or(StationId::from_index(0)),
            partner: stations.get(1).copied(),
            bangers: (stations.get(1..3).filter(|_| has_games)).map_or(Vec::new(), Vec::from),
            is_in_game: false,
            start,
            sixteenth_s: 15.0 / BPM,
            can_lead,
            groove_at: start + Micros::from_millis(OPENING_MS[0]),
            sixteenths: 0,
            echoes: 0,
            was_still: false,
            is_done: false,
            planned: Vec::new(),
            rng: rng_for("demo", seed),
        };
        if config.guide.enabled {
            demo.groove_at = start + GROOVE_BY;
            demo.tap_out(OPENING_MS.map(|ms| start + Micros::from_millis(ms)));
        }
        demo
    }

    /// The strokes that are about to be played.
    pub fn step(
        &mut self,
        now: Micros,
        news: &[News],
        finale: Option<Finale>,
        beat: &Beat,
    ) -> impl Iterator<Item = Stroke> {
        news.iter().for_each(|news| self.take_up(news, now));
        self.is_done |= finale.is_none() && now - self.start > ENDS_BY;
        if !self.can_lead && self.sixteenths == 0 {
            let count = beat.count_at(self.groove_at);
            self.sixteenth_s = 15.0 / beat.bpm();
            self.groove_at +=
                Micros::from_seconds((count.round() - count) * 4.0 * self.sixteenth_s);
        }
        let next = self.groove_at + Micros::from_seconds(self.sixteenths as f64 * self.sixteenth_s);
        if !self.is_done && next <= now + NOTICE + NOTICE {
            // After a stall it goes on from the present, and plays nothing that it missed.
            let is_missed = next < now;
            if is_missed {
                self.sixteenths = ((now - self.groove_at).seconds() / self.sixteenth_s) as usize;
            } else if !self.is_in_game {
                self.play(next, finale, beat);
            }
            self.sixteenths += 1;
        }
        (self.planned).extract_if(.., move |it| it.time <= now + NOTICE)
    }

    fn take_up(&mut self, news: &News, now: Micros) {
        match news {
            News::Call {
                times,
                is_copy: false,
                ..
            } if self.sixteenths == 0 => {
                let later = times[times.len() - 1] - times[0] + ECHO_AFTER;
                self.tap_out(times.iter().map(|time| *time + later));
            }
            News::Answer { .. } if self.sixteenths == 0 => {
                self.echoes += 1;
                if self.echoes == ECHOES {
                    self.groove_at = now + ECHO_AFTER;
                }
            }
            News::GameBegins(script) => {
                self.is_in_game = true;
                for (place, station) in script.players.iter().enumerate() {
                    for (time, velocity) in script.asked(place) {
                        let late = Micros::from_millis(self.rng.random_range(0..70));
                        self.strike(time + late, *station, HAND, velocity);
                    }
                }
            }
            News::GameEnds { .. } => {
                self.planned.clear();
                (self.is_in_game, self.bangers) = (false, Vec::new());
            }
            _ => {}
        }
    }

    fn play(&mut self, time: Micros, finale: Option<Finale>, beat: &Beat) {
        let (bar, place) = (self.sixteenths / 16, self.sixteenths % 16);
        let (act, age_s) = finale.map_or((None, 0.0), |it| (Some(it.act), it.age_s(time)));
        let bar_s = 16.0 * self.sixteenth_s as f32;
        let is_on_beat = place % 4 == 0;
        if act == Some(Act::Breath) && (age_s < still_s(beat) + 0.02 || !is_on_beat) {
            self.was_still = true;
            return;
        }
        self.is_done = act >= Some(Act::Settling) && age_s > bar_s - 0.1 && is_on_beat;
        if std::mem::take(&mut self.was_still) || self.is_done {
            self.strike(time, self.player, KICK, 120);
            return self.strike(time, self.player, CRASH, 110);
        }
        let lines = match bar {
            0 | 1 => PLAIN,
            _ if bar % 4 == 1 => FILL,
            _ => GROOVE,
        };
        let is_banging = BANGING_BARS.contains(&bar) && !self.bangers.is_empty() && act.is_none();
        for banger in self.bangers.clone().into_iter().filter(|_| is_banging) {
            let (late_s, velocity) = (
                self.rng.random_range(0.0..0.3),
                self.rng.random_range(60..100),
            );
            if self.rng.random_bool(BANGING) {
                self.strike(time + Micros::from_seconds(late_s), banger, HAND, velocity);
            }
        }
        let partner = (self.partner).filter(|_| bar >= PARTNER_FROM_BAR && !is_banging);
        for (station, lines) in [(self.player, lines)]
            .into_iter()
            .chain(partner.zip(Some(PARTNER)))
        {
            for (note, line) in lines.iter().filter(|(_, line)| line[place] != b'.') {
                self.strike(time, station, *note, 13 * (line[place] - b'0'));
            }
        }
    }

    fn tap_out(&mut self, times: impl IntoIterator<Item = Micros>) {
        for time in times {
            self.strike(time, self.player, HAND, 100);
        }
    }

    fn strike(&mut self, time: Micros, station: StationId, note: u8, velocity: u8) {
        self.planned.push(Stroke {
            time: time + Micros(self.rng.random_range(-LOOSENESS_US..LOOSENESS_US)),
            station,
            note,
            velocity: velocity - self.rng.random_range(0..10),
            source: Source::Demo,
        });
    }
}
