//! How much of a film flashes, by WCAG's measure.

use super::film::Frame;

/// How many rises and falls of at least `step` follow each other in turn.
fn transitions(values: impl Iterator<Item = f32>, step: f32) -> usize {
    let (mut least, mut most, mut rising, mut count) = (f32::MAX, f32::MIN, None, 0);
    for value in values {
        (least, most) = (least.min(value), most.max(value));
        let has_risen = value - least >= step && rising != Some(true);
        if has_risen || (most - value >= step && rising != Some(false)) {
            (least, most, rising) = (value, value, Some(has_risen));
            count += 1;
        }
    }
    count
}

/// Of the pixels that flash more than three times in this second, the most
/// in one place, in step or not, as a share of a ten-degree field: a third of the screen each way.
/// WCAG 2.3.1 allows a quarter. Its exemptions for very bright pairs and unsaturated reds are not claimed.
pub fn flashing_share(second: &[Frame]) -> f32 {
    const TILES: usize = 24;
    const FIELD: usize = TILES / 3;
    let linear: Vec<f32> = (0..=255u8)
        .map(|level| f32::from(level) / 255.0)
        .map(|value| {
            if value <= 0.04045 {
                value / 12.92
            } else {
                ((value + 0.055) / 1.055).powf(2.4)
            }
        })
        .collect();
    let (width, height) = (second[0].width, second[0].height());
    let mut tiles = [[0usize; TILES]; TILES];
    for pixel in 0..width * height {
        let light = || {
            second
                .iter()
                .map(|frame| frame.pixels[pixel].map(|level| linear[usize::from(level)]))
        };
        let general = transitions(
            light().map(|[r, g, b]| 0.2126 * r + 0.7152 * g + 0.0722 * b),
            0.1,
        );
        let red = transitions(light().map(|[r, g, b]| (r - g - b).max(0.0) * 320.0), 20.0);
        if general.max(red) > 6 {
            tiles[pixel / width * TILES / height][pixel % width * TILES / width] += 1;
        }
    }
    let fields = tiles.windows(FIELD).flat_map(|rows| {
        (0..=TILES - FIELD).map(move |left| {
            rows.iter()
                .flat_map(|row| &row[left..left + FIELD])
                .sum::<usize>()
        })
    });
    fields.max().unwrap() as f32 * 9.0 / (width * height) as f32
}

/// Of a film at 30 frames a second.
pub fn assert_few_flashes(frames: &[Frame], name: &str) {
    let worst = frames
        .windows(31)
        .step_by(10)
        .map(flashing_share)
        .fold(0.0, f32::max);
    println!("{name}: at worst {:.1}% of a field flashes", worst * 100.0);
    assert!(worst > 0.0 && worst < 0.25, "{name}: {worst}");
}
