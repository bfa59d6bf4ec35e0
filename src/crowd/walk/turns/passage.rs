//! The part of someone's route that leads through a narrow place.

use glam::Vec2;

use crate::crowd::plaza::{Narrows, Pinch};

/// Pinches closer together than this leave no room to wait between them.
const ROOM_TO_WAIT_M: f32 = 2.5;
/// Whoever is this far past the last pinch is out of the way.
const CLEAR_M: f32 = 2.0;

/// One pinch, passed in one direction.
#[derive(Clone, Copy, Debug)]
pub struct Crossing {
    pub pinch: Pinch,
    pub forward: bool,
    /// How far along the route the pinch is.
    pub ahead_m: f32,
}

impl Crossing {
    pub fn new(pinch: Pinch, way: Vec2, ahead_m: f32) -> Self {
        Self {
            pinch,
            forward: way.dot(pinch.forward()) > 0.0,
            ahead_m,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Passage {
    /// The passage's crossings, nearest first. There is always at least one.
    pub crossings: Vec<Crossing>,
    /// Where the route is clear of the passage, or ends.
    pub exit: Vec2,
}

impl Passage {
    /// The first passage within `sight_m` along `route`, made of the pinches that `counts` accepts.
    pub fn on(
        route: &[Vec2],
        sight_m: f32,
        narrows: &Narrows,
        counts: impl Fn(&Pinch) -> bool,
    ) -> Option<Self> {
        let mut crossings: Vec<Crossing> = Vec::new();
        let (mut walked_m, mut horizon_m) = (0.0, sight_m);
        for &[from, to] in route.array_windows() {
            let crossed = narrows.crossed_by([from, to]);
            let mut crossed: Vec<_> = crossed.filter(|(_, pinch)| counts(pinch)).collect();
            crossed.sort_by(|a, b| a.0.total_cmp(&b.0));
            for (along_m, &pinch) in crossed {
                let ahead_m = walked_m + along_m;
                if ahead_m < horizon_m {
                    crossings.push(Crossing::new(pinch, to - from, ahead_m));
                    horizon_m = ahead_m + ROOM_TO_WAIT_M;
                }
            }
            walked_m += from.distance(to);
            if walked_m > horizon_m {
                break;
            }
        }
        // Two who stand face to face may have no pinch between them, but they share one.
        let way = (*route.get(1)? - route[0]).normalize_or_zero();
        for &pinch in narrows.containing(route[0]).filter(|pinch| counts(pinch)) {
            let is_listed = crossings.iter().any(|it| it.pinch.index == pinch.index);
            if !is_listed && way.dot(pinch.forward()).abs() > 0.7 {
                crossings.insert(0, Crossing::new(pinch, way, 0.0));
            }
        }
        let exit = point_along(route, crossings.last()?.ahead_m + CLEAR_M);
        Some(Self { crossings, exit })
    }
}

fn point_along(route: &[Vec2], mut left_m: f32) -> Vec2 {
    for &[from, to] in route.array_windows() {
        if left_m < from.distance(to) {
            return from + (to - from).normalize() * left_m;
        }
        left_m -= from.distance(to);
    }
    route[route.len() - 1]
}
