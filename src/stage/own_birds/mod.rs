//! Own birds: each hatches on its drum, flies a lap with its flock, and perches in the tree. In a
//! finale they all fly once round the crown. Every flight is a function of time alone.

mod figure;
mod hatching;
mod portrait;

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3};

use super::drums::{Drum, draw_shell_halves};
use super::paint::{Brush, FLAME, Knot, lap, mix, quirk, round_the_tree, shine, solid, swing};
use super::scene::Scene;
use super::tree::{Tree, Wind};
use super::view::DrawContext;
use crate::config::View;
use crate::model::{Micros, smoothstep, spline};
use crate::visit::{OwnBird, PERCHES, RoostingBird};
use figure::Pose;
pub use portrait::draw_portrait;

/// From the drum, round the ring, to the perch.
const FLIGHT_S: f32 = 8.5;
/// The height of a bird on its first flight, of the newest in the tree, and of those that so many have come after.
const HEIGHTS_M: [f32; 3] = [1.7, 1.4, 0.52];
const OLD_AFTER: f32 = 22.0;
/// What is left of the light on an old bird, which leaves the tree a tree.
const IN_THE_DUSK: Vec3 = Vec3::new(0.74, 0.62, 0.74);
/// The same in a finale.
const IN_THE_NIGHT: Vec3 = Vec3::new(0.62, 0.53, 0.7);
/// A new bird shines in the tree for this long, so that she can point it out.
const SHINES_S: f32 = 25.0;
/// The flight round the crown, which is over before a finale is, and how far apart they set off.
const WHEEL_S: (f32, f32) = (18.0, 3.0);
/// The wheel's radius and its height, from the innermost bird to the outermost: on the wall, and on the table.
const WHEEL_M: [[Vec2; 2]; 2] = [
    [Vec2::new(8.0, 6.5), Vec2::new(12.5, 13.5)],
    [Vec2::new(6.0, 10.0), Vec2::new(9.0, 10.0)],
];
const TRAIL_S: f32 = 1.1;
const TRAIL_KNOTS: usize = 18;

pub struct OwnBirds {
    perches: Vec<Vec3>,
}

/// One bird in one frame.
struct Sighting<'a> {
    context: &'a DrawContext<'a>,
    roosting: &'a RoostingBird,
    bird: &'a OwnBird,
    drum: &'a Drum,
    ring: &'a [Vec3; 6],
    perch: Vec3,
    /// 0 for the newest, and 1 once many have come after it.
    oldness: f32,
    /// Since it hatched.
    age_s: f32,
}

impl OwnBirds {
    pub fn new(tree: &Tree) -> Self {
        Self {
            perches: tree.perches(PERCHES),
        }
    }

    /// Those that have found their perch. In a finale they fly behind its figure.
    pub fn draw_roost(
        &self,
        brush: &mut Brush,
        context: &DrawContext,
        scene: &Scene,
        drums: &[Drum],
    ) {
        let wind = Wind::new(context);
        for sighting in self
            .sightings(context, scene, drums)
            .filter(Sighting::is_home)
        {
            sighting.draw_aloft(brush, &wind);
        }
    }

    /// The newly hatched come after the flocks, so that none hides them.
    pub fn draw_hatchlings(
        &self,
        brush: &mut Brush,
        context: &DrawContext,
        scene: &Scene,
        drums: &[Drum],
    ) {
        let wind = Wind::new(context);
        for sighting in self
            .sightings(context, scene, drums)
            .filter(|it| !it.is_home())
        {
            let (footing, age_s) = (sighting.drum.footing(context), sighting.age_s);
            if sighting.roosting.presence == 1.0 && sighting.homeward(0.0) < 0.2 {
                hatching::draw_sunburst(brush, context, sighting.bird, &footing, age_s);
                draw_shell_halves(brush, &footing, age_s);
            }
            match age_s < sighting.bird.pose_s() {
                true => sighting.draw_on_the_drum(brush),
                false => sighting.draw_aloft(brush, &wind),
            }
        }
    }

    fn sightings<'a>(
        &'a self,
        context: &'a DrawContext,
        scene: &'a Scene,
        drums: &'a [Drum],
    ) -> impl Iterator<Item = Sighting<'a>> {
        scene
            .roost
            .iter()
            .enumerate()
            .filter_map(|(index, roosting)| {
                let (bird, younger) = (
                    &roosting.perched.bird,
                    (scene.roost.len() - 1 - index) as f32,
                );
                // Its drum may have been taken away since.
                let station = usize::from(bird.drum).checked_rem(drums.len())?;
                let perch = usize::from(roosting.perched.perch).checked_rem(self.perches.len())?;
                let oldness = 1.0 - (1.0 - younger / OLD_AFTER).max(0.0).powi(2);
                Some(Sighting {
                    context,
                    roosting,
                    bird,
                    drum: &drums[station],
                    ring: &scene.rings[station],
                    perch: self.perches[perch],
                    oldness,
                    age_s: since_s(roosting.hatched_at, context).max(0.0),
                })
            })
    }
}

/// For ever, since what has not happened.
fn since_s(time: Option<Micros>, context: &DrawContext) -> f32 {
    time.map_or(f32::MAX, |time| (context.time - time).seconds() as f32)
}

impl Sighting<'_> {
    fn is_home(&self) -> bool {
        self.homeward(0.0) == 1.0
    }

    fn own(&self, aspect: u64) -> f32 {
        quirk(self.bird.seed.into(), 100 + aspect)
    }

    /// How far through its first flight it was `ago_s`.
    fn homeward(&self, ago_s: f32) -> f32 {
        // Most have long been home, and need not have their song counted.
        let pose_s = if self.age_s < 60.0 {
            self.bird.pose_s()
        } else {
            0.0
        };
        ((self.age_s - ago_s - pose_s) / FLIGHT_S).clamp(0.0, 1.0)
    }

    /// How far through the finale's flight it was `ago_s`. One that was not home by then stays behind.
    fn wheeling(&self, ago_s: f32) -> f32 {
        let flown_s = since_s(self.context.effects.flight_began, self.context);
        let was_home = flown_s < f32::MAX && self.homeward(flown_s) == 1.0;
        let through = (flown_s - ago_s - WHEEL_S.1 * self.own(0)) / WHEEL_S.0;
        if was_home {
            through.clamp(0.0, 1.0)
        } else {
            0.0
        }
    }

    fn place(&self, ago_s: f32) -> Vec3 {
        let (view, homeward) = (self.context.camera.view, self.homeward(ago_s));
        if homeward < 1.0 {
            let ([a, b, c, d, e, f], head) = (*self.ring, self.drum.head(self.context));
            let halfway = match view {
                View::Wall => b.lerp(self.perch, 0.55) + Vec3::Z * self.context.scale,
                View::Table => round_the_tree(b, self.perch, 0.5),
            };
            let way = [head, a, b, c, d, e, f, a, b, halfway, self.perch];
            // It sets off briskly, and slows for the long last leg.
            let eased = mix(
                smoothstep(0.0, 1.0, homeward),
                homeward * (2.0 - homeward),
                0.55,
            );
            return spline(&way, eased);
        }
        let through = self.wheeling(ago_s);
        let out = smoothstep(0.0, 0.25, through) * smoothstep(1.0, 0.75, through);
        let [inner, outer] = WHEEL_M[usize::from(view == View::Table)];
        let wheel =
            (inner + (outer - inner) * Vec2::new(self.own(1), self.own(2))) * self.context.scale;
        let level = self.perch.truncate();
        let way = Vec2::from_angle(level.to_angle() + TAU * smoothstep(0.0, 1.0, through));
        (way * mix(level.length(), wheel.x, out)).extend(mix(self.perch.z, wheel.y, out))
    }

    fn build(&self) -> f32 {
        mix(0.85, 1.15, self.bird.bulk()) * smoothstep(0.0, 1.0, self.roosting.presence)
    }

    fn draw_on_the_drum(&self, brush: &mut Brush) {
        let (footing, age_s) = (self.drum.footing(self.context), self.age_s);
        let height_m =
            hatching::HEIGHT_M * self.build() * smoothstep(-0.25, hatching::LEAP_S, age_s);
        let leaving = smoothstep(-0.6, 0.0, age_s - self.bird.pose_s());
        let pose = Pose {
            feet: footing.top + footing.way(hatching::feet_m(age_s) * (1.0 - leaving)),
            flying: smoothstep(hatching::LEAP_S, 0.7 * hatching::LEAP_S, age_s),
            display: smoothstep(0.8, 1.5, age_s) * (1.0 - leaving),
            ..self.pose([Vec2::X, Vec2::Y].map(|axis| footing.way(axis * height_m)))
        };
        self.draw(brush, &pose);
    }

    fn draw_aloft(&self, brush: &mut Brush, wind: &Wind) {
        let (context, camera) = (self.context, &self.context.camera);
        let (homeward, footing) = (self.homeward(0.0), self.drum.footing(context));
        let through = if homeward < 1.0 {
            homeward
        } else {
            self.wheeling(0.0)
        };
        let flying = smoothstep(0.0, 0.04, through) * smoothstep(1.0, 0.95, through);
        let pixel = |ago_s: f32| camera.project(self.place(ago_s));
        let (place, risen) = (self.place(0.0), smoothstep(0.0, 0.12, homeward));
        let feet = wind.bend(camera.project(place));
        let height_m = mix(
            HEIGHTS_M[0],
            mix(HEIGHTS_M[1], HEIGHTS_M[2], self.oldness),
            smoothstep(0.7, 1.0, homeward),
        );
        let metre = camera.px_per_m(place) * context.scale.powf(0.7);
        let size = mix(hatching::HEIGHT_M * footing.metre, height_m * metre, risen) * self.build();
        let up = match camera.view {
            View::Wall => Vec2::NEG_Y,
            View::Table => (camera.project(Vec3::ZERO) - feet).normalize_or(Vec2::NEG_Y),
        };
        // In the tree it looks about, and turns round now and then.
        let (turns, turning) = lap(context.time, mix(14.0, 40.0, self.own(3)), self.own(4));
        let looks = (PI * ((turns % 2) as f32 + smoothstep(0.0, 0.015, turning))).cos();
        let mut facing = mix(footing.hand, looks, risen);
        if flying > 0.0 {
            let heading = (pixel(-0.05) - pixel(0.05))
                .normalize_or_zero()
                .dot(up.perp());
            facing = mix(facing, (2.5 * heading).clamp(-1.0, 1.0), flying);
        }
        if homeward < 1.0 {
            self.draw_trail(brush, size, &|ago_s| {
                wind.bend(pixel(ago_s)) + up * 0.4 * size
            });
        }
        let newness = smoothstep(SHINES_S, SHINES_S - 6.0, self.age_s - FLIGHT_S - 7.0);
        let dusk = solid(context.light.shade) * newness * risen * (1.0 - flying);
        brush.glow(feet + up * 0.45 * size, Vec2::splat(2.6 * size), dusk);
        let halo = shine(
            footing.colour.lerp(FLAME, 0.5),
            0.7 * newness * risen * context.glow(),
        );
        brush.glow(feet + up * 0.45 * size, Vec2::splat(1.5 * size), halo);
        let pose = Pose {
            feet,
            flying,
            ..self.pose([up.perp() * facing * size, up * size])
        };
        // Two hundred bright birds that cross one another would flicker.
        let behind =
            smoothstep(-3.0, 3.0, place.y / context.scale) * f32::from(camera.view == View::Wall);
        let in_flight = IN_THE_NIGHT * mix(1.0, 0.6, behind);
        let dusk = Vec3::ONE.lerp(IN_THE_DUSK.lerp(in_flight, flying), self.oldness);
        brush.shaded(dusk, |brush| self.draw(brush, &pose));
    }

    fn draw_trail(&self, brush: &mut Brush, size: f32, pixel: &dyn Fn(f32) -> Vec2) {
        let colour = figure::second_colour(self.bird).lerp(FLAME, 0.45);
        brush.ribbon(TRAIL_KNOTS, 2.0, |index| {
            let near = 1.0 - index as f32 / (TRAIL_KNOTS - 1) as f32;
            Knot {
                at: pixel(TRAIL_S * (1.0 - near)),
                radius: 0.09 * size * near,
                ink: shine(colour, 0.9 * near),
            }
        });
    }

    /// At rest, but for its song.
    fn pose(&self, axes: [Vec2; 2]) -> Pose {
        let (context, sung_s) = (self.context, self.sung_s());
        let nearness =
            |(time_s, _): (f32, u8)| smoothstep(0.13, 0.03, (sung_s? - time_s - 0.04).abs()).into();
        Pose {
            feet: Vec2::ZERO,
            axes,
            flying: 0.0,
            flap: swing(context.time, mix(0.42, 0.62, self.bird.bulk()), self.own(5)),
            display: 0.0,
            gape: self.bird.song().map_while(nearness).fold(0.0, f32::max),
            sway: swing(context.time, 2.6, self.own(6)) * context.motion(),
        }
    }

    fn sung_s(&self) -> Option<f32> {
        Some(since_s(self.roosting.sang_at, self.context)).filter(|it| *it < 12.0)
    }

    fn draw(&self, brush: &mut Brush, pose: &Pose) {
        let footing = self.drum.footing(self.context);
        figure::draw(
            brush,
            self.bird,
            footing.colour,
            pose,
            self.context.detail.finery,
        );
        if let Some(sung_s) = self.sung_s() {
            let beak = pose.feet + pose.axes[0] * 0.42 + pose.axes[1] * 0.76;
            // A small bird's notes must still be seen.
            let least = 1.8 * footing.metre * self.roosting.presence;
            let larger = (least / pose.axes[1].length().max(1.0)).max(1.0);
            hatching::draw_notes(
                brush,
                self.bird,
                beak,
                pose.axes.map(|it| it * larger),
                sung_s,
            );
        }
    }
}
