//! A bar chart in SVG.

use maud::{Markup, html};

const HEIGHT: f64 = 170.0;
/// The room round the bars: left, top and bottom.
const MARGINS: [f64; 3] = [42.0, 16.0, 22.0];
/// The width of a letter, roughly.
const LETTER: f64 = 6.5;

pub struct Bar {
    /// The bar's position, from 0. A day with no file leaves a gap.
    pub place: usize,
    pub label: String,
    pub value: f64,
}

pub fn bars(values: impl IntoIterator<Item = (String, f64)>) -> Vec<Bar> {
    let numbered = values.into_iter().enumerate();
    numbered
        .map(|(place, (label, value))| Bar {
            place,
            label,
            value,
        })
        .collect()
}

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

pub fn chart(title: &str, bars: &[Bar], width: f64) -> Markup {
    let [left, top, bottom] = MARGINS;
    let most = bars.iter().map(|bar| bar.value).fold(1.0, f64::max);
    let power = 10_f64.powf((most / 4.0).log10().floor());
    let steps = [1.0, 2.0, 5.0, 10.0].map(|it| (it * power).max(1.0));
    let step = steps
        .into_iter()
        .find(|step| most / step <= 4.0)
        .unwrap_or(most);
    let lines = (most / step).ceil();
    let y = |value: f64| HEIGHT - bottom - value / (lines * step) * (HEIGHT - top - bottom);
    let pitch = (width - left) / bars.last().map_or(1, |bar| bar.place + 1) as f64;
    let (x, thickness) = (
        |bar: &Bar| left + (bar.place as f64 + 0.5) * pitch,
        (pitch * 0.76).clamp(0.4, 56.0),
    );
    let shows_values = bars
        .iter()
        .all(|bar| LETTER * (format_number(bar.value).len() as f64) < pitch);
    let mut free_from = f64::MIN;
    let labelled = bars.iter().filter(|bar| {
        let half = 0.5 * LETTER * bar.label.chars().count() as f64;
        let fits = x(bar) - half >= free_from && x(bar) + half <= width + 4.0;
        free_from = if fits {
            x(bar) + half + 0.5 * LETTER
        } else {
            free_from
        };
        fits
    });
    let tenths = |value: f64| format!("{value:.1}");
    html! {
        svg viewBox=(format!("0 0 {width} {HEIGHT}")) role="img" aria-label=(title) {
            @for value in (0..=lines as u32).map(|line| f64::from(line) * step) {
                line x1=(left) x2=(width) y1=(tenths(y(value))) y2=(tenths(y(value))) {}
                text.scale x=(left - 5.0) y=(tenths(y(value) + 4.0)) { (format_number(value)) }
            }
            @for bar in bars {
                rect x=(tenths(x(bar) - thickness / 2.0)) y=(tenths(y(bar.value))) width=(tenths(thickness)) height=(tenths(y(0.0) - y(bar.value))) {
                    title { (bar.label) ": " (format_number(bar.value)) }
                }
                @if shows_values && bar.value > 0.0 {
                    text.value x=(tenths(x(bar))) y=(tenths(y(bar.value) - 4.0)) { (format_number(bar.value)) }
                }
            }
            @for bar in labelled {
                text x=(tenths(x(bar))) y=(HEIGHT - 5.0) { (bar.label) }
            }
        }
    }
}
