//! A bar chart in SVG. It stretches to the page, while its letters keep their size.

use maud::{Markup, html};

use super::measures::format_number;

const HEIGHT: f64 = 170.0;
/// The room above and below the bars.
const MARGINS: [f64; 2] = [18.0, 22.0];
/// The width of a letter, roughly.
const LETTER: f64 = 7.2;
/// The least width of the bars on a phone, and across a whole page. The style sheet shows the
/// labels that were chosen for one of them.
const WIDTHS: [(&str, f64); 2] = [("narrow", 250.0), ("broad", 600.0)];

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

pub fn chart(title: &str, bars: &[Bar]) -> Markup {
    let [top, bottom] = MARGINS;
    let most = bars.iter().map(|bar| bar.value).fold(1.0, f64::max);
    let power = 10_f64.powf((most / 4.0).log10().floor());
    let steps = [1.0, 2.0, 5.0, 10.0].map(|it| (it * power).max(1.0));
    let step = steps
        .into_iter()
        .find(|step| most / step <= 4.0)
        .unwrap_or(most);
    let lines = (most / step).ceil();
    let height = |value: f64| value / (lines * step) * (HEIGHT - top - bottom);
    let y = |value: f64, lower: f64| format!("{:.1}", HEIGHT - bottom - height(value) + lower);
    // Across, all is in shares of the width.
    let pitch = 1.0 / bars.last().map_or(1, |bar| bar.place + 1) as f64;
    let (x, thickness) = (
        |bar: &Bar| (bar.place as f64 + 0.5) * pitch,
        (pitch * 0.76).min(0.14),
    );
    let percent = |share: f64| format!("{:.2}%", 100.0 * share);
    let letters = |text: &str| LETTER * text.chars().count() as f64;
    let has_room_for_values = |width| {
        bars.iter()
            .all(|bar| letters(&format_number(bar.value)) < pitch * width)
    };
    let labelled = |width: f64| {
        let mut free_from = f64::MIN;
        bars.iter().filter(move |bar| {
            let (middle, half) = (x(bar) * width, 0.5 * letters(&bar.label));
            let fits = middle - half >= free_from && middle + half <= width + 6.0;
            if fits {
                free_from = middle + half + 0.3 * LETTER;
            }
            fits
        })
    };
    html! {
        svg height=(HEIGHT) role="img" aria-label=(title) {
            @for value in (0..=lines as u32).map(|line| f64::from(line) * step) {
                line x2="100%" y1=(y(value, 0.0)) y2=(y(value, 0.0)) {}
                text.scale x="-5" y=(y(value, 4.0)) { (format_number(value)) }
            }
            @for bar in bars {
                rect x=(percent(x(bar) - thickness / 2.0)) y=(y(bar.value, 0.0)) width=(percent(thickness)) height=(format!("{:.1}", height(bar.value))) {
                    title { (bar.label) ": " (format_number(bar.value)) }
                }
            }
            @for (class, width) in WIDTHS {
                g class=(class) {
                    @if has_room_for_values(width) {
                        @for bar in bars.iter().filter(|bar| bar.value > 0.0) {
                            text.value x=(percent(x(bar))) y=(y(bar.value, -4.0)) { (format_number(bar.value)) }
                        }
                    }
                    @for bar in labelled(width) {
                        text x=(percent(x(bar))) y=(HEIGHT - 5.0) { (bar.label) }
                    }
                }
            }
        }
    }
}
