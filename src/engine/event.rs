//! The events of the trace, which tells what happened as JSON Lines.

use serde::Serialize;

use crate::config::Season;
use crate::crowd::{CrowdEvent, VisitStep};
use crate::model::{Act, CircleGame, DeviceEvent, Drops, Micros, STEPS_PER_SECOND, Source, Stroke};
use crate::visit::{News, Roost, Script};
use crate::world::World;

const STATUS_EVERY_STEPS: i64 = STEPS_PER_SECOND / 4;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub enum Event {
    Stroke {
        station: usize,
        note: u8,
        velocity: u8,
        source: Source,
    },
    Status {
        ratings: Vec<f32>,
        circling: Vec<usize>,
        birds: usize,
        people: usize,
        queuing: usize,
        sitting: usize,
        bpm: f32,
        beat: f64,
        bar: f64,
        beats_in_bar: u8,
        blossom: f32,
        roost: usize,
        season: &'static str,
        preset: Option<String>,
    },
    Call {
        station: usize,
        times: Vec<f64>,
        copy: bool,
    },
    Answer {
        station: usize,
        #[serde(rename = "match")]
        likeness: f32,
        accepted: bool,
    },
    Hatch {
        station: usize,
        grade: u8,
        gaps: Vec<f32>,
    },
    Game {
        name: CircleGame,
        step: &'static str,
        stations: Vec<usize>,
        #[serde(skip_serializing_if = "Option::is_none")]
        won: Option<bool>,
    },
    Finale {
        step: &'static str,
    },
    Act {
        name: Act,
    },
    Device(DeviceEvent),
    Visit {
        person: u64,
        prop: String,
        step: VisitStep,
    },
    /// A stroke reached the screen, in the `frames`th frame that began after it.
    Ripple {
        station: usize,
        latency_ms: f32,
        frames: usize,
    },
    Dropped(Drops),
    Hours {
        open: bool,
    },
    /// Staff have muted the show or overruled its hours, or that has ended.
    Overruled {
        muted: bool,
        open: Option<bool>,
    },
    /// Somebody else has edited the config file; `error` says why the edit was not taken.
    Config {
        applied: bool,
        error: Option<String>,
    },
}

impl Event {
    pub fn stroke(stroke: &Stroke) -> Self {
        Self::Stroke {
            station: stroke.station.number(),
            note: stroke.note,
            velocity: stroke.velocity,
            source: stroke.source,
        }
    }

    /// What there is to tell of the step that the world has just made.
    pub fn of_step(world: &World) -> impl Iterator<Item = Self> {
        let visits = world.events().iter().filter_map(|event| match *event {
            CrowdEvent::Visit { person, prop, step } => Some(Self::Visit {
                person,
                prop: world.crowd.prop_name(prop).to_owned(),
                step,
            }),
            CrowdEvent::Stroke(_) => None,
        });
        let news = (world.visit.news().iter()).map(|news| Self::of_news(news, world.start()));
        visits
            .chain(news)
            .chain((world.steps() % STATUS_EVERY_STEPS == 0).then(|| Self::status(world)))
    }

    fn of_news(news: &News, start: Micros) -> Self {
        match news {
            News::Call {
                station,
                times,
                is_copy,
            } => Self::Call {
                station: station.number(),
                times: times.iter().map(|time| (*time - start).seconds()).collect(),
                copy: *is_copy,
            },
            News::Answer { station, echo, .. } => Self::Answer {
                station: station.number(),
                likeness: echo.likeness,
                accepted: echo.is_accepted(),
            },
            News::Hatch { station, bird } => Self::Hatch {
                station: station.number(),
                grade: bird.grade,
                gaps: bird.gaps_s().collect(),
            },
            News::GameBegins(script) => Self::game(script, "begins", None),
            News::GameEnds { script, is_won } => Self::game(script, "ends", Some(*is_won)),
            News::Act(act) => Self::Act { name: *act },
            News::FinaleBegins { .. } => Self::Finale { step: "begins" },
            News::FinaleEnds => Self::Finale { step: "ends" },
        }
    }

    fn game(script: &Script, step: &'static str, won: Option<bool>) -> Self {
        Self::Game {
            name: script.game,
            step,
            stations: script.players.iter().map(|it| it.number()).collect(),
            won,
        }
    }

    /// The event as one line of the trace.
    pub fn to_line(&self, since_start: Micros) -> String {
        #[derive(Serialize)]
        struct Line<'a> {
            t: f64,
            #[serde(flatten)]
            event: &'a Event,
        }
        let line = Line {
            t: since_start.seconds(),
            event: self,
        };
        serde_json::to_string(&line).expect("every key of an event is text")
    }

    pub fn status(world: &World) -> Self {
        let (count, beat) = (world.station_count, world.ratings.beat);
        let rounded = |value: f32| (value * 1000.0).round() / 1000.0;
        Self::Status {
            ratings: world.ratings.stations[..count]
                .iter()
                .map(|r| rounded(r.merit))
                .collect(),
            circling: world.flock.circling()[..count].to_vec(),
            birds: world.flock.len(),
            people: world.crowd.len(),
            queuing: world.crowd.queuing(),
            sitting: world.crowd.sitting(),
            bpm: rounded(beat.bpm() as f32),
            beat: (beat.count_at(world.time()) * 1000.0).round() / 1000.0,
            bar: (beat.bar_at(world.time()) * 1000.0).round() / 1000.0,
            beats_in_bar: beat.beats_in_bar(),
            blossom: rounded(world.visit.blossom(world.time())),
            roost: world.visit.roost().map_or(0, Roost::count),
            season: &Season::of(world.visit.staging().seasons.prevailing()).name,
            preset: world.preset.clone(),
        }
    }
}
