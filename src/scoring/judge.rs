//! The judge of the whole show: strokes in, ratings and the beat out.

use super::catalogue::Catalogue;
use super::curves::{approach, ramp};
use super::following::{Conductor, Lead, Tracker};
use super::player::Rules;
use super::pulse::Pulse;
use super::seat::Seat;
use super::{Playing, blur, style, together, turns};
use crate::config::{Config, Mistake, MusicSettings, MusicSource};
use crate::model::{
    Leaks, MAX_STATIONS, Micros, Performer, Rating, Ratings, StationId, Stroke, Style, TrackBeat,
};

/// The judge speaks ten times a second.
pub const RATE_EVERY: Micros = Micros::from_millis(100);
/// Merit, from flailing to fit to lock in.
const PARTNER_MERIT: (f32, f32) = (0.24, 0.4);
/// Sureness of the beat, from flailing to fit to lock in. A heuristic may reward flailing.
const PARTNER_PULSE: (f32, f32) = (0.12, 0.25);
/// Each handover breaks the time a little, so a pair's merit is raised to this power.
const TURNS_POWER: f32 = 0.75;
const TOGETHER_LAG_S: f32 = 2.0;
/// Pulses and bonds change slowly and cost the most, so they are weighed once in so many rounds.
const SLOW_ROUNDS: usize = 3;
/// The band follows no playing that is less clear of a blur than this.
const CLEAR: f32 = 0.5;

/// A visitor who is playing, during one round of ratings.
struct Contender<'a> {
    index: usize,
    merit: f32,
    playing: Playing<'a>,
    pulse: &'a Pulse,
    tracker: &'a Tracker,
    together: &'a mut f32,
}

impl Contender<'_> {
    /// How fit they are to lock in with another.
    fn fitness(&self) -> f32 {
        let sureness = self.pulse.keeps(self.pulse.beat_s);
        ramp(self.merit, PARTNER_MERIT.0, PARTNER_MERIT.1)
            * ramp(sureness, PARTNER_PULSE.0, PARTNER_PULSE.1)
    }
}

pub struct Judge {
    seats: Vec<Seat>,
    rules: Rules,
    catalogue: Catalogue,
    heuristic: String,
    music: MusicSettings,
    /// Whether the music has a beat that players can be judged against.
    has_music: bool,
    conductor: Conductor,
    /// The patchbay lets a leak through until it is proven, and those strokes must win nothing.
    /// The patchbay's own `Leaks` cannot tell: a stroke leaves it before its cause may have come.
    leaks: Leaks,
    rated_at: Micros,
    round: usize,
    /// By station.
    bonds: [f32; MAX_STATIONS],
}

impl Judge {
    /// The first beat falls at `start`.
    pub fn new(config: &Config, catalogue: &Catalogue, start: Micros) -> Result<Self, Mistake> {
        let mut judge = Self {
            seats: Vec::new(),
            rules: Rules::new(&config.scoring, catalogue)?,
            catalogue: catalogue.clone(),
            heuristic: config.scoring.heuristic.clone(),
            music: config.music.clone(),
            has_music: false,
            conductor: Conductor::new(&config.music, start),
            leaks: Leaks::default(),
            rated_at: start,
            round: 0,
            bonds: [0.0; MAX_STATIONS],
        };
        judge.reconfigure(config);
        Ok(judge)
    }

    /// Takes up edited settings, and keeps the beat and what has been played.
    pub fn reconfigure(&mut self, config: &Config) {
        match Rules::new(&config.scoring, &self.catalogue) {
            Ok(rules) => {
                self.rules = rules;
                if self.heuristic != config.scoring.heuristic {
                    self.heuristic.clone_from(&config.scoring.heuristic);
                    for seat in &mut self.seats {
                        seat.player.change_heuristic(rules);
                        seat.duet = None;
                    }
                }
            }
            Err(mistake) => log::warn!(
                "scoring stays as it was: {}; {}",
                mistake.cause,
                mistake.remedy
            ),
        }
        let count = config.stations.len().min(MAX_STATIONS);
        self.seats.resize_with(count, || Seat::new(self.rules));
        for (seat, station) in self.seats.iter_mut().zip(&config.stations) {
            seat.latency = Micros::from_seconds(f64::from(station.latency_ms) / 1000.0);
            seat.difficulty = station.difficulty;
        }
        self.music.clone_from(&config.music);
        self.play_to(None);
    }

    /// Takes the beat of the track that the settings name, once that has been read.
    pub fn play_to(&mut self, track: Option<TrackBeat>) {
        self.has_music = match self.music.source {
            MusicSource::Band => true,
            MusicSource::Track => track.map_or(self.music.bpm.is_some(), |it| it.is_known()),
            MusicSource::None => false,
        };
        self.conductor.reconfigure(&self.music, track);
    }

    /// Strokes may come in any order. One for a station that does not exist is ignored.
    pub fn on_stroke(&mut self, stroke: &Stroke) {
        let Some(seat) = self.seats.get_mut(stroke.station.index()) else {
            return;
        };
        if stroke.performer() != seat.performer {
            // Nobody unseats a visitor.
            if seat.performer == Performer::Visitor && !seat.player.is_idle() {
                return;
            }
            seat.hand_over(self.rules, stroke.performer());
        }
        seat.is_stand_in = stroke.source.is_stand_in();
        let played = Stroke {
            time: stroke.time - seat.latency,
            ..*stroke
        };
        seat.player.on_stroke(played);
        if stroke.performer() == Performer::Visitor {
            seat.trail.add(played);
            self.leaks.on_stroke(stroke);
        }
        let partner = seat.duet.as_ref().map(|(partner, _)| *partner);
        for index in partner
            .into_iter()
            .flat_map(|it| [it, stroke.station.index()])
        {
            let duet = self
                .seats
                .get_mut(index)
                .and_then(|seat| seat.duet.as_mut());
            duet.into_iter()
                .for_each(|(_, both)| both.on_stroke(played));
        }
    }

    /// Forgets what the crowd or the demo has played.
    pub fn dismiss_stand_ins(&mut self) {
        for seat in self.seats.iter_mut().filter(|seat| seat.is_stand_in) {
            seat.hand_over(self.rules, Performer::Visitor);
        }
    }

    /// Forgets what anybody has played.
    pub fn dismiss_all(&mut self) {
        (self.seats.iter_mut()).for_each(|seat| seat.hand_over(self.rules, Performer::Visitor));
    }

    /// The verdict on the strokes up to `now`. Call it about ten times a second.
    pub fn rate(&mut self, now: Micros) -> Ratings {
        let elapsed_s = (now - self.rated_at).seconds().max(0.0) as f32;
        (self.rated_at, self.round) = (now, (self.round + 1) % SLOW_ROUNDS);
        let music = Some(self.conductor.beat()).filter(|beat| self.has_music && !beat.is_waiting());
        self.leaks.settle(now);
        self.pair_off(now);
        let mut stations = [Rating::default(); MAX_STATIONS];
        let mut visitors = Vec::new();
        for (index, seat) in self.seats.iter_mut().enumerate() {
            let rules = self.rules.at(seat.difficulty);
            let alone = seat.player.rate(now, music, rules);
            seat.fitness.note(alone.0, &alone.1, elapsed_s);
            let in_turns = seat
                .duet
                .as_mut()
                .map(|(_, both)| both.rate(now, music, rules));
            let in_turns = in_turns.map(|(merit, playing)| (merit.powf(TURNS_POWER), playing));
            // A partner can only add to what her own playing earns.
            let (merit, playing) = in_turns.filter(|it| it.0 >= alone.0).unwrap_or(alone);
            let is_visitor = seat.performer == Performer::Visitor;
            let is_leak = is_visitor
                && !playing.onsets.is_empty()
                && self.leaks.suspects(StationId::from_index(index));
            stations[index].merit = if is_leak { 0.0 } else { merit };
            stations[index].lenience = rules.lenience(stations[index].merit);
            stations[index].is_leak = is_leak;
            seat.tracker
                .listen(now, if is_visitor { &playing.onsets } else { &[] });
            if playing.onsets.is_empty() || is_leak {
                (seat.style, seat.pulse) = (Style::default(), None);
                continue;
            }
            seat.pulse.take_if(|_| index % SLOW_ROUNDS == self.round);
            let pulse = seat.pulse.get_or_insert_with(|| Pulse::of(&playing));
            style::listen(&mut seat.style, &playing, pulse, elapsed_s);
            stations[index].style = seat.style;
            stations[index].performer = seat.performer;
            if is_visitor {
                visitors.push(Contender {
                    index,
                    merit,
                    playing,
                    pulse,
                    tracker: &seat.tracker,
                    together: &mut seat.style.together,
                });
            }
        }
        if self.round == 0 {
            self.bonds = closest_bonds(&visitors);
        }
        for visitor in &mut visitors {
            approach(
                visitor.together,
                self.bonds[visitor.index],
                elapsed_s,
                TOGETHER_LAG_S,
            );
            stations[visitor.index].style.together = *visitor.together;
        }
        let leads: Vec<_> = (visitors.iter())
            .filter(|visitor| blur::clarity(&visitor.playing) > CLEAR)
            .map(|visitor| Lead {
                station: visitor.index,
                tracker: visitor.tracker,
            })
            .collect();
        let beat = self.conductor.conduct(now, elapsed_s, &leads);
        let is_lead: [bool; MAX_STATIONS] =
            std::array::from_fn(|station| leads.iter().any(|it| it.station == station));
        let mut own_beats = [None; MAX_STATIONS];
        for (station, seat) in self.seats.iter_mut().enumerate() {
            let lead = is_lead[station].then_some(Lead {
                station,
                tracker: &seat.tracker,
            });
            own_beats[station] = seat.own_beat.follow(now, elapsed_s, lead, &self.conductor);
        }
        Ratings {
            time: now,
            stations,
            beat,
            own_beats,
        }
    }

    /// Joins those who have begun to take turns, and parts those who have stopped.
    fn pair_off(&mut self, now: Micros) {
        let phrases: Vec<_> = self
            .seats
            .iter_mut()
            .map(|seat| seat.trail.phrases(now))
            .collect();
        let answers =
            |one: usize, other: usize| turns::has_answered(&phrases[one], &phrases[other], now);
        let take_turns = |one: usize, other: usize| {
            other < phrases.len() && (answers(one, other) || answers(other, one))
        };
        for (index, seat) in self.seats.iter_mut().enumerate() {
            seat.duet
                .take_if(|(partner, _)| !take_turns(index, *partner));
        }
        for pair in (0..phrases.len()).flat_map(|one| (0..one).map(move |other| [one, other])) {
            if let Ok([one, other]) = self.seats.get_disjoint_mut(pair)
                && [&one, &other]
                    .iter()
                    .all(|it| it.duet.is_none() && it.fitness.is_enough())
                && take_turns(pair[0], pair[1])
            {
                one.join(pair[1], &other.trail, self.rules);
                other.join(pair[0], &one.trail, self.rules);
            }
        }
    }
}

/// For each station, how well its visitor is locked in with their best partner.
fn closest_bonds(visitors: &[Contender<'_>]) -> [f32; MAX_STATIONS] {
    let mut bonds = [0.0f32; MAX_STATIONS];
    for (a, one) in visitors.iter().enumerate() {
        for other in &visitors[..a] {
            let fit = one.fitness().min(other.fitness());
            let bond = fit * together::locked_in(&one.playing, &other.playing);
            for index in [one.index, other.index] {
                bonds[index] = bonds[index].max(bond);
            }
        }
    }
    bonds
}
