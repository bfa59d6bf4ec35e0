//! The report's days as one CSV file.

use super::figures::Figures;

const COLUMNS: [&str; 13] = [
    "date",
    "visits",
    "playing_seconds",
    "strokes",
    "echoes",
    "hatchings",
    "games",
    "finales",
    "staff_games",
    "staff_finales",
    "open_minutes",
    "out_of_order_minutes",
    "presets",
];

/// A row for each day that has a file, those of a wrong clock too, so that the sums are the report's.
pub fn sheet(figures: &Figures) -> String {
    let mut days = Vec::from_iter(figures.days.iter().chain(&figures.strays));
    days.sort_by_key(|(date, _)| **date);
    let rows = days.into_iter().map(|(date, day)| {
        let total = day.total();
        let counts = [
            total.visits,
            (total.playing_ms as f64 / 1000.0).round() as i64,
            total.strokes,
            total.echoes,
            total.hatchings,
            total.games,
            total.finales,
            day.staff_games,
            day.staff_finales,
        ];
        let minutes = [day.open_seconds, day.faulty_seconds + day.down_seconds].map(|it| {
            if day.has_details() {
                format!("{:.0}", it / 60.0)
            } else {
                String::new()
            }
        });
        // The number comes first, so that no spreadsheet takes a name for a formula. Some split cells at a semicolon.
        let presets = (day.preset_seconds.iter())
            .map(|(name, it)| format!("{:.0} min {}", it / 60.0, name.replace(';', ",")));
        let cells = [date.to_string()]
            .into_iter()
            .chain(counts.map(|it| it.to_string()))
            .chain(minutes);
        Vec::from_iter(cells.chain([Vec::from_iter(presets).join(" / ")]))
    });
    let rows = [COLUMNS.map(String::from).to_vec()].into_iter().chain(rows);
    let text =
        String::from_utf8(crate::upkeep::csv_of(rows).unwrap_or_default()).unwrap_or_default();
    // Without the mark, Excel misreads any other letters.
    if text.is_ascii() {
        text
    } else {
        format!("\u{feff}{text}")
    }
}
