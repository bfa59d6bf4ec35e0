//! The venue's logo, read from its PNG file.

use std::io::Cursor;
use std::path::Path;

use glam::UVec2;
use png::{ColorType, Decoder, DecodingError, Transformations};

use super::print::Print;
use crate::config::Mistake;

const LONGEST_SIDE_PX: u32 = 4096;
const MOST_MIB: u64 = 16;
/// More than a corner of any screen shows, and what every driver holds.
const KEPT_SIDE_PX: u32 = 1024;
const SAVE_AGAIN: &str = "save the logo again as a PNG file";

/// `None` for an empty path.
pub fn read_logo(path: &Path) -> Result<Option<Print>, Mistake> {
    if path.as_os_str().is_empty() {
        return Ok(None);
    }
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
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let size = UVec2::from(decoder.read_header_info().map_err(damaged)?.size());
    if size.max_element() > LONGEST_SIDE_PX {
        let remedy = format!("scale it down to {LONGEST_SIDE_PX} a side or less");
        return Err(refusal(
            format!("has {}x{} pixels", size.x, size.y),
            &remedy,
        ));
    }
    let mut print = decode(decoder).map_err(damaged)?;
    while print.size.max_element() > KEPT_SIDE_PX {
        print = print.halved();
    }
    Ok(Some(print))
}

fn decode(decoder: Decoder<Cursor<Vec<u8>>>) -> Result<Print, DecodingError> {
    let mut reader = decoder.read_info()?;
    let mut bytes = vec![
        0;
        reader
            .output_buffer_size()
            .ok_or(DecodingError::LimitsExceeded)?
    ];
    let frame = reader.next_frame(&mut bytes)?;
    reader.finish()?;
    let samples = frame.color_type.samples();
    let pixels = bytes[..frame.buffer_size()]
        .chunks_exact(samples)
        .map(|it| match frame.color_type {
            ColorType::GrayscaleAlpha => Print::ink([it[0], it[0], it[0], it[1]]),
            _ => Print::ink([it[0], it[1], it[2], it[3]]),
        });
    Ok(Print {
        size: UVec2::new(frame.width, frame.height),
        pixels: pixels.collect(),
    })
}

#[cfg(test)]
mod tests {
    use png::BitDepth;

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

    fn read(bytes: &[u8]) -> Result<Print, Mistake> {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, bytes).unwrap();
        read_logo(file.path()).map(Option::unwrap)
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
            let print = read(&png([2049, 3], kind, pixel)).unwrap();
            assert_eq!((print.size.to_array(), print.pixels[512]), ([513, 1], ink));
        }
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
