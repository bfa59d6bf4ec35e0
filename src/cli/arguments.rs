//! The flags, their help and their limits.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, CommandFactory, Parser, Subcommand};
use jiff::civil::Date;

use crate::config::{date_in, expand_home};
use crate::devices::midi_file::Play;
use crate::model::Micros;
use crate::show::RunOptions;
use crate::show::offline::TimedControl;

const DAY_SECONDS: f64 = 86_400.0;
/// Long enough for a whole visit.
const DEMO_SECONDS: &str = "110";
const MAX_SIDE_PIXELS: u32 = 8192;

/// A drum installation: play well, and birds fly out of the world tree to you.
///
/// Without a command, this runs the show. Play a MIDI kit or a game drum, click a drum, or type A S, D F, H J, K L.
/// F11 switches fullscreen, Ctrl+Alt+Shift+S opens the set-up screen, and Esc quits.
#[derive(Parser)]
#[command(name = "worldtree", version)]
pub struct Arguments {
    /// Settings that differ from the defaults [default: your config.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE", value_parser = path())]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub live: Live,
    #[command(subcommand)]
    pub command: Option<Verb>,
}

#[derive(Args, Default, PartialEq)]
pub struct Live {
    /// Fill the screen
    #[arg(long, group = "screen")]
    pub fullscreen: bool,
    /// Run in a window, and not as a kiosk
    #[arg(long, group = "screen")]
    pub windowed: bool,
    /// Run all but the picture
    #[arg(long, group = "screen")]
    pub no_window: bool,
    /// Fullscreen, and no visitor's key quits or opens anything
    #[arg(long, conflicts_with = "windowed")]
    pub kiosk: bool,
    /// Start with the set-up screen open
    #[arg(long, conflicts_with = "no_window")]
    pub setup: bool,
    /// Listen for a drum on the default microphone, unless the config names one
    #[arg(long)]
    pub mic: bool,
    /// End after this many seconds
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub quit_after: Option<f64>,
    /// Record the visitors' strokes to a file that --play plays back
    #[arg(long, value_name = "FILE.mid", value_parser = path())]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub run: RunFlags,
}

#[derive(Args, Default, PartialEq)]
pub struct RunFlags {
    /// The same seed, config and input give the same run offline
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Play a MIDI file from time 0, as if it were a device; may be repeated
    #[arg(long, value_name = "[STATION=]FILE.mid", value_parser = path().map(play))]
    play: Vec<Play>,
    /// Play a whole visit by itself, until a real stroke takes over
    #[arg(long)]
    demo: bool,
    /// Write what happens as JSON Lines; - is standard output
    #[arg(long, value_name = "FILE", value_parser = path())]
    trace: Option<PathBuf>,
    /// Start the clock as if the show had run this many days
    #[arg(long, value_name = "N", value_parser = |text: &str| number(text, 0.0..=3650.0))]
    start_day: Option<f64>,
}

#[derive(Subcommand)]
pub enum Verb {
    /// Run the show offline, as fast as it goes, with no device or display
    Simulate {
        /// How long a show to run [with --demo: 110]
        #[arg(long, value_name = "S", value_parser = seconds, required = false, required_unless_present = "demo", default_value_if("demo", "true", DEMO_SECONDS))]
        seconds: f64,
        /// Write a row for each bird at each step
        #[arg(long, value_name = "FILE.csv", value_parser = path())]
        birds: Option<PathBuf>,
        /// Write where people walk, in PedPy's text format
        #[arg(long, value_name = "FILE.txt", value_parser = path())]
        crowd: Option<PathBuf>,
        /// Write what the speakers would play
        #[arg(long, value_name = "FILE.wav", value_parser = path())]
        sound: Option<PathBuf>,
        /// Give a staff control so far into the show, as in 20=/mute; may be repeated
        #[arg(long, value_name = "S=ROUTE", value_parser = timed_control)]
        control: Vec<TimedControl>,
        #[command(flatten)]
        run: RunFlags,
    },
    /// Run the show offline and draw it to a video or to numbered PNG frames
    Film {
        /// How long a film to make [with --demo: 110]
        #[arg(long, value_name = "S", value_parser = seconds, required = false, required_unless_present = "demo", default_value_if("demo", "true", DEMO_SECONDS))]
        seconds: f64,
        /// A video with sound, which needs ffmpeg; or a folder for the frames
        #[arg(long, value_name = "FILE.mp4|DIR", value_parser = path())]
        out: PathBuf,
        /// Begin this far into the show
        #[arg(long, value_name = "S", default_value = "0", value_parser = seconds)]
        from: f64,
        /// Frames a second
        #[arg(long, value_name = "N", default_value = "30", value_parser = |text: &str| number(text, 0.001..=1000.0))]
        fps: f64,
        /// In pixels
        #[arg(long, value_name = "WxH", default_value = "1920x1080", value_parser = size)]
        size: [u32; 2],
        #[command(flatten)]
        run: RunFlags,
    },
    /// Rate one player's MIDI file, as CSV with ten rows a second
    Score {
        /// The performance
        #[arg(value_name = "FILE.mid", value_parser = path())]
        file: PathBuf,
        /// Judge it as an echo of this phrase, as the guide would
        #[arg(long, value_name = "CALL.mid", value_parser = path(), conflicts_with_all = ["heuristic", "bpm"])]
        call: Option<PathBuf>,
        /// The judge to use [default: the config's]
        #[arg(long, value_name = "NAME")]
        heuristic: Option<String>,
        /// Judge against music at this tempo, whose first beat is at 0 [default: free play]
        #[arg(long, value_name = "N", value_parser = |text: &str| number(text, 10.0..=1000.0))]
        bpm: Option<f64>,
    },
    /// Find the strokes in a recording: the time of each, and when it was announced
    Onsets {
        /// A WAV, AIFF, FLAC, Ogg Vorbis, MP3 or m4a file
        #[arg(value_parser = path())]
        file: PathBuf,
    },
    /// Write the visitor figures as one printable HTML file
    Report {
        /// The file to write; - is standard output, and a .csv file gets a row for each day
        #[arg(long, value_name = "FILE.html", value_parser = path())]
        out: PathBuf,
        /// The first day, such as 2027-03-01
        #[arg(long, value_name = "DATE", value_parser = date_in)]
        from: Option<Date>,
        /// The last day
        #[arg(long, value_name = "DATE", value_parser = date_in)]
        to: Option<Date>,
    },
    /// Pack the settings, with every file that they name, for another computer
    Export {
        /// The archive to write. It holds no password, PIN or alert address
        #[arg(long, value_name = "FILE.zip", value_parser = path())]
        out: PathBuf,
    },
    /// Make an export's settings those of this computer. The old ones stay under Earlier
    Import {
        /// An archive from `export`
        #[arg(value_name = "FILE.zip", value_parser = path())]
        file: PathBuf,
    },
    /// List MIDI ports, gamepads and audio devices, and the station that each would feed
    Devices,
    /// Check the config and print the settings in force
    Check,
    /// Check display, OpenGL, MIDI, sound, config and permissions, and say what to do
    Doctor {
        /// Try OpenGL only
        #[arg(long, hide = true)]
        open_gl: bool,
        /// Only writes down the mode and rotation of each monitor.
        #[arg(long, hide = true)]
        remember_monitors: bool,
    },
}

impl Arguments {
    /// Exits if a flag of the show stands before another command, where it would do nothing.
    pub fn checked(self) -> Self {
        if self.command.is_some() && self.live != Live::default() {
            let message =
                "only --config may stand before a command; write its other flags after it";
            Self::command()
                .error(clap::error::ErrorKind::ArgumentConflict, message)
                .exit();
        }
        self
    }
}

impl RunFlags {
    pub fn options(self, default_seed: u64) -> RunOptions {
        RunOptions {
            seed: self.seed.unwrap_or(default_seed),
            start: Micros::from_seconds(self.start_day.unwrap_or(0.0) * DAY_SECONDS),
            plays: self.play,
            is_demo: self.demo,
            trace: self.trace,
        }
    }
}

fn timed_control(text: &str) -> Result<TimedControl, String> {
    let parts = text.split_once('=').filter(|(time, _)| !time.contains('/'));
    let (time, request) = parts.ok_or("write the time and the route, as in 20=/mute")?;
    Ok(TimedControl {
        seconds: seconds(time)?,
        request: request.to_owned(),
    })
}

/// A shell leaves the `~` in `--trace=~/file` and `--play 2=~/file`.
fn path() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| expand_home(&path))
}

fn play(path: PathBuf) -> Play {
    let numbered = path.to_str().and_then(|text| {
        let (station, file) = text.split_once('=')?;
        Some(Play {
            station: Some(station.parse().ok()?),
            path: expand_home(file.as_ref()),
        })
    });
    numbered.unwrap_or(Play {
        station: None,
        path,
    })
}

fn seconds(text: &str) -> Result<f64, String> {
    number(text, 0.0..=366.0 * DAY_SECONDS)
}

fn number(text: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
    let value = text.parse().ok().filter(|value| range.contains(value));
    value.ok_or_else(|| format!("use a number from {} to {}", range.start(), range.end()))
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| {
        text.parse()
            .ok()
            .filter(|side| (16..=MAX_SIDE_PIXELS).contains(side))
    };
    let sides = text.split_once(['x', 'X', '×']);
    sides
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or_else(|| format!("write it like 1920x1080, each side from 16 to {MAX_SIDE_PIXELS}"))
}
