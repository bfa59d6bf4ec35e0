//! Everything in the picture, and the order in which it is painted: from far to near, with no
//! depth buffer.
//!
//! What changes slowly is kept, and renewed a few rows a frame. The cloth holds the backdrop. The
//! plate holds the cloth and, without wind, all else that then stands still. A frame is a copy of
//! the plate with what moves on top, veiled where it belongs behind a part of the plate.

use std::ops::Range;

use glam::{Vec3, Vec4};

use super::backdrop::Backdrop;
use super::birds::{Birds, Side};
use super::brush::Brush;
use super::drums::{Drum, HEAD_HEIGHT_M};
use super::easel::{Cover, Easel};
use super::emblem::Emblem;
use super::frame::Frame;
use super::gpu::{Copier, Target};
use super::lettering::Lettering;
use super::light::Light;
use super::mute_sign;
use super::painter::Painter;
use super::people::Figure;
use super::props::Furniture;
use super::raster::Raster;
use super::shot::Shot;
use super::tree::Tree;
use super::{Exposure, Scene, air, foreground};
use crate::config::{Config, View};
use crate::model::{Fault, Micros};

/// A film paints the backdrop anew this often.
const FILM_CLOTH_EVERY: Micros = Micros::from_millis(500);
/// What good playing leaves of the light on the kiosk and the bystanders.
const STEPPED_BACK: Vec3 = Vec3::new(0.56, 0.54, 0.68);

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
    pub drums: Vec<Drum>,
    painter: Painter,
    copier: Copier,
    brush: Brush,
    figures: Vec<Figure>,
    standing: Vec<(f32, Standing)>,
}

impl Scenery {
    pub fn new(config: &Config) -> Result<Self, Fault> {
        let furniture = Furniture::new(config);
        let drums = config.stations.iter().enumerate().map(|(index, station)| {
            Drum::new(index, station.at, Emblem::of(config.drum_ids(), index))
        });
        Ok(Self {
            birds: Birds::new(config)?,
            lettering: Lettering::new(&config.picture)?,
            backdrop: Backdrop::new(config, &furniture)?,
            tree: Tree::new(config)?,
            furniture,
            drums: drums.collect(),
            painter: Painter::new()?,
            copier: Copier::new()?,
            brush: Brush::default(),
            figures: Vec::new(),
            standing: Vec::new(),
        })
    }

    /// An easel for the size and the wind of `shot`.
    pub fn easel(&mut self, shot: &Shot) -> Result<Easel, Fault> {
        let sheets = self
            .tree
            .sheets(&mut self.painter, &shot.camera, shot.detail.wind)?;
        let mut easel = Easel::new(shot.camera, sheets, shot.detail.wind)?;
        easel.raster = easel.mask.as_ref().and_then(Raster::new);
        Ok(easel)
    }

    /// The mask changes only as the crown takes flight, and as it comes back.
    fn paint_mask(&mut self, easel: &mut Easel, shot: &Shot) {
        let is_bare = shot.bareness() >= 0.5;
        let is_outdated = easel.masks_bare_tree.replace(is_bare) != Some(is_bare);
        let Some(mask) = easel.mask.as_ref().filter(|_| is_outdated) else {
            return;
        };
        let target = mask.target();
        target.paint(|| {
            target.clear(Vec4::ZERO);
            let colours = [Cover::Tree, Cover::NearLeaves].map(Cover::colour);
            self.tree
                .draw_silhouette(&mut easel.sheets, colours, shot, &target);
            let colours = [Cover::NearLeaves, Cover::Surround].map(Cover::colour);
            foreground::draw_in(&mut self.brush, shot, colours);
            self.painter.flush(&mut self.brush, &target);
        });
        if let Some(raster) = &mut easel.raster {
            raster.take_mask(mask);
        }
    }

    /// Renews the rows of cloth and plate that are due.
    pub fn renew(&mut self, easel: &mut Easel, shot: &Shot) {
        let (time, height) = (shot.time, easel.plate.size.y);
        let rows = easel.cloth_sweep.due(time, height, shot.detail.cloth_lap);
        self.paint_cloth(easel, shot, rows);
        let rows = easel.plate_sweep.due(time, height, shot.detail.plate_lap);
        self.paint_plate(easel, shot, rows);
    }

    /// Renews all, so that the frame owes nothing to those before it.
    pub fn renew_for_film(&mut self, easel: &mut Easel, shot: &Shot) {
        let time = shot.time - Micros(shot.time.0.rem_euclid(FILM_CLOTH_EVERY.0));
        let (light, rows) = (Light::at(time), 0..easel.plate.size.y);
        if easel.cloth_time.replace(time) != Some(time) {
            self.paint_cloth(
                easel,
                &Shot {
                    time,
                    light,
                    ..*shot
                },
                rows.clone(),
            );
        }
        self.paint_plate(easel, shot, rows);
    }

    fn paint_cloth(&mut self, easel: &Easel, shot: &Shot, rows: Range<u32>) {
        if rows.is_empty() {
            return;
        }
        let target = easel.cloth.target().within(rows);
        target.paint(|| {
            // Shadows come first, so that where they overlap they do not grow darker.
            target.clear(Vec4::ZERO);
            for piece in &self.furniture.pieces {
                piece.draw_shadow(&mut self.brush, shot);
            }
            self.painter.flush(&mut self.brush, &target);
            self.backdrop.draw(shot, &target);
        });
    }

    fn paint_plate(&mut self, easel: &mut Easel, shot: &Shot, rows: Range<u32>) {
        self.paint_mask(easel, shot);
        if rows.is_empty() {
            return;
        }
        let target = easel.plate.target().within(rows);
        target.paint(|| {
            self.backdrop.hang(&easel.cloth, shot, &target);
            for drum in &self.drums {
                drum.draw_pool(&mut self.brush, shot);
            }
            if !shot.detail.wind {
                air::draw_stars(&mut self.brush, shot, self.furniture.terrace_edge_m());
                self.furniture.draw_terrace(&mut self.brush, shot);
                self.painter.flush(&mut self.brush, &target);
                self.tree.draw_wood(&mut easel.sheets, shot, &target);
                self.tree.draw_near_leaves(&mut easel.sheets, shot, &target);
                self.tree.draw_lanterns(&mut self.brush, shot);
                foreground::draw(&mut self.brush, shot);
            }
            self.painter.flush(&mut self.brush, &target);
        });
        if let Some(raster) = &mut easel.raster {
            raster.follow(&easel.plate, target.rows());
        }
    }

    /// Paints a frame, on a target of the easel's size. A `bordered` one fades to black in its
    /// outermost pixels, which smooths the slanted edges of a keystone.
    pub fn paint(
        &mut self,
        easel: &mut Easel,
        (scene, exposure): (&Scene, &Exposure),
        shot: &Shot,
        target: &Target,
        bordered: bool,
    ) {
        let blend = scene.blend(exposure.bodies_at);
        self.arrange(scene, blend, shot);
        let trunk = self
            .standing
            .partition_point(|(nearness, _)| *nearness < 0.0);
        let (behind, among_leaves) = (Some(Cover::Tree), Some(Cover::NearLeaves));
        let before = (shot.camera.view == View::Table).then_some(Cover::Surround);
        let Self {
            birds,
            tree,
            furniture,
            drums,
            figures,
            standing,
            brush,
            ..
        } = self;
        let spotlight = scene
            .guides
            .iter()
            .map(|it| it.spotlight)
            .fold(0.0, f32::max);
        let stepped_back = |share: f32| Vec3::ONE.lerp(STEPPED_BACK, share);
        let hush = shot.impressions.hush.max(spotlight);
        let dusk = stepped_back(hush * (1.0 - shot.impressions.wonder));
        let night = stepped_back(hush + 0.4 * shot.impressions.nightfall);
        let stand = |brush: &mut Brush, things: &[(f32, Standing)]| {
            for (_, thing) in things {
                match *thing {
                    Standing::Piece(index) => {
                        brush.shaded(night, |brush| furniture.pieces[index].draw(brush, shot))
                    }
                    Standing::Drum(index) => {
                        drums[index].draw(brush, shot, scene.guides.get(index))
                    }
                    Standing::Person(index) => {
                        brush.shaded(dusk, |brush| figures[index].draw(brush, shot, furniture))
                    }
                }
            }
        };
        let mut frame = Frame {
            easel,
            painter: &mut self.painter,
            target: *target,
        };
        target.paint(|| {
            frame.lay_plate(&self.copier);
            figures
                .iter()
                .for_each(|figure| figure.draw_shadow(brush, shot));
            frame.shade(brush, behind);

            air::draw_glints(brush, shot, furniture.terrace_edge_m());
            if shot.detail.wind {
                air::draw_stars(brush, shot, furniture.terrace_edge_m());
                furniture.draw_terrace(brush, shot);
            }
            furniture.draw_candles(brush, shot);
            tree.draw_ground(brush, shot);
            drums.iter().for_each(|drum| drum.draw_ground(brush, shot));
            stand(brush, &standing[..trunk]);
            birds.pose(Side::Behind, &scene.birds, blend, shot, brush);
            frame.flush(brush, behind);
            frame.draw_birds(birds, shot, behind);

            if shot.detail.wind {
                tree.draw_wood(&mut frame.easel.sheets, shot, target);
            }
            tree.draw_sap(brush, shot);
            frame.flush(brush, among_leaves);
            if shot.detail.wind {
                tree.draw_near_leaves(&mut frame.easel.sheets, shot, target);
                tree.draw_lanterns(brush, shot);
            }
            tree.draw_lights(brush, shot);

            stand(brush, &standing[trunk..]);
            birds.pose(Side::Before, &scene.birds, blend, shot, brush);
            frame.flush(brush, before);
            frame.draw_birds(birds, shot, before);
            for (drum, guide) in drums.iter().zip(&scene.guides) {
                drum.draw_guide(brush, shot, guide);
            }
            air::draw_near(brush, shot, tree);
            if shot.detail.wind {
                foreground::draw(brush, shot);
            }
            if bordered {
                foreground::draw_border(brush, shot);
            }
            if exposure.is_muted {
                mute_sign::draw(brush, shot);
            }
            frame.flush(brush, before);
            frame.finish();

            if exposure.show_keys {
                self.lettering.draw_keys(shot, drums, target);
            }
            self.lettering.draw_logo(shot, drums, target);
            self.lettering.draw_caption(shot, target);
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
        self.birds.ready(&scene.birds, &scene.dances, shot);
    }
}
