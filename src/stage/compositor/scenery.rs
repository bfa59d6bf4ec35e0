//! Everything in the picture, and the order in which it is painted: from far to near, with no
//! depth buffer.
//!
//! What changes slowly is kept, and renewed a few rows a frame. The backdrop cache holds the
//! sky and the ground. The static layer holds those and, without wind, all else that then stands
//! still. A frame is a copy of the static layer with what moves on top, masked where it belongs
//! behind a part of that layer.

use std::ops::Range;
use std::sync::Arc;

use glam::{Vec3, Vec4};

use super::backdrop_cache::DueRows;
use super::frame::Frame;
use super::render_targets::{Occluder, RenderTargets};
use crate::config::{Config, View};
use crate::model::{Fault, Micros, Seasons};
use crate::stage::birds::{Birds, Side, draw_face, ring_light};
use crate::stage::drums::{Drum, HEAD_HEIGHT_M, passing_light};
use crate::stage::gpu::{Copier, Pacer, Painter, Target};
use crate::stage::landscape::{Backdrop, air, foreground, weather};
use crate::stage::own_birds::{OwnBirds, draw_portrait};
use crate::stage::paint::{Brush, Emblems, Light};
use crate::stage::people::Figure;
use crate::stage::props::Furniture;
use crate::stage::scene::{FrameParams, Scene};
use crate::stage::signs::{Lettering, mute_sign};
use crate::stage::tree::{Surface, Tree};
use crate::stage::view::{Camera, DrawContext};
use crate::visit::OwnBird;

/// A film paints the backdrop anew this often.
const FILM_BACKDROP_EVERY: Micros = Micros::from_millis(500);
/// While the season changes, the static layer is renewed at least this often, or its sweep would show.
const TURNING_RENEWAL: Micros = Micros::from_millis(200);
/// So many rows of the backdrop, and of the static layer, take a software renderer about 2 ms.
const BACKDROP_PIECE_ROWS: u32 = 12;
const STATIC_PIECE_ROWS: u32 = 64;
/// What good playing leaves of the light on the kiosk and the bystanders.
const STEPPED_BACK: Vec3 = Vec3::new(0.56, 0.54, 0.68);

/// Something that stands on the floor, by its place in its own list.
#[derive(Clone, Copy)]
enum FloorItem {
    Piece(usize),
    Drum(usize),
    Person(usize),
}

pub struct Scenery {
    birds: Birds,
    backdrop: Backdrop,
    tree: Arc<Tree>,
    own_birds: OwnBirds,
    furniture: Furniture,
    pub drums: Vec<Drum>,
    painter: Painter,
    copier: Copier,
    brush: Brush,
    figures: Vec<Figure>,
    standing: Vec<(f32, FloorItem)>,
}

impl Scenery {
    pub fn paint_portrait(&mut self, bird: &OwnBird, emblems: &Emblems, target: &Target) {
        draw_portrait(&mut self.brush, bird, emblems, target.size.as_vec2());
        target.paint(|| self.painter.flush(&mut self.brush, target));
    }

    pub async fn new(config: &Config, pacer: &Pacer) -> Result<Self, Fault> {
        let own_config = config.clone();
        let grown = pacer.aside(move || {
            let tree = Tree::new(&own_config);
            (OwnBirds::new(&tree), tree, Furniture::new(&own_config))
        });
        let (own_birds, tree, furniture) = grown.await?;
        Ok(Self {
            own_birds,
            birds: Birds::new(config)?,
            backdrop: Backdrop::new(config, &furniture)?,
            tree: Arc::new(tree),
            furniture,
            drums: Drum::all(config),
            painter: Painter::new()?,
            copier: Copier::new()?,
            brush: Brush::default(),
            figures: Vec::new(),
            standing: Vec::new(),
        })
    }

    /// Takes up what the scene of an edit needs at once: its drums, and its species.
    pub fn adjust(&mut self, config: &Config) {
        self.drums = Drum::all(config);
        self.birds.adjust(config);
    }

    pub async fn targets(
        &mut self,
        camera: Camera,
        has_wind: bool,
        pacer: &Pacer,
    ) -> Result<RenderTargets, Fault> {
        let sheets = self
            .tree
            .sheets(&mut self.painter, camera, has_wind, pacer)
            .await?;
        RenderTargets::new(camera, sheets, has_wind, pacer).await
    }

    /// The mask changes only as the boughs become bare, and as they are covered again.
    async fn paint_mask(
        &mut self,
        targets: &mut RenderTargets,
        context: &DrawContext<'_>,
        pacer: &Pacer,
    ) {
        let is_bare = Tree::is_bare(context);
        let is_outdated = targets.masks_bare_tree.replace(is_bare) != Some(is_bare);
        let Some(mask) = targets.mask.as_ref().filter(|_| is_outdated) else {
            return;
        };
        for rows in pacer.pieces(0..mask.size.y, STATIC_PIECE_ROWS) {
            let target = mask.target().within(rows);
            target.paint(|| {
                target.clear(Vec4::ZERO);
                let colours = [Occluder::Tree, Occluder::NearLeaves].map(Occluder::colour);
                self.tree
                    .draw_silhouette(&mut targets.sheets, colours, context, &target);
                let colours = [Occluder::NearLeaves, Occluder::Surround].map(Occluder::colour);
                foreground::draw_in(&mut self.brush, context, colours);
                self.painter.flush(&mut self.brush, &target);
            });
            if let Some(raster) = &mut targets.raster {
                raster.take_mask(mask, target.rows());
            }
            pacer.pause().await;
        }
    }

    /// Renews the rows of the backdrop cache and the static layer that are due.
    pub async fn renew(
        &mut self,
        targets: &mut RenderTargets,
        context: &DrawContext<'_>,
        pacer: &Pacer,
    ) {
        let (time, height) = (context.time, targets.static_layer.size.y);
        // A finale gives long notice of the next season.
        let lap = context.detail.backdrop_renewal;
        let notice = context.finale.map_or(
            Micros::from_seconds(0.8 * f64::from(Seasons::NOTICE_S)),
            |_| lap,
        );
        for due in targets.backdrop_cache.due(context.year, time, lap, notice) {
            for rows in pacer.pieces(due.rows, BACKDROP_PIECE_ROWS) {
                self.paint_backdrop(DueRows { rows, ..due }, time, context);
                pacer.pause().await;
            }
        }
        let lap = context.detail.static_layer_renewal;
        let lap = if context.year.turned > 0.0 {
            lap.min(TURNING_RENEWAL)
        } else {
            lap
        };
        self.paint_mask(targets, context, pacer).await;
        let due = targets.static_layer_sweep.due(time, height, lap);
        for rows in pacer.pieces(due, STATIC_PIECE_ROWS) {
            self.paint_static_layer(targets, context, rows);
            pacer.pause().await;
        }
    }

    /// Renews all, so that the frame owes nothing to those before it.
    pub fn renew_for_film(&mut self, targets: &mut RenderTargets, context: &DrawContext) {
        let time = context.time - Micros(context.time.0.rem_euclid(FILM_BACKDROP_EVERY.0));
        for due in targets.backdrop_cache.due_for_film(context.year, time) {
            self.paint_backdrop(due, time, context);
        }
        Pacer::at_once(async |pacer| self.paint_mask(targets, context, pacer).await);
        self.paint_static_layer(targets, context, 0..targets.static_layer.size.y);
    }

    fn paint_backdrop(&mut self, due: DueRows, time: Micros, context: &DrawContext) {
        let year = Seasons::only(due.season);
        let context = &DrawContext {
            time,
            year,
            light: Light::at(time, year),
            ..*context
        };
        let target = due.canvas.target().within(due.rows);
        target.paint(|| {
            // Shadows come first, so that where they overlap they do not grow darker.
            target.clear(Vec4::ZERO);
            for piece in &self.furniture.pieces {
                piece.draw_shadow(&mut self.brush, context);
            }
            self.painter.flush(&mut self.brush, &target);
            self.backdrop.draw(context, &target);
        });
    }

    fn paint_static_layer(
        &mut self,
        targets: &mut RenderTargets,
        context: &DrawContext,
        rows: Range<u32>,
    ) {
        let target = targets.static_layer.target().within(rows);
        target.paint(|| {
            self.backdrop
                .draw_dimmed(targets.backdrop_cache.canvases(), context, &target);
            for drum in &self.drums {
                drum.draw_pool(&mut self.brush, context);
            }
            if !context.detail.wind {
                air::draw_stars(&mut self.brush, context, self.furniture.terrace_edge_m());
                self.furniture.draw_terrace(&mut self.brush, context);
                self.painter.flush(&mut self.brush, &target);
                self.tree
                    .draw_wood((&mut targets.sheets, Surface::Gl(&target)), context);
                self.tree
                    .draw_near_leaves((&mut targets.sheets, Surface::Gl(&target)), context);
                self.tree.draw_lanterns(&mut self.brush, context);
                foreground::draw(&mut self.brush, context);
            }
            self.painter.flush(&mut self.brush, &target);
        });
        if let Some(raster) = &mut targets.raster {
            raster.follow(&targets.static_layer, target.rows());
        }
    }

    /// Paints a frame, on a target of the size of `targets`. A `bordered` one fades to black in its
    /// outermost pixels, which smooths the slanted edges of a keystone.
    pub fn paint(
        &mut self,
        targets: &mut RenderTargets,
        (scene, params, lettering): (&Scene, &FrameParams, &Lettering),
        context: &DrawContext,
        target: &Target,
        bordered: bool,
    ) {
        let blend = scene.blend(params.bodies_at);
        self.arrange(scene, blend, context);
        let trunk = self
            .standing
            .partition_point(|(nearness, _)| *nearness < 0.0);
        let (behind, among_leaves) = (Some(Occluder::Tree), Some(Occluder::NearLeaves));
        let before = (context.camera.view == View::Table).then_some(Occluder::Surround);
        let Self {
            birds,
            tree,
            own_birds,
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
        let hush = context.effects.hush.max(spotlight);
        let dusk = stepped_back(hush * (1.0 - context.effects.wonder));
        let night = stepped_back(hush + 0.4 * context.effects.nightfall);
        let stand = |brush: &mut Brush, things: &[(f32, FloorItem)]| {
            for (_, thing) in things {
                match *thing {
                    FloorItem::Piece(index) => {
                        brush.shaded(night, |brush| furniture.pieces[index].draw(brush, context))
                    }
                    FloorItem::Drum(index) => {
                        drums[index].draw(brush, context, scene.guides.get(index))
                    }
                    FloorItem::Person(index) => {
                        // Her listeners stay in the light.
                        let shade = dusk.lerp(Vec3::ONE, figures[index].attention);
                        brush.shaded(shade, |brush| {
                            figures[index].draw(brush, context, furniture)
                        });
                    }
                }
            }
        };
        let draw_rings = |brush: &mut Brush| {
            for (station, ring) in scene.rings[..drums.len()].iter().enumerate() {
                ring_light::draw(brush, context, station, ring);
            }
        };
        let mut frame = Frame {
            targets,
            painter: &mut self.painter,
            target: *target,
        };
        target.paint(|| {
            frame.copy_static_layer(&self.copier);
            figures
                .iter()
                .for_each(|figure| figure.draw_shadow(brush, context));
            frame.shade(brush, behind);

            air::draw_glints(brush, context, furniture.terrace_edge_m());
            if context.detail.wind {
                air::draw_stars(brush, context, furniture.terrace_edge_m());
                furniture.draw_terrace(brush, context);
            }
            furniture.draw_candles(brush, context);
            weather::draw_visitor(brush, context);
            tree.draw_ground(brush, context);
            drums
                .iter()
                .for_each(|drum| drum.draw_ground(brush, context));
            stand(brush, &standing[..trunk]);
            if context.camera.view == View::Table {
                draw_rings(brush);
            }
            birds.pose(Side::Behind, &scene.birds, blend, context, brush);
            frame.flush(brush, behind);
            frame.draw_birds(birds, context, behind);

            if context.detail.wind {
                tree.draw_wood(frame.sheets(), context);
            }
            tree.draw_sap(brush, context);
            frame.flush(brush, among_leaves);
            if context.detail.wind {
                tree.draw_near_leaves(frame.sheets(), context);
                tree.draw_lanterns(brush, context);
            }
            tree.draw_lights(brush, context);
            own_birds.draw_roost(brush, context, scene, drums);

            stand(brush, &standing[trunk..]);
            if context.camera.view == View::Wall {
                draw_rings(brush);
            }
            birds.pose(Side::Before, &scene.birds, blend, context, brush);
            frame.flush(brush, before);
            frame.draw_birds(birds, context, before);
            draw_face(brush, context);
            drums.iter().for_each(|drum| drum.draw_bow(brush, context));
            for (index, (drum, egg)) in drums.iter().zip(&scene.eggs).enumerate() {
                drum.draw_egg(brush, context, egg, scene.guides.get(index));
            }
            passing_light::draw(brush, context, &scene.circle, drums);
            for (drum, guide) in drums.iter().zip(&scene.guides) {
                drum.draw_guide(brush, context, guide);
            }
            own_birds.draw_hatchlings(brush, context, scene, drums);
            weather::draw(brush, context);
            air::draw_petals(brush, context, tree);
            air::draw_gale(brush, context, tree);
            if context.detail.wind {
                foreground::draw(brush, context);
            }
            if bordered {
                foreground::draw_border(brush, context);
            }
            if params.is_muted {
                mute_sign::draw(brush, context);
            }
            frame.flush(brush, before);
            frame.finish();

            lettering.draw_drum_signs(context, drums, params.show_keys, target);
            lettering.draw_logo(context, drums, target);
            lettering.draw_caption(context, target);
        });
    }

    /// Poses the people who can be seen, and puts everything in order of depth.
    fn arrange(&mut self, scene: &Scene, blend: f32, context: &DrawContext) {
        /// A person's shadow or lantern can be this far from their feet.
        const PERSON_REACH_M: f32 = 3.0;
        let camera = &context.camera;
        let jointed = scene.people.len() <= context.detail.fine_people;
        let seen = scene
            .people
            .iter()
            .filter(|person| camera.sees(person.position.extend(0.0), PERSON_REACH_M));
        self.figures.clear();
        self.figures
            .extend(seen.map(|person| Figure::new(person, blend, &scene.circle, context, jointed)));

        let pieces = self
            .furniture
            .pieces
            .iter()
            .enumerate()
            .map(|(index, piece)| (piece.anchor(), FloorItem::Piece(index)));
        let drums = self
            .drums
            .iter()
            .enumerate()
            .map(|(index, drum)| (drum.at.extend(HEAD_HEIGHT_M), FloorItem::Drum(index)));
        let people = self
            .figures
            .iter()
            .enumerate()
            .map(|(index, figure)| (figure.at.extend(1.0), FloorItem::Person(index)));
        let in_sight = pieces
            .chain(drums)
            .chain(people)
            .filter(|(at, _)| camera.sees(*at, 30.0));
        self.standing.clear();
        self.standing
            .extend(in_sight.map(|(at, thing)| (camera.nearness(at), thing)));
        self.standing.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.birds.ready(&scene.birds, &scene.dances, context);
    }
}
