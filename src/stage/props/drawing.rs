//! Which joinery draws each sort of piece.

use super::joinery::Joinery;
use super::pieces::{Piece, Sort};
use crate::stage::paint::Brush;
use crate::stage::view::DrawContext;

impl Piece {
    pub fn draw(&self, brush: &mut Brush, context: &DrawContext) {
        let metre = context.camera.px_per_m(self.at.extend(0.0));
        let mut joinery = Joinery {
            piece: self,
            brush,
            context,
            metre,
        };
        match self.sort {
            Sort::Seat(place) => joinery.seat(place),
            Sort::Backrest(place) => joinery.backrest(place),
            Sort::Kiosk => joinery.kiosk(),
            Sort::Lamp => joinery.lamp(),
            Sort::Stone => joinery.stone(),
            Sort::Shrub => joinery.shrub(),
        }
    }
}
