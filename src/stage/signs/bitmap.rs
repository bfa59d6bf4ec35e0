//! A small image in memory: words that have been set, or a logo.

use glam::UVec2;

pub struct Bitmap {
    pub size: UVec2,
    /// Top row first. Colours are multiplied by their alpha, so that scaling leaves no fringe.
    pub pixels: Vec<[u8; 4]>,
}

impl Bitmap {
    pub(super) fn ink([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
        [red, green, blue, u8::MAX].map(|it| (u16::from(it) * u16::from(alpha) / 255) as u8)
    }

    pub(super) fn at(&self, place: UVec2) -> [u8; 4] {
        self.pixels[(place.y * self.size.x + place.x) as usize]
    }

    /// Without its clear margins.
    pub(super) fn trimmed(self) -> Self {
        const CLEAR: u8 = 4;
        let places = |size: UVec2| {
            (0..size.element_product()).map(move |it| UVec2::new(it % size.x, it / size.x))
        };
        let inked = places(self.size).filter(|it| self.at(*it)[3] > CLEAR);
        let bounds = inked
            .map(|it| (it, it))
            .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let Some((least, most)) = bounds else {
            return self;
        };
        let size = most + 1 - least;
        Self {
            size,
            pixels: places(size).map(|it| self.at(least + it)).collect(),
        }
    }

    pub(super) fn halved(&self) -> Self {
        let size = (self.size + 1) / 2;
        let mean = |index: u32| {
            let corner = UVec2::new(index % size.x, index / size.x) * 2;
            let four = [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE]
                .map(|step| self.at((corner + step).min(self.size - 1)));
            [0, 1, 2, 3].map(|channel| {
                (four.iter().map(|it| u16::from(it[channel])).sum::<u16>() / 4) as u8
            })
        };
        Self {
            size,
            pixels: (0..size.element_product()).map(mean).collect(),
        }
    }
}
