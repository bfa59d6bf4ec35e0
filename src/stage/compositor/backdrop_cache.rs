//! The kept images of sky and ground: one of the present season, and one in which the next is made ready.

use std::ops::Range;

use super::sweep::Sweep;
use crate::model::{Micros, SeasonId, Seasons};
use crate::stage::gpu::Canvas;

struct KeptBackdrop {
    canvas: Canvas,
    season: Option<SeasonId>,
    sweep: Sweep,
    /// How many rows from the top show that season.
    painted_rows: u32,
    /// In a film, the moment that all of it shows.
    film_time: Option<Micros>,
}

/// The present season's comes first.
pub struct BackdropCache([KeptBackdrop; 2]);

/// Rows that are to be painted.
pub struct DueRows<'a> {
    pub canvas: &'a Canvas,
    pub season: SeasonId,
    pub rows: Range<u32>,
}

impl BackdropCache {
    pub fn new(canvases: [Canvas; 2]) -> Self {
        Self(canvases.map(|canvas| KeptBackdrop {
            canvas,
            season: None,
            sweep: Sweep::default(),
            painted_rows: 0,
            film_time: None,
        }))
    }

    /// The present season's, and the coming one's.
    pub fn canvases(&self) -> [&Canvas; 2] {
        self.0.each_ref().map(|kept| &kept.canvas)
    }

    /// What a frame has to paint so that each image is renewed once in a `lap`. The coming season's is
    /// painted in place of the present one's, and within its `notice`, so no frame does much more than another.
    pub fn due(
        &mut self,
        seasons: Seasons,
        time: Micros,
        lap: Micros,
        notice: Micros,
    ) -> impl Iterator<Item = DueRows<'_>> {
        self.assign(seasons, time);
        let [present, coming] = &mut self.0;
        let height = present.canvas.size.y;
        let is_preparing = seasons.coming != seasons.present && coming.painted_rows < height;
        let [own, next] = match (present.painted_rows < height, is_preparing) {
            (false, false) => [present.sweep.due(time, height, lap), 0..0],
            (false, true) if seasons.turned == 0.0 => {
                [0..0, coming.sweep.due(time, height, lap.min(notice))]
            }
            _ => [
                present.painted_rows..height,
                if seasons.turned > 0.0 {
                    coming.painted_rows..height
                } else {
                    0..0
                },
            ],
        };
        self.hand_out([own, next])
    }

    /// What a frame has to paint so that all that can be seen shows the moment `time`.
    pub fn due_for_film(
        &mut self,
        seasons: Seasons,
        time: Micros,
    ) -> impl Iterator<Item = DueRows<'_>> {
        self.assign(seasons, time);
        let rows = [0, 1].map(|index| {
            let kept = &mut self.0[index];
            let is_due =
                (index == 0 || seasons.turned > 0.0) && kept.film_time.replace(time) != Some(time);
            0..kept.canvas.size.y * u32::from(is_due)
        });
        self.hand_out(rows)
    }

    fn assign(&mut self, seasons: Seasons, time: Micros) {
        if self.0[0].season != Some(seasons.present) {
            self.0.swap(0, 1);
        }
        let wanted = [
            Some(seasons.present),
            Some(seasons.coming).filter(|it| *it != seasons.present),
        ];
        for (kept, season) in self
            .0
            .iter_mut()
            .zip(wanted)
            .filter(|(kept, season)| kept.season != *season)
        {
            (kept.season, kept.sweep, kept.painted_rows, kept.film_time) =
                (season, Sweep::from_the_top(time), 0, None);
        }
    }

    fn hand_out(&mut self, rows: [Range<u32>; 2]) -> impl Iterator<Item = DueRows<'_>> {
        let due = self
            .0
            .iter_mut()
            .zip(rows)
            .filter(|(_, rows)| !rows.is_empty());
        due.filter_map(|(kept, rows)| {
            kept.painted_rows = kept.painted_rows.max(rows.end);
            Some(DueRows {
                canvas: &kept.canvas,
                season: kept.season?,
                rows,
            })
        })
    }
}
