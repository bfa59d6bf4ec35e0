//! Frames from `film` or from the screen, and measures of them.

use std::ops::Range;
use std::path::Path;

use super::{Hall, repository};

/// A private screen, for the OpenGL that `film` needs.
const SCREEN: &str = r#"
Xvfb -displayfd 3 -nolisten tcp 3>display 2>/dev/null & X=$!
trap 'kill $X; wait $X; rm display' EXIT
await test -s display
export DISPLAY=":$(cat display)" LIBGL_ALWAYS_SOFTWARE=1
"#;
pub const NOBODY: &str = "[crowd]\npeople = 0\n";

#[derive(Clone, PartialEq)]
pub struct Frame {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Frame {
    pub fn read(path: &Path) -> Self {
        let file = std::io::BufReader::new(std::fs::File::open(path).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        Self {
            width: reader.next_frame(&mut bytes).unwrap().width as usize,
            pixels: bytes.as_chunks().0.to_vec(),
        }
    }

    /// The root mean square of the second difference of grey along rows.
    pub fn fine_detail(&self) -> f64 {
        let grey =
            |[r, g, b]: [u8; 3]| 0.299 * f64::from(r) + 0.587 * f64::from(g) + 0.114 * f64::from(b);
        let runs = self
            .pixels
            .chunks(self.width)
            .flat_map(|row| row.windows(3));
        let squares = runs.map(|run| (grey(run[0]) - 2.0 * grey(run[1]) + grey(run[2])).powi(2));
        (squares.sum::<f64>() / self.pixels.len() as f64).sqrt()
    }

    pub fn height(&self) -> usize {
        self.pixels.len() / self.width
    }

    /// The pixels in a part of the picture, given in shares of its width and height.
    pub fn part(&self, across: Range<f32>, down: Range<f32>) -> Vec<[u8; 3]> {
        let span = |shares: Range<f32>, whole: usize| {
            (shares.start * whole as f32) as usize..(shares.end * whole as f32) as usize
        };
        let columns = span(across, self.width);
        span(down, self.height())
            .flat_map(|row| self.pixels[row * self.width..][columns.clone()].to_vec())
            .collect()
    }
}

pub fn film(hall: &Hall, config: &str, arguments: &str) -> Vec<Frame> {
    film_through("", hall, config, arguments)
}

/// `driver` comes before the command, and sets up its OpenGL.
pub fn film_through(driver: &str, hall: &Hall, config: &str, arguments: &str) -> Vec<Frame> {
    hall.write("show.toml", config);
    hall.script(
        &[],
        &format!(
            "{SCREEN}rm -rf out; {driver} worldtree film --config show.toml --out out {arguments}"
        ),
    );
    let mut paths: Vec<_> = hall
        .path("out")
        .read_dir()
        .unwrap()
        .map(|file| file.unwrap().path())
        .collect();
    paths.sort();
    paths.iter().map(|path| Frame::read(path)).collect()
}

pub fn still(hall: &Hall, config: &str, arguments: &str) -> Frame {
    film(hall, config, &format!("--seconds 1 --fps 1 {arguments}")).remove(0)
}

pub fn table() -> String {
    std::fs::read_to_string(repository("config/table.toml")).unwrap()
}

/// The mean difference of a channel, in levels.
pub fn difference(one: &[[u8; 3]], other: &[[u8; 3]]) -> f32 {
    let levels = one.as_flattened().iter().zip(other.as_flattened());
    levels.map(|(a, b)| f32::from(a.abs_diff(*b))).sum::<f32>() / (3 * one.len()) as f32
}

pub fn brightest(pixels: &[[u8; 3]]) -> u8 {
    *pixels.as_flattened().iter().max().unwrap()
}

/// Four players who lock in, as arguments.
pub fn quartet(hall: &Hall) -> &'static str {
    let stroke = |eighth: u32| {
        let index = eighth as usize;
        (
            f64::from(eighth) * 0.3125,
            [36, 42, 38, 42][index % 4],
            [120, 70][index % 2],
        )
    };
    hall.write("groove.mid", super::midi_file((0..400).map(stroke)));
    "--play 1=groove.mid --play 2=groove.mid --play 3=groove.mid --play 4=groove.mid"
}
