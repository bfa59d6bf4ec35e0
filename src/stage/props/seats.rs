//! A bench, one place at a time.

use glam::vec3;

use super::joinery::{Joinery, TIMBER};
use super::pieces::SEAT_HEIGHT_M;
use crate::stage::paint::{CRISP_PX, Ink, Knot};

impl Joinery<'_> {
    /// Where the bench's frames stand, if this place is at an end.
    fn frames(&self, place: [f32; 2]) -> impl Iterator<Item = f32> + use<> {
        let apart = self.piece.size.y - 0.16;
        place
            .into_iter()
            .filter(|share| share.fract() == 0.0)
            .map(move |share| (share - 0.5) * apart)
    }

    /// Its ends are square, to meet the next place's.
    fn slat(&mut self, place: [f32; 2], [x, z]: [f32; 2], radius_m: f32, inks: [Ink; 2]) {
        let knots = place.map(|share| Knot {
            at: self.place(vec3(x, (share - 0.5) * self.piece.size.y, z)),
            radius: radius_m * self.metre,
            ink: inks[0].lerp(inks[1], share),
        });
        self.brush.ribbon(2, CRISP_PX, |end| knots[end]);
    }

    pub fn seat(&mut self, place: [f32; 2]) {
        let iron = [self.iron(); 2];
        for y in self.frames(place) {
            for x in [-0.22, 0.2] {
                self.rod(
                    [vec3(x * 1.15, y, 0.0), vec3(x, y, SEAT_HEIGHT_M - 0.04)],
                    0.028,
                    iron,
                );
            }
            self.rod([vec3(-0.26, y, 0.66), vec3(0.2, y, 0.64)], 0.022, iron);
            self.rod(
                [vec3(0.2, y, 0.64), vec3(0.2, y, SEAT_HEIGHT_M)],
                0.02,
                iron,
            );
        }
        let timber = [0.5, 0.95].map(|lamplight| self.lit(TIMBER, lamplight));
        for (below, radius_m, inks) in [(0.06, 0.045, iron), (0.03, 0.036, timber)] {
            for x in [-0.16, -0.04, 0.08, 0.2] {
                self.slat(place, [x, SEAT_HEIGHT_M - below], radius_m, inks);
            }
        }
    }

    pub fn backrest(&mut self, place: [f32; 2]) {
        for y in self.frames(place) {
            self.rod(
                [vec3(-0.22, y, SEAT_HEIGHT_M - 0.05), vec3(-0.31, y, 0.93)],
                0.026,
                [self.iron(); 2],
            );
        }
        for slat in [[-0.24, 0.6], [-0.27, 0.74], [-0.3, 0.88]] {
            self.slat(
                place,
                slat,
                0.046,
                [0.3, 0.75].map(|lamplight| self.lit(TIMBER, lamplight)),
            );
        }
    }
}
