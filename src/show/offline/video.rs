//! A film as an MP4 file, through the `ffmpeg` program.
//!
//! One pipe cannot carry both picture and sound, so each goes to a scratch file, and the two are
//! joined at the end. Until then an earlier film of that name is whole.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use super::offline_run::{SOUND_CHANNELS, SOUND_RATE_HZ};
use crate::config::free_name_beside;
use crate::model::Fault;
use crate::show::Failure;
use crate::show::output::claim::{Claim, Replacements};
use crate::show::output::kind::OutputKind;

/// What browsers and phones play: H.264 in 4:2:0, with even sides and the colours of HD.
/// From ffmpeg 7.1 only a filter can name the colours.
const PICTURE: &str = "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2,scale=out_color_matrix=bt709,format=yuv420p,\
    setparams=colorspace=bt709:color_primaries=bt709:color_trc=iec61966-2-1:range=tv \
    -c:v libx264 -preset veryfast -crf 17 picture.mp4";
const JOINED: &str = "-c:v copy -c:a aac -b:a 192k -af apad -movflags +faststart film.mp4";

pub struct Video {
    claim: Claim,
    replacement: Replacements,
    has_earlier: bool,
    encoder: Encoder,
    frames: u64,
    frames_per_second: f64,
    scratch: TempDir,
}

/// A video's sound until the two are joined.
pub struct Soundtrack {
    file: BufWriter<File>,
    /// Samples that come before the first frame.
    unwanted: usize,
}

/// A running `ffmpeg`, which is stopped if the film is given up.
struct Encoder {
    child: Child,
    log: PathBuf,
}

pub fn find_ffmpeg() -> Result<(), Fault> {
    let remedy =
        "install it, on Debian with `sudo apt install ffmpeg`, or give --out a folder for frames";
    let cause = match Command::new("ffmpeg")
        .args(["-hide_banner", "-encoders"])
        .output()
    {
        Ok(listed) if String::from_utf8_lossy(&listed.stdout).contains("libx264") => return Ok(()),
        Ok(_) => "a video needs an ffmpeg that has libx264, and this one has not".to_owned(),
        Err(error) => format!("a video needs the ffmpeg program, which cannot be run: {error}"),
    };
    Err(Fault::new(cause, remedy))
}

impl Video {
    pub fn begin(
        path: &Path,
        [width, height]: [u32; 2],
        frames_per_second: f64,
        from_seconds: f64,
    ) -> Result<(Self, Soundtrack), Failure> {
        let has_earlier = path.metadata().is_ok_and(|it| it.is_file() && it.len() > 0);
        let mut replacement = Replacements::default();
        let claim = replacement.claim(path, OutputKind::Video)?;
        let scratch = TempDir::with_prefix("worldtree-").map_err(scratch_failure)?;
        let sound = File::create(scratch.path().join("sound")).map_err(scratch_failure)?;
        let input =
            format!("-f rawvideo -pix_fmt rgba -s {width}x{height} -r {frames_per_second} -i -");
        let soundtrack = Soundtrack {
            file: BufWriter::new(sound),
            unwanted: (from_seconds * f64::from(SOUND_RATE_HZ)).round() as usize * SOUND_CHANNELS,
        };
        let video = Self {
            claim,
            replacement,
            has_earlier,
            encoder: Encoder::start(&format!("{input} {PICTURE}"), scratch.path())?,
            frames: 0,
            frames_per_second,
            scratch,
        };
        Ok((video, soundtrack))
    }

    pub fn add_frame(&mut self, rgba: &[u8]) -> Result<(), Failure> {
        self.frames += 1;
        match self
            .encoder
            .child
            .stdin
            .as_mut()
            .map(|pipe| pipe.write_all(rgba))
        {
            Some(Ok(())) => Ok(()),
            _ => Err(self.encoder.fault().into()),
        }
    }

    /// Comes after the soundtrack's own `finish`. With no frame, there is no film.
    /// One that is not whole replaces no earlier one.
    pub fn finish(mut self, is_whole: bool) -> Result<(), Failure> {
        if self.frames == 0 {
            return Ok(());
        }
        self.encoder.finish()?;
        let seconds = self.frames as f64 / self.frames_per_second;
        let inputs =
            format!("-i picture.mp4 -f f32le -ar {SOUND_RATE_HZ} -ac {SOUND_CHANNELS} -i sound");
        Encoder::start(
            &format!("{inputs} -t {seconds} {JOINED}"),
            self.scratch.path(),
        )?
        .finish()?;
        let mut film = File::open(self.scratch.path().join("film.mp4")).map_err(scratch_failure)?;
        let mut path = self.claim.path().to_owned();
        if self.has_earlier && !is_whole {
            path = free_name_beside(&path, "mp4").map_err(|it| Failure::of_writing(&path, &it))?;
            log::info!(
                "the earlier film stays, and what was filmed is {}",
                path.display()
            );
            self.replacement = Replacements::default();
            self.claim = self.replacement.claim(&path, OutputKind::Video)?;
        }
        io::copy(&mut film, &mut self.claim.overwrite()?)
            .map_err(|error| Failure::of_writing(&path, &error))?;
        self.replacement.commit()
    }
}

impl Soundtrack {
    /// Takes all the sound from the show's start.
    pub fn add(&mut self, samples: &[f32]) -> Result<(), Failure> {
        let skipped = self.unwanted.min(samples.len());
        self.unwanted -= skipped;
        (samples[skipped..].iter())
            .try_for_each(|sample| self.file.write_all(&sample.to_le_bytes()))
            .map_err(scratch_failure)
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        // A film shorter than one step has heard nothing, and a stream cannot be empty.
        self.unwanted = 0;
        self.add(&[0.0; SOUND_CHANNELS])?;
        self.file.flush().map_err(scratch_failure)
    }
}

impl Encoder {
    /// No argument has a space in it, as every file is in `folder`.
    fn start(arguments: &str, folder: &Path) -> Result<Self, Failure> {
        let log = folder.join("log");
        let mut command = Command::new("ffmpeg");
        command
            .args(["-hide_banner", "-v", "error"])
            .args(arguments.split_whitespace())
            .current_dir(folder)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(File::create(&log).map_err(scratch_failure)?);
        // Ctrl+C is ours to take, so that the film is finished.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let child = command.spawn().map_err(|error| {
            Fault::new(format!("cannot start ffmpeg: {error}"), "install it again")
        })?;
        Ok(Self { child, log })
    }

    fn finish(&mut self) -> Result<(), Fault> {
        match self.child.wait() {
            Ok(status) if status.success() => Ok(()),
            _ => Err(self.fault()),
        }
    }

    fn fault(&mut self) -> Fault {
        self.child.wait().ok();
        let log = std::fs::read_to_string(&self.log).unwrap_or_default();
        let said = log.lines().next().unwrap_or("it gave no reason");
        let remedy = format!(
            "check free space in {}, or try a smaller --size",
            std::env::temp_dir().display()
        );
        Fault::new(format!("ffmpeg failed: {said}"), remedy)
    }
}

impl Drop for Encoder {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn scratch_failure(error: io::Error) -> Failure {
    Failure::of_writing(&std::env::temp_dir(), &error)
}
