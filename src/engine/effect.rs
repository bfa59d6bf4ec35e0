//! Everything that an engine can ask of its host.

use std::sync::Arc;

use super::command::Edit;
use super::event::Event;
use super::now::Now;
use super::roost_day::SavedRoost;
use super::staff_overrides::StaffOverrides;
use crate::config::Config;
use crate::model::{Act, CircleGame, Cue, Micros, StationId, Stroke, StuckRun};
use crate::scoring::Judge;

#[expect(
    clippy::large_enum_variant,
    reason = "most effects are cues, and a box would allocate for each"
)]
pub enum Effect {
    /// Tell the band.
    Cue(Cue),
    /// Sound a stroke that nobody played, such as a click.
    Sound(Stroke),
    /// Tell the judge, whose ratings come back through `Engine::on_ratings`.
    Judge(JudgeInput),
    Trace(Micros, Event),
    Osc(OscMessage),
    Record(Record),
    /// Take strokes only while the show is open, and be heard only while it is also not muted.
    Gate {
        is_open: bool,
        is_muted: bool,
    },
    /// Put this config in force in everything outside the engine.
    Reconfigure(Arc<Config>),
    /// Write this change into the config file, and answer with `Command::Saved`.
    SaveConfig(Edit),
    /// Keep these for the next start.
    SaveOverrides(StaffOverrides),
    SaveRoost(SavedRoost),
    SaveSeason(&'static str),
    Calibrate(StationId),
}

pub enum JudgeInput {
    Stroke(Stroke),
    StandInsDismissed,
    Restart,
}

impl JudgeInput {
    pub fn give_to(&self, judge: &mut Judge) {
        match self {
            Self::Stroke(stroke) => judge.on_stroke(stroke),
            Self::StandInsDismissed => judge.dismiss_stand_ins(),
            Self::Restart => judge.dismiss_all(),
        }
    }
}

/// What lighting desks are told.
pub enum OscMessage {
    Stroke(Stroke),
    /// Each station's merit.
    Ratings(Vec<f32>),
    Blossom(f32),
    /// Whether it begins or ends.
    Finale(bool),
    Act(Act),
    /// The station, and the bird's grade.
    Hatch(StationId, u8),
    /// At its end, whether it was won.
    Game(CircleGame, Option<bool>),
    Beat {
        count: i64,
        bpm: f64,
    },
    Health {
        is_open: bool,
        faults: usize,
    },
}

/// What goes into the recording and the statistics.
pub enum Record {
    /// Every real stroke is recorded, but those of a file or a technician are not counted.
    Stroke {
        stroke: Stroke,
        is_counted: bool,
    },
    /// Takes a stuck sensor's strokes out of the figures again.
    Stuck(StuckRun),
    Echo(StationId),
    Finale(StationId),
    Hatching(StationId),
    /// A circle game is counted once, at one of its drums.
    Game(StationId),
    StaffFinale,
    StaffGame,
    /// Once a second: whether visitors could come, and whether all worked for them.
    Tick {
        now: Now,
        is_open: bool,
        is_well: bool,
    },
}
