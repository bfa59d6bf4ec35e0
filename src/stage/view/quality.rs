//! What each quality level draws. All draw every pixel of the window.

use crate::config::Quality;
use crate::model::Micros;

pub const LADDER: [Quality; 4] = [
    Quality::Lowest,
    Quality::Low,
    Quality::Medium,
    Quality::High,
];

#[derive(Clone, Copy)]
pub struct Detail {
    pub bloom: bool,
    /// Without wind, the tree, the grass and the strings of lights are part of the static layer.
    pub wind: bool,
    /// How long it takes to renew the backdrop cache, and the static layer.
    pub backdrop_renewal: Micros,
    pub static_layer_renewal: Micros,
    /// Past this many, birds are drawn with flat wings.
    pub fine_birds: usize,
    /// The share of the trails, and how many of their points make one length.
    pub trails: f32,
    pub trail_stride: usize,
    /// Past this many, people lose their joints.
    pub fine_people: usize,
    /// Rims of light, halos and soft shadows.
    pub finery: bool,
    /// The share of fireflies, petals, sparks and glints.
    pub motes: f32,
}

impl Detail {
    pub fn of(quality: Quality) -> Self {
        let high = Self {
            bloom: true,
            wind: true,
            backdrop_renewal: Micros::from_millis(1000),
            static_layer_renewal: Micros::from_millis(100),
            fine_birds: 6000,
            trails: 1.0,
            trail_stride: 1,
            fine_people: 600,
            finery: true,
            motes: 1.0,
        };
        let medium = Self {
            bloom: false,
            backdrop_renewal: Micros::from_millis(2000),
            fine_birds: 2500,
            trails: 0.7,
            trail_stride: 2,
            fine_people: 300,
            ..high
        };
        let low = Self {
            wind: false,
            backdrop_renewal: Micros::from_millis(4000),
            static_layer_renewal: Micros::from_millis(300),
            fine_birds: 0,
            trails: 0.5,
            trail_stride: 3,
            fine_people: 150,
            motes: 0.6,
            ..medium
        };
        match quality {
            Quality::Auto | Quality::High => high,
            Quality::Medium => medium,
            Quality::Low => low,
            Quality::Lowest => Self {
                backdrop_renewal: Micros::from_millis(8000),
                static_layer_renewal: Micros::from_millis(700),
                trails: 0.3,
                fine_people: 100,
                finery: false,
                motes: 0.3,
                ..low
            },
        }
    }
}
