//! What a visitor is told of her playing, once her visit is over.

use serde::Serialize;

use crate::model::{Act, Beat, Micros, RecordingTrack, StationId, Stroke, median};
use crate::visit::{News, OwnBird, deviation_s};
use crate::world::World;

/// Fewer strokes are a try, and earn no card.
const LEAST_STROKES: usize = 8;
/// Hours of the busiest playing. Later strokes are left out of the recording.
const MOST_STROKES: usize = 200_000;
/// A stroke this near a beat, in beats, is meant for it. The sixteenths beside it are twice as far.
const ON_THE_BEAT: f64 = 0.125;
/// With less merit she keeps no beat, and any figure would be one of chance.
const KEEPING_A_BEAT: f32 = 0.3;
/// The film of a recording opens on the quiet plaza for this long.
const LEAD_IN: Micros = Micros::from_millis(2000);

#[derive(Debug, Serialize)]
pub struct Card {
    /// That of her finest bird, if one hatched.
    pub grade: Option<u8>,
    /// Unless she kept no beat for long enough.
    pub timing: Option<Timing>,
}

#[derive(Debug, Serialize)]
pub struct Timing {
    pub bpm: f32,
    /// How far a stroke usually falls from its place.
    pub steadiness_ms: f32,
    /// How long after the band's beat she usually plays, if she played on it. Early is negative.
    pub late_ms: Option<f32>,
}

/// The visit so far. Of several players at one computer, the figures are those of the busiest drum.
#[derive(Default)]
pub struct VisitLog {
    strokes: Vec<Stroke>,
    /// The strokes that were played while she kept a beat, with that beat, and whether it was the band's.
    in_time: Vec<(Stroke, Beat, bool)>,
    pub bird: Option<OwnBird>,
}

impl VisitLog {
    pub fn on_stroke(&mut self, stroke: Stroke, world: &World) {
        if self.strokes.len() < MOST_STROKES {
            self.strokes.push(stroke);
            let index = stroke.station.index();
            let (rating, beat) = (world.ratings.stations[index], world.ratings.beats()[index]);
            if !beat.is_waiting() && rating.merit - rating.lenience >= KEEPING_A_BEAT {
                self.in_time
                    .push((stroke, beat, world.ratings.own_beats[index].is_none()));
            }
        }
    }

    /// Follows a step of the world, and gives up the log when its visit is over.
    pub fn follow(&mut self, world: &World) -> Option<Self> {
        self.strokes.first()?;
        for news in world.visit.news() {
            if let News::Hatch { bird, .. } = news
                && self.bird.is_none_or(|finest| bird.grade >= finest.grade)
            {
                self.bird = Some(*bird);
            }
        }
        let is_watching = world
            .visit
            .staging()
            .act()
            .is_some_and(Act::holds_the_stage);
        let is_over = !is_watching && !world.visit.has_visitor();
        is_over.then(|| self.end())?
    }

    /// Begins afresh, and gives up the log if it is worth a card.
    pub fn end(&mut self) -> Option<Self> {
        Some(std::mem::take(self)).filter(|log| log.strokes.len() >= LEAST_STROKES)
    }

    pub fn card(&self, world: &World) -> Card {
        let stations = (0..world.station_count).map(StationId::from_index);
        let at = |station: StationId| {
            self.in_time
                .iter()
                .filter(move |it| it.0.station == station)
        };
        let timing = stations
            .max_by_key(|it| at(*it).count())
            .and_then(|station| {
                let late_ms = at(station)
                    .filter(|it| it.2)
                    .filter_map(|(stroke, beat, _)| {
                        let count = beat.count_at(stroke.time);
                        let off = count - count.round();
                        (off.abs() < ON_THE_BEAT).then(|| (off * 60_000.0 / beat.bpm()) as f32)
                    });
                let hers = self.strokes.iter().filter(|it| it.station == station);
                Some(Timing {
                    bpm: median(at(station).map(|(_, beat, _)| beat.bpm() as f32).collect())?,
                    steadiness_ms: 1000.0 * deviation_s(hers.map(|it| it.time).collect())?,
                    late_ms: median(late_ms.collect()),
                })
            });
        Card {
            grade: self.bird.map(|bird| bird.grade),
            timing,
        }
    }

    /// Her strokes as a recording, which `--play` takes.
    pub fn into_recording(mut self) -> Vec<u8> {
        self.strokes.sort_by_key(|stroke| stroke.time);
        RecordingTrack::starting_at(self.strokes[0].time - LEAD_IN).whole_file(&self.strokes)
    }
}
