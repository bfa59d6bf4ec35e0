//! Plazas that people could not use, and what to do about each.

use glam::Vec2;

use super::ground::{PASSAGE_M, encloses, signed_area_m2};
use super::survey::{gateway, without_repeats};
use super::walls::{Wall, sides};
use super::{PlazaLayout, STANDING_ROOM_M, Site};
use crate::config::{Config, Mistake, PropKind};

const MOST_PEOPLE_PER_M2: f32 = 4.0;

/// Refuses a broken polygon, a blocked gate, a prop out of reach, or more people than fit.
pub fn check(config: &Config) -> Result<(), Mistake> {
    let settings = &config.plaza;
    check_polygon("plaza.outline", "the outline", &settings.outline)?;
    for (index, corners) in settings.obstacles.iter().enumerate() {
        let name = format!("obstacle {}", index + 1);
        check_polygon(&format!("plaza.obstacles[{index}]"), &name, corners)?;
    }
    let plaza = PlazaLayout::surveyed(config);
    for (index, &at) in settings.gates.iter().enumerate() {
        if gateway(&plaza.ground, at).is_none() {
            return Err(Mistake::new(
                format!("plaza.gates[{index}]"),
                format!("the gate at {at} {}", where_it_stands(&plaza, at)),
                format!(
                    "put it on open floor at least {:.1} m wide; \
                     a plaza with its own outline needs its own `gates`",
                    2.0 * STANDING_ROOM_M
                ),
            ));
        }
    }
    let props = &plaza.sites[..settings.props.len()];
    if let Some(index) = props.iter().position(|site| site.spots.is_empty()) {
        return Err(unreachable(&plaza, index, &props[index]));
    }
    let area_m2 = signed_area_m2(&settings.outline).abs();
    let most = (area_m2 * MOST_PEOPLE_PER_M2) as usize;
    if config.crowd.people > most {
        return Err(Mistake::new(
            "crowd.people",
            format!(
                "{} people do not fit in {area_m2:.0} m²",
                config.crowd.people
            ),
            format!("use at most {most}, or a larger `plaza.outline`"),
        ));
    }
    Ok(())
}

fn check_polygon(key: &str, name: &str, corners: &[Vec2]) -> Result<(), Mistake> {
    let corners = without_repeats(corners);
    let broken = |cause: String| {
        let remedy = "list three or more corners in order round the polygon's edge";
        Err(Mistake::new(key, format!("{name} {cause}"), remedy))
    };
    let walls: Vec<Wall> = sides(&corners).collect();
    for (index, wall) in walls.iter().enumerate() {
        // Neighbouring sides share a corner, and so do the first and the last.
        let last = walls.len() - usize::from(index == 0);
        let mut apart = walls[..last].iter().skip(index + 2);
        if let Some(other) = apart.find(|other| wall.gap_to_walk_m(other.ends) < 1e-5) {
            let ([a, b], [c, d]) = (wall.ends, other.ends);
            return broken(format!(
                "crosses itself: the side from {a} to {b} meets the side from {c} to {d}"
            ));
        }
    }
    if signed_area_m2(&corners).abs() < 1e-4 {
        return broken("encloses no area".to_owned());
    }
    Ok(())
}

fn where_it_stands(plaza: &PlazaLayout, at: Vec2) -> &'static str {
    if !encloses(&plaza.ground.outline, at) {
        "is outside the outline"
    } else if !plaza.masonry.has_room(at, 0.0) {
        "is inside an obstacle"
    } else if at.length() < plaza.trunk_radius_m {
        "is where the trunk stands"
    } else {
        "is walled in"
    }
}

fn unreachable(plaza: &PlazaLayout, index: usize, site: &Site) -> Mistake {
    let (name, at) = (&site.prop.name, site.prop.at);
    let remedy = if encloses(&plaza.ground.outline, at) {
        let side = match site.prop.kind {
            PropKind::Sit => "the front of its seats",
            PropKind::Touch => "it",
        };
        let width_m = 2.0 * PASSAGE_M;
        format!("move it, or leave a way at least {width_m:.1} m wide from a gate to {side}")
    } else {
        "move it; a plaza with its own outline needs its own props, or `props = []`".to_owned()
    };
    let trouble = where_it_stands(plaza, at);
    Mistake::new(
        format!("plaza.props[{index}].at"),
        format!("the prop {name:?} at {at} cannot be reached: it {trouble}"),
        remedy,
    )
}
