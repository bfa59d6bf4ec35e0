//! What the report counts, and how it writes a number.

use crate::upkeep::Tally;

pub type Measure = fn(&Tally) -> f64;
pub const VISITS: Measure = |it| it.visits as f64;
pub const HOURS: Measure = |it| it.playing_ms as f64 / 3_600_000.0;
pub const HATCHINGS: Measure = |it| it.hatchings as f64;
pub const GAMES: Measure = |it| it.games as f64;
pub const FINALES: Measure = |it| it.finales as f64;
pub const MEASURES: [(&str, Measure); 7] = [
    ("Visits", VISITS),
    ("Hours played", HOURS),
    ("Strokes", |it| it.strokes as f64),
    ("Good echoes", |it| it.echoes as f64),
    ("Birds hatched", HATCHINGS),
    ("Circle games", GAMES),
    ("Finales", FINALES),
];

/// Formats a number: whole, with commas between thousands, or to a tenth if it is small.
pub fn format_number(value: f64) -> String {
    if value < 10.0 && (value * 10.0).round() % 10.0 != 0.0 {
        return format!("{value:.1}");
    }
    let digits = format!("{value:.0}");
    let groups = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}
