//! Everything in the picture, and the order in which it is painted: from far to near, with no depth buffer.

use glam::{UVec2, Vec2, Vec3};

use super::backdrop::{Backdrop, Cloth};
use super::birds::{Birds, Side};
use super::brush::{Brush, Painter, solid};
use super::camera::Camera;
use super::drums::{Drum, HEAD_HEIGHT_M};
use super::gpu::Canvas;
use super::lens::Bloom;
use super::lettering::Lettering;
use super::people::Figure;
use super::props::Furniture;
use super::quality::Detail;
use super::shot::Shot;
use super::tree::{Sheets, Tree};
use super::{Exposure, Scene, air};
use crate::config::{Config, Quality};
use crate::model::Fault;

/// All that is kept for one size and quality of picture.
pub struct Easel {
    pub made_for: (UVec2, Quality),
    pub camera: Camera,
    pub picture: Canvas,
    pub bloom: Option<Bloom>,
    cloth: Cloth,
    sheets: Sheets,
}

/// Something that stands on the floor, by its place in its own list.
#[derive(Clone, Copy)]
enum Standing {
    Piece(usize),
    Drum(usize),
    Person(usize),
}

pub struct Scenery {
    birds: Birds,
    pub lettering: Lettering,
    backdrop: Backdrop,
    tree: Tree,
    furniture: Furniture,
    drums: Vec<Drum>,
    painter: Painter,
    brush: Brush,
    figures: Vec<Figure>,
    standing: Vec<(f32, Standing)>,
}

impl Scenery {
    pub fn new(config: &Config) -> Result<Self, Fault> {
        let furniture = Furniture::new(config);
        let drums = config
            .stations
            .iter()
            .enumerate()
            .map(|(index, station)| Drum::new(index, station.at));
        Ok(Self {
            birds: Birds::new(config)?,
            lettering: Lettering::new(config)?,
            backdrop: Backdrop::new(config, &furniture)?,
            tree: Tree::new(config)?,
            furniture,
            drums: drums.collect(),
            painter: Painter::new()?,
            brush: Brush::default(),
            figures: Vec::new(),
            standing: Vec::new(),
        })
    }

    pub fn easel(&mut self, camera: Camera, made_for: (UVec2, Quality)) -> Easel {
        let (size, detail) = (camera.size.as_uvec2(), Detail::of(made_for.1));
        Easel {
            made_for,
            camera,
            picture: Canvas::new(size),
            bloom: detail.bloom.then(|| Bloom::new(size)),
            cloth: Cloth::new(&camera),
            sheets: self.tree.sheets(&mut self.painter, &camera, &detail),
        }
    }

    /// Paints the easel's picture. A `bordered` one fades to black in its outermost pixels, which
    /// smooths the slanted edges of a keystone.
    pub fn paint(
        &mut self,
        easel: &mut Easel,
        scene: &Scene,
        exposure: &Exposure,
        shot: &Shot,
        bordered: bool,
    ) {
        let blend = scene.blend(exposure.bodies_at);
        self.arrange(scene, blend, shot);
        self.backdrop.renew(
            &mut easel.cloth,
            &shot.camera,
            shot.time,
            shot.detail.backdrop_every,
        );
        let size = shot.camera.size;
        let trunk = self
            .standing
            .partition_point(|(nearness, _)| *nearness < 0.0);
        easel.picture.paint(|| {
            // Shadows come first, so that where they overlap they do not grow darker.
            self.furniture
                .pieces
                .iter()
                .for_each(|piece| piece.draw_shadow(&mut self.brush, shot));
            self.figures
                .iter()
                .for_each(|figure| figure.draw_shadow(&mut self.brush, shot));
            self.painter.flush(&mut self.brush, size);
            self.backdrop.draw(&easel.cloth, shot.impressions.hush);

            air::draw_sky(&mut self.brush, shot, self.furniture.terrace_edge_m());
            self.furniture.draw_far(&mut self.brush, shot);
            self.tree.draw_ground(&mut self.brush, shot);
            self.drums
                .iter()
                .for_each(|drum| drum.draw_ground(&mut self.brush, shot));
            self.paint_standing(0..trunk, shot);
            self.birds.draw(
                Side::Behind,
                &scene.birds,
                blend,
                shot,
                &mut self.painter,
                &mut self.brush,
            );
            self.tree
                .draw(&mut easel.sheets, &mut self.painter, &mut self.brush, shot);
            self.paint_standing(trunk..self.standing.len(), shot);
            self.birds.draw(
                Side::Before,
                &scene.birds,
                blend,
                shot,
                &mut self.painter,
                &mut self.brush,
            );
            air::draw_near(&mut self.brush, shot, &self.tree);
            if bordered {
                let corners = [Vec2::ZERO, size * Vec2::X, size, size * Vec2::Y, Vec2::ZERO];
                corners.windows(2).for_each(|side| {
                    self.brush
                        .soft_limb([side[0], side[1]], [1.5; 2], [solid(Vec3::ZERO); 2], 2.5)
                });
            }
            self.painter.flush(&mut self.brush, size);
            if exposure.show_keys {
                self.lettering.draw_keys(shot, &self.drums);
            }
            self.lettering.draw_caption(shot, exposure.show_keys);
        });
    }

    /// Poses the people who can be seen, and puts everything in order of depth.
    fn arrange(&mut self, scene: &Scene, blend: f32, shot: &Shot) {
        /// A person's shadow or lantern can be this far from their feet.
        const PERSON_REACH_M: f32 = 3.0;
        let camera = &shot.camera;
        let jointed = scene.people.len() <= shot.detail.fine_people;
        let seen = scene
            .people
            .iter()
            .filter(|person| camera.sees(person.position.extend(0.0), PERSON_REACH_M));
        self.figures.clear();
        self.figures
            .extend(seen.map(|person| Figure::new(person, blend, shot, jointed)));

        let pieces = self
            .furniture
            .pieces
            .iter()
            .enumerate()
            .map(|(index, piece)| (piece.anchor(), Standing::Piece(index)));
        let drums = self
            .drums
            .iter()
            .enumerate()
            .map(|(index, drum)| (drum.at.extend(HEAD_HEIGHT_M), Standing::Drum(index)));
        let people = self
            .figures
            .iter()
            .enumerate()
            .map(|(index, figure)| (figure.at.extend(1.0), Standing::Person(index)));
        let in_sight = pieces
            .chain(drums)
            .chain(people)
            .filter(|(at, _)| camera.sees(*at, 30.0));
        self.standing.clear();
        self.standing
            .extend(in_sight.map(|(at, thing)| (camera.nearness(at), thing)));
        self.standing.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.birds.sort(&scene.birds, camera);
    }

    fn paint_standing(&mut self, range: std::ops::Range<usize>, shot: &Shot) {
        for (_, thing) in &self.standing[range] {
            match *thing {
                Standing::Piece(index) => self.furniture.pieces[index].draw(&mut self.brush, shot),
                Standing::Drum(index) => self.drums[index].draw(&mut self.brush, shot),
                Standing::Person(index) => {
                    self.figures[index].draw(&mut self.brush, shot, &self.furniture)
                }
            }
        }
    }
}
