//! A closed, smooth way through the air: a cubic B-spline round a few points.

use glam::{Vec3A, Vec4};

const MOST_POINTS: usize = 24;

/// A place along a route is counted in its points, from 0.
#[derive(Default)]
pub struct Route {
    legs: [Leg; MOST_POINTS],
    count: usize,
    length_m: f32,
}

#[derive(Clone, Copy, Default)]
struct Leg {
    /// The coefficients of the leg's cubic, from the constant term up.
    terms: [Vec4; 4],
    from_m: f32,
    length_m: f32,
}

/// A route at one place. Rates are for each point of the way.
pub struct RouteSample {
    pub position: Vec3A,
    pub heading: Vec3A,
    pub bend: Vec3A,
    /// How far from the route its skeins fly here.
    pub spread_m: f32,
    /// The part of the whole length that lies behind.
    pub done: f32,
}

impl RouteSample {
    /// The level length of one point of the way here, which is safe to divide by.
    pub fn m_per_point(&self) -> f32 {
        self.heading.truncate().length().max(0.1)
    }
}

impl Route {
    /// Fits the route to `points`, each of which is a position and then the spread there.
    pub fn set_points(&mut self, points: &[Vec4]) {
        (self.count, self.length_m) = (points.len(), 0.0);
        for (index, leg) in self.legs[..points.len()].iter_mut().enumerate() {
            let [a, b, c, d] =
                [points.len() - 1, 0, 1, 2].map(|on| points[(index + on) % points.len()]);
            let terms = [
                a + 4.0 * b + c,
                3.0 * (c - a),
                3.0 * (a + c) - 6.0 * b,
                d - a + 3.0 * (b - c),
            ];
            let terms = terms.map(|term| term / 6.0);
            let length_m = (terms[1] + terms[2] + terms[3]).truncate().length();
            *leg = Leg {
                terms,
                from_m: self.length_m,
                length_m,
            };
            self.length_m += length_m;
        }
    }

    /// The place at which the route is back at its start.
    pub fn end(&self) -> f32 {
        self.count as f32
    }

    pub fn length_m(&self) -> f32 {
        self.length_m
    }

    /// Samples the route. `along` may be up to a lap past the end.
    pub fn at(&self, along: f32) -> RouteSample {
        let index = along as usize;
        let leg = &self.legs[if index < self.count {
            index
        } else {
            index % self.count
        }];
        let (t, [a, b, c, d]) = (along - index as f32, leg.terms);
        let point = a + (b + (c + d * t) * t) * t;
        RouteSample {
            position: Vec3A::from_vec4(point),
            heading: Vec3A::from_vec4(b + (2.0 * c + d * (3.0 * t)) * t),
            bend: Vec3A::from_vec4(2.0 * c + d * (6.0 * t)),
            spread_m: point.w,
            done: (leg.from_m + leg.length_m * t) / self.length_m,
        }
    }
}
