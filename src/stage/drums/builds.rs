//! What each kind of drum is built of, so that the one in the picture is the one that is heard.
//!
//! Lengths are in metres: to its player's right, away from her, and up. The place that she strikes is
//! always over the origin at `HEAD_HEIGHT_M`, where guide and egg stand.

use glam::{Vec2, Vec3, vec2, vec3};

use crate::config::{BuiltInDrum, Config, DrumChoice};
use crate::model::StationId;
use crate::music::TunedDrum;

pub const HEAD_HEIGHT_M: f32 = 0.86;

#[derive(Clone, Copy)]
pub enum Finish {
    Wood,
    Metal,
    /// In the station's colour, and lit by a stroke.
    Struck,
    Black,
}

#[derive(Clone, Copy)]
pub enum DrumPart {
    /// A round body under a skin. `profile` is its girth from top to bottom, and `laced` the share of
    /// its height that cords run down.
    Shell {
        top: Vec3,
        bottom_m: f32,
        radius_m: f32,
        profile: &'static [f32],
        finish: Finish,
        laced: f32,
    },
    /// A leg, a bar or a log, with its radius at each end.
    Rod([Vec3; 2], [f32; 2], Finish),
    /// A level disc: a cymbal, or a mark on a skin.
    Disc(Vec3, f32, Finish),
    /// A bass drum, seen from its player's side.
    Kick(Vec3, f32),
}

/// From far to near, and from the floor up.
pub struct DrumBuild {
    pub parts: Vec<DrumPart>,
    /// Where the wall sees its emblem.
    pub badge: Vec3,
}

/// What a station is heard as: for one pad, and for a player who uses a whole kit, if that differs.
pub fn builds_of(config: &Config, index: usize) -> (DrumBuild, Option<DrumBuild>) {
    let station = &config.stations[index];
    let has_voice = station.sounds(
        station.mic.is_some() && station.midi.is_empty(),
        &config.sound,
    );
    let build = match station.drum {
        DrumChoice::BuiltIn(BuiltInDrum::Auto) if has_voice => {
            tuned(TunedDrum::of(StationId::from_index(index)))
        }
        // Nothing says what a real drum or a recording looks like.
        DrumChoice::BuiltIn(BuiltInDrum::Auto | BuiltInDrum::Djembe) | DrumChoice::Own(_) => {
            goblet()
        }
        DrumChoice::BuiltIn(BuiltInDrum::Kit) => kit(),
        DrumChoice::BuiltIn(BuiltInDrum::Taiko) => on_legs(
            0.5,
            shell(0.2, 0.55, &[1.0, 1.2, 1.26, 1.2, 1.0], Finish::Wood, 0.0),
        ),
        DrumChoice::BuiltIn(BuiltInDrum::FrameDrum) => {
            on_legs(0.74, shell(0.74, 0.64, &[1.0; 2], Finish::Wood, 0.0))
        }
        DrumChoice::BuiltIn(BuiltInDrum::Snare) => snare(),
        DrumChoice::BuiltIn(BuiltInDrum::Conga) => congas(),
        DrumChoice::BuiltIn(BuiltInDrum::Marimba) => marimba(),
        DrumChoice::BuiltIn(BuiltInDrum::Woodblock) => woodblock(),
        DrumChoice::BuiltIn(BuiltInDrum::Cowbell) => cowbell(),
    };
    (build, station.drum.is_auto().then(kit))
}

fn shell(
    bottom_m: f32,
    radius_m: f32,
    profile: &'static [f32],
    finish: Finish,
    laced: f32,
) -> DrumPart {
    DrumPart::Shell {
        top: Vec3::Z * HEAD_HEIGHT_M,
        bottom_m,
        radius_m,
        profile,
        finish,
        laced,
    }
}

/// The same shell, standing elsewhere with its skin at `at`.
fn moved(mut part: DrumPart, at: Vec3) -> DrumPart {
    if let DrumPart::Shell { top, .. } = &mut part {
        *top = at;
    }
    part
}

fn badged(height_m: f32, out_m: f32, parts: impl IntoIterator<Item = DrumPart>) -> DrumBuild {
    DrumBuild {
        parts: parts.into_iter().collect(),
        badge: vec3(0.0, -out_m, height_m),
    }
}

fn tripod(at: Vec2, height_m: f32) -> [DrumPart; 4] {
    let rod =
        |from: Vec3, to_m: f32| DrumPart::Rod([from, at.extend(to_m)], [0.028; 2], Finish::Metal);
    let leg = |foot: Vec2| rod((at + foot * 0.42).extend(0.0), 0.3);
    [
        leg(Vec2::Y),
        leg(vec2(-0.87, -0.5)),
        leg(vec2(0.87, -0.5)),
        rod(at.extend(height_m), 0.3),
    ]
}

fn on_legs(badge_m: f32, body: DrumPart) -> DrumBuild {
    let leg = |side: f32| {
        DrumPart::Rod(
            [vec3(0.6 * side, 0.0, 0.0), vec3(-0.4 * side, 0.0, 0.7)],
            [0.05; 2],
            Finish::Wood,
        )
    };
    badged(badge_m, 0.64, [leg(-1.0), leg(1.0), body])
}

fn goblet() -> DrumBuild {
    badged(
        0.6,
        0.55,
        [shell(
            0.0,
            0.55,
            &[1.0, 1.04, 1.0, 0.88, 0.68, 0.5, 0.52, 0.7],
            Finish::Wood,
            0.44,
        )],
    )
}

fn tuned(drum: TunedDrum) -> DrumBuild {
    let mark =
        |at: Vec2, radius_m| DrumPart::Disc(at.extend(HEAD_HEIGHT_M), radius_m, Finish::Black);
    match drum {
        TunedDrum::TalkingDrum => badged(
            0.42,
            0.25,
            [shell(
                0.0,
                0.52,
                &[1.0, 0.7, 0.46, 0.36, 0.46, 0.7, 0.9],
                Finish::Wood,
                1.0,
            )],
        ),
        TunedDrum::Handpan => {
            let pan = shell(
                0.48,
                0.56,
                &[1.0, 1.24, 1.36, 1.16, 0.66],
                Finish::Metal,
                0.0,
            );
            let fields =
                (0..7).map(|field| mark(Vec2::from_angle(0.898 * field as f32) * 0.41, 0.075));
            badged(
                0.66,
                0.74,
                tripod(Vec2::ZERO, 0.5)
                    .into_iter()
                    .chain([pan])
                    .chain(fields),
            )
        }
        TunedDrum::LogDrum => {
            let along = |half_m: f32, height_m, radius_m, finish| {
                DrumPart::Rod(
                    [-half_m, half_m].map(|x| vec3(x, 0.0, height_m)),
                    [radius_m; 2],
                    finish,
                )
            };
            let foot = |x: f32| {
                DrumPart::Rod(
                    [vec3(1.25 * x, 0.0, 0.05), vec3(x, 0.0, 0.4)],
                    [0.09, 0.12],
                    Finish::Wood,
                )
            };
            let log = along(0.5, 0.52, 0.34, Finish::Wood);
            badged(
                0.42,
                0.2,
                [
                    foot(-0.42),
                    foot(0.42),
                    log,
                    along(0.48, 0.76, 0.15, Finish::Struck),
                    along(0.42, 0.78, 0.025, Finish::Black),
                ],
            )
        }
        TunedDrum::Tabla => {
            let bowl_at = vec3(-0.86, 0.2, 0.62);
            let bowl = moved(
                shell(
                    0.05,
                    0.42,
                    &[1.0, 1.15, 1.12, 0.92, 0.55],
                    Finish::Metal,
                    0.9,
                ),
                bowl_at,
            );
            let dayan = shell(
                0.05,
                0.45,
                &[1.0, 1.06, 1.14, 1.2, 1.12],
                Finish::Wood,
                0.95,
            );
            badged(
                0.5,
                0.5,
                [
                    bowl,
                    DrumPart::Disc(bowl_at, 0.15, Finish::Black),
                    dayan,
                    mark(Vec2::ZERO, 0.17),
                ],
            )
        }
    }
}

fn snare() -> DrumBuild {
    badged(
        0.7,
        0.55,
        tripod(Vec2::ZERO, 0.6).into_iter().chain([shell(
            0.56,
            0.53,
            &[1.0; 2],
            Finish::Metal,
            0.0,
        )]),
    )
}

fn kit() -> DrumBuild {
    let cymbal = |at: Vec3| {
        tripod(at.truncate(), at.z)
            .into_iter()
            .chain([DrumPart::Disc(at, 0.42, Finish::Struck)])
    };
    let tom = |x: f32| {
        moved(
            shell(0.42, 0.33, &[1.0; 2], Finish::Wood, 0.0),
            vec3(x, -0.1, 0.74),
        )
    };
    let cymbals = cymbal(vec3(-1.1, 0.45, 1.2)).chain(cymbal(vec3(1.1, 0.45, 1.36)));
    let drums = [
        tom(-0.82),
        tom(0.82),
        shell(0.58, 0.48, &[1.0; 2], Finish::Metal, 0.0),
        DrumPart::Kick(vec3(0.0, -0.6, 0.38), 0.38),
    ];
    badged(0.38, 0.6, cymbals.chain(drums))
}

fn congas() -> DrumBuild {
    let conga = shell(
        0.0,
        0.42,
        &[1.0, 1.16, 1.2, 1.1, 0.92, 0.72],
        Finish::Wood,
        0.0,
    );
    badged(0.55, 0.5, [moved(conga, vec3(0.85, 0.25, 0.8)), conga])
}

fn marimba() -> DrumBuild {
    let places = (0..7).map(|bar| (0.25 * bar as f32 - 0.75, 0.62 - 0.05 * bar as f32));
    let leg = |x: f32| {
        DrumPart::Rod(
            [vec3(x, 0.0, 0.0), vec3(x, 0.0, 0.8)],
            [0.04; 2],
            Finish::Wood,
        )
    };
    let pipes = places.clone().map(|(x, long)| {
        DrumPart::Rod(
            [vec3(x, 0.0, 0.75 - long), vec3(x, 0.0, 0.75)],
            [0.07; 2],
            Finish::Metal,
        )
    });
    let bars = places.map(|(x, long)| {
        DrumPart::Rod(
            [-long, long].map(|y| vec3(x, y, 0.82)),
            [0.095; 2],
            Finish::Struck,
        )
    });
    badged(
        0.3,
        0.3,
        [leg(-0.92), leg(0.92)].into_iter().chain(pipes).chain(bars),
    )
}

fn woodblock() -> DrumBuild {
    let across = |half_m: f32, height_m: f32| [-half_m, half_m].map(|x| vec3(x, 0.0, height_m));
    let parts = [
        DrumPart::Rod(across(0.36, 0.68), [0.19; 2], Finish::Struck),
        DrumPart::Rod(across(0.34, 0.72), [0.022; 2], Finish::Black),
    ];
    badged(0.3, 0.2, tripod(Vec2::ZERO, 0.6).into_iter().chain(parts))
}

fn cowbell() -> DrumBuild {
    let bell = shell(0.36, 0.2, &[1.0, 1.4, 1.75, 2.1], Finish::Struck, 0.0);
    badged(0.2, 0.4, tripod(Vec2::ZERO, 0.4).into_iter().chain([bell]))
}
