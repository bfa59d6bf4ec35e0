//! The venue's logo, read from its PNG file.

use std::io::Cursor;
use std::path::Path;

use glam::{UVec2, Vec3};
use png::{BitDepth, ColorType, Decoder, DecodingError, Info, Transformations};

use super::bitmap::Bitmap;
use crate::config::Mistake;
use crate::stage::paint::LUMA;

const LONGEST_SIDE_PX: u32 = 4096;
const MOST_MIB: u64 = 16;
/// More than a corner of any screen shows, and what every driver holds.
const KEPT_SIDE_PX: u32 = 1024;
/// Ink with less light than this has a contrast of under 3 to 1 on the evening sky, and with more
/// than that on the plate.
const DARK: f32 = 0.16;
const PALE: f32 = 0.5;
const PLATE: [u8; 3] = [240, 234, 224];
const SAVE_AGAIN: &str = "save the logo again as a PNG file";

/// `None` for an empty path.
pub fn read_logo(path: &Path) -> Result<Bitmap, Mistake> {
    let refusal = |cause: String, remedy: &str| {
        Mistake::new("picture.logo", format!("{path:?} {cause}"), remedy)
    };
    let unreadable = |error| {
        refusal(
            format!("cannot be read: {error}"),
            "check the path and its permissions",
        )
    };
    let damaged = |error: DecodingError| match error {
        DecodingError::IoError(_) => refusal("is cut short".to_owned(), SAVE_AGAIN),
        _ => refusal(
            format!(
                "is damaged or is no PNG: {}",
                error.to_string().trim_end_matches('.')
            ),
            SAVE_AGAIN,
        ),
    };
    let file = path.metadata().map_err(unreadable)?;
    if !file.is_file() {
        return Err(refusal("is no file".to_owned(), "name a PNG file"));
    }
    if file.len() > MOST_MIB << 20 {
        return Err(refusal(
            format!("is over {MOST_MIB} MiB"),
            "save it at a smaller size",
        ));
    }
    let mut decoder = Decoder::new(Cursor::new(std::fs::read(path).map_err(unreadable)?));
    decoder.set_transformations(Transformations::EXPAND | Transformations::ALPHA);
    let size = UVec2::from(decoder.read_header_info().map_err(damaged)?.size());
    if size.max_element() > LONGEST_SIDE_PX {
        let remedy = format!("scale it down to {LONGEST_SIDE_PX} a side or less");
        return Err(refusal(
            format!("has {}x{} pixels", size.x, size.y),
            &remedy,
        ));
    }
    let bitmap = fitted(decode(decoder).map_err(damaged)?.trimmed());
    Ok(if is_lost_at_dusk(&bitmap) {
        fitted(on_a_plate(&bitmap))
    } else {
        bitmap
    })
}

fn fitted(mut bitmap: Bitmap) -> Bitmap {
    while bitmap.size.max_element() > KEPT_SIDE_PX {
        bitmap = bitmap.halved();
    }
    bitmap
}

fn decode(decoder: Decoder<Cursor<Vec<u8>>>) -> Result<Bitmap, DecodingError> {
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![
        0;
        reader
            .output_buffer_size()
            .ok_or(DecodingError::LimitsExceeded)?
    ];
    let frame = reader.next_frame(&mut bytes)?;
    reader.finish()?;
    let (info, samples) = (reader.info(), frame.color_type.samples());
    let sample_bytes = if frame.bit_depth == BitDepth::Sixteen {
        2
    } else {
        1
    };
    let curve = curve_to_srgb(info);
    let pixels = bytes[..frame.buffer_size()].chunks_exact(samples * sample_bytes);
    let mut pixels: Vec<[u8; 4]> = pixels
        .map(|it| {
            let colour = |channel: usize| {
                let at = channel.min(samples - 2) * sample_bytes;
                curve[usize::from(u16::from_be_bytes([it[at], it[at + sample_bytes - 1]]))]
            };
            [
                colour(0),
                colour(1),
                colour(2),
                it[(samples - 1) * sample_bytes],
            ]
        })
        .collect();
    if let Some(profile) =
        (info.icc_profile.as_ref()).filter(|_| frame.color_type == ColorType::Rgba)
        && let Some(profile) = qcms::Profile::new_from_slice(profile, false)
        && let Some(to_srgb) = qcms::Transform::new(
            &profile,
            &qcms::Profile::new_sRGB(),
            qcms::DataType::RGBA8,
            qcms::Intent::Perceptual,
        )
    {
        to_srgb.apply(pixels.as_flattened_mut());
    }
    Ok(Bitmap {
        size: UVec2::new(frame.width, frame.height),
        pixels: pixels.into_iter().map(Bitmap::ink).collect(),
    })
}

/// For each 16-bit sample. As in a browser, a profile outranks a gamma, and one near 2.2 means sRGB.
fn curve_to_srgb(info: &Info) -> Vec<u8> {
    let gamma = (info.gama_chunk.map(|it| it.into_value()))
        .filter(|it| *it > 0.0 && (it * 2.2 - 1.0).abs() > 0.05)
        .filter(|_| info.srgb.is_none() && info.icc_profile.is_none());
    let level = |sample: u16| {
        let Some(gamma) = gamma else {
            return (sample >> 8) as u8;
        };
        let light = (f32::from(sample) / f32::from(u16::MAX)).powf(gamma.recip());
        let encoded = if light < 0.003_130_8 {
            12.92 * light
        } else {
            1.055 * light.powf(1.0 / 2.4) - 0.055
        };
        (255.0 * encoded).round() as u8
    };
    (0..=u16::MAX).map(level).collect()
}

/// Whether much of its outline is dark, as with a logo that was made for white paper.
fn is_lost_at_dusk(bitmap: &Bitmap) -> bool {
    let (mut outline, mut dark, mut pale) = (0, 0, 0);
    for pair in bitmap
        .pixels
        .chunks(bitmap.size.x as usize)
        .flat_map(<[_]>::array_windows)
    {
        let [a, b] = *pair;
        if (a[3] < 128) != (b[3] < 128) {
            let [red, green, blue, alpha] = if a[3] < 128 { b } else { a }.map(f32::from);
            let light = (Vec3::new(red, green, blue) / alpha).powf(2.2).dot(LUMA);
            (outline, dark, pale) = (
                outline + 1,
                dark + u32::from(light < DARK),
                pale + u32::from(light > PALE),
            );
        }
    }
    4 * dark > outline && dark > pale
}

/// On a pale card with round corners, which keeps the venue's own colours.
fn on_a_plate(bitmap: &Bitmap) -> Bitmap {
    let margin = (bitmap.size.min_element() / 4).max(2);
    let size = bitmap.size + 2 * margin;
    let pixel = |index: u32| {
        let at = UVec2::new(index % size.x, index / size.x);
        let inner = at.clamp(UVec2::splat(margin), size - margin - 1);
        let cover = (margin as f32 - at.as_vec2().distance(inner.as_vec2())).clamp(0.0, 1.0);
        let plate = Bitmap::ink([PLATE[0], PLATE[1], PLATE[2], (255.0 * cover) as u8]);
        let ink = if at == inner {
            bitmap.at(at - margin)
        } else {
            [0; 4]
        };
        std::array::from_fn(|it| {
            ink[it].saturating_add((u16::from(plate[it]) * u16::from(255 - ink[3]) / 255) as u8)
        })
    };
    Bitmap {
        size,
        pixels: (0..size.element_product()).map(pixel).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn png(size: [u32; 2], (colour, depth): (ColorType, BitDepth), pixel: &[u8]) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
        encoder.set_color(colour);
        encoder.set_depth(depth);
        encoder.set_palette(&[200, 100, 0][..]);
        let pixels = pixel.repeat((size[0] * size[1]) as usize);
        encoder
            .write_header()
            .unwrap()
            .write_image_data(&pixels)
            .unwrap();
        bytes
    }

    fn read(bytes: &[u8]) -> Result<Bitmap, Mistake> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read_logo(file.path())
    }

    #[test]
    fn every_kind_of_png_reads_and_a_large_one_is_scaled_down() {
        use {BitDepth::*, ColorType::*};
        for (kind, pixel, ink) in [
            ((Rgba, Eight), &[200, 100, 0, 51][..], [40, 20, 0, 51]),
            ((Rgb, Sixteen), &[200, 0, 100, 0, 0, 0], [200, 100, 0, 255]),
            ((Indexed, Eight), &[0], [200, 100, 0, 255]),
            ((Grayscale, Eight), &[9], [9, 9, 9, 255]),
            ((GrayscaleAlpha, Eight), &[255, 7], [7, 7, 7, 7]),
        ] {
            let bitmap = read(&png([2049, 3], kind, pixel)).unwrap();
            assert_eq!(
                (bitmap.size.to_array(), bitmap.pixels[512]),
                ([513, 1], ink)
            );
        }
    }

    #[test]
    fn clear_margins_go_dark_ink_gets_a_plate_and_a_gamma_is_obeyed() {
        let stripes = |ink: [u8; 4], gamma: Option<f32>| {
            let mut bytes = Vec::new();
            let mut encoder = png::Encoder::new(&mut bytes, 100, 100);
            encoder.set_color(ColorType::Rgba);
            gamma.inspect(|it| encoder.set_source_gamma(png::ScaledFloat::new(*it)));
            let is_inked =
                |x: u32, y: u32| (30..70).contains(&x) && (40..60).contains(&y) && x % 10 != 5;
            let pixels = (0..10_000).flat_map(|at| {
                if is_inked(at % 100, at / 100) {
                    ink
                } else {
                    [0; 4]
                }
            });
            encoder
                .write_header()
                .unwrap()
                .write_image_data(&Vec::from_iter(pixels))
                .unwrap();
            read(&bytes).unwrap()
        };
        let linear = stripes([147, 48, 11, 255], Some(1.0));
        assert_eq!(
            (linear.size.to_array(), linear.pixels[0]),
            ([40, 20], [200, 120, 59, 255])
        );
        let black = stripes([0, 0, 0, 255], None);
        let seen = [[0, 0], [9, 9], [10, 9]].map(|it| black.at(it.into()));
        assert_eq!(seen, [[0; 4], [0, 0, 0, 255], [240, 234, 224, 255]]);
    }

    #[test]
    fn one_that_is_oversized_cut_or_damaged_anywhere_is_refused() {
        let kind = (ColorType::Rgb, BitDepth::Eight);
        let cause = |bytes: &[u8]| read(bytes).err().unwrap().cause;
        assert!(cause(&png([4097, 1], kind, &[1, 2, 3])).ends_with("has 4097x1 pixels"));
        assert!(cause(b"\xff\xd8\xff\xe0 a JPEG file").contains("is no PNG"));
        let whole = png([8, 8], kind, &[1, 2, 3]);
        for place in 0..whole.len() {
            let mut damaged = whole.clone();
            damaged[place] ^= 0x10;
            assert!(
                read(&damaged).is_err() && read(&whole[..place]).is_err(),
                "{place}"
            );
        }
    }
}
