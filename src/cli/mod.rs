//! The command line: what each command and flag does. May import everything.

mod arguments;
mod devices;
mod doctor;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use crate::devices::display::is_opening_window;
use crate::devices::microphones::onsets_in_file;
use crate::devices::{Console, silence_drivers};
use crate::model::{Fault, Micros};
use crate::scoring::{Catalogue, Heuristic};
use crate::show::live::{self, FlagOverrides, LiveOptions, Startup};
use crate::show::offline::{self, Exports, Film};
use crate::show::{Failure, Media, Output, Settings, touring};
use crate::upkeep::logging;
use crate::window;
use arguments::{Arguments, Live, Verb};

/// Runs that are given no `--seed` can be repeated.
const OFFLINE_SEED: u64 = 1;

/// Runs the `worldtree` program on this process's arguments.
pub fn run() -> ExitCode {
    run_with(&[])
}

/// [`run`], with more heuristics that config and `--heuristic` can name.
///
/// Each has a name and a function that makes one, which is called for every station. If a name is
/// blank, or clashes with a built-in one or with another of these, it says so and fails.
#[expect(clippy::type_complexity, reason = "an alias would hide what to pass")]
pub fn run_with(heuristics: &[(&'static str, fn() -> Box<dyn Heuristic>)]) -> ExitCode {
    let console = Console::adopt();
    logging::start();
    silence_drivers();
    std::panic::set_hook(Box::new(|panic| {
        if !is_opening_window() {
            log::error!("a fault in worldtree itself: {panic}");
            log::logger().flush();
        }
    }));
    let catalogue = Catalogue::with(heuristics).map_err(Failure::from);
    let code = match catalogue.and_then(|catalogue| obey(Arguments::parse().checked(), &catalogue))
    {
        Ok(()) | Err(Failure::ReaderLeft) => ExitCode::SUCCESS,
        Err(Failure::Fault(fault)) => {
            log::error!("{fault}");
            console.show_last_words(&fault);
            ExitCode::FAILURE
        }
    };
    log::logger().flush();
    code
}

fn obey(arguments: Arguments, catalogue: &Catalogue) -> Result<(), Failure> {
    let config_path = arguments.config.as_deref();
    let Some(command) = arguments.command else {
        let startup = Startup::new(live_options(arguments.live, config_path), catalogue)?;
        if startup.options.has_window {
            return window::run(startup);
        }
        return Ok(live::start(startup)?.run_without_window()?);
    };
    let mut settings = Settings::load(config_path, catalogue);
    let mut media = Media::default();
    // The other commands use no track, drum or logo, and so decode none.
    if let Verb::Simulate { .. }
    | Verb::Film { .. }
    | Verb::Check
    | Verb::Doctor {
        open_gl: false,
        remember_monitors: false,
    } = command
    {
        settings = settings.and_then(|settings| {
            media = settings.read_media()?;
            Ok(settings)
        });
    }
    let track = media.recordings.track_beat(0);
    let remarks = settings.as_ref().map_or(0, |it| it.log_remarks(track));
    let mut output = Output::stdout();
    let outcome = match command {
        Verb::Simulate {
            run,
            seconds,
            control,
            birds,
            crowd,
            sound,
        } => {
            let exports = Exports {
                birds,
                crowd,
                sound,
            };
            offline::simulate(
                &(settings?, media),
                &run.options(OFFLINE_SEED),
                seconds,
                &control,
                &exports,
            )
        }
        Verb::Film {
            run,
            seconds,
            out,
            from,
            fps,
            size,
        } => {
            let film = Film {
                out,
                from_seconds: from,
                seconds,
                frames_per_second: fps,
                size,
            };
            offline::film((settings?, media), run.options(OFFLINE_SEED), film)
        }
        Verb::Score {
            file,
            call: Some(call),
            ..
        } => offline::score_echo(&file, &call, &settings?),
        Verb::Score {
            file,
            call: None,
            heuristic,
            bpm,
        } => offline::score(&file, &settings?, heuristic, bpm),
        Verb::Onsets { file } => {
            settings?;
            let mut written = Ok(());
            onsets_in_file(&file, |attack, announced| {
                if written.is_ok() {
                    written = output.line(format_args!("{attack:.4} {announced:.4}"));
                }
            })
            .map_err(Failure::from)
            .and(written)
        }
        Verb::Report { out, from, to } => offline::report(&settings?, &out, [from, to]),
        Verb::Export { out } => touring::export(&settings?, &out)
            .inspect(|()| log::info!("{} holds the settings and their files", out.display())),
        Verb::Import { file } => {
            let told = touring::import(&file, &Settings::path(config_path), catalogue)?;
            log::info!("{told}");
            Ok(())
        }
        Verb::Devices => devices::list(&settings?.config, &mut output),
        Verb::Check => {
            let settings = settings?;
            if let Some(fault) = settings.missing_fonts().into_iter().next() {
                return Err(fault.into());
            }
            let mut config = settings.config;
            match track {
                None => config.music.bpm = Some(config.music.resting_bpm()),
                Some(track) => config.music.bpm = track.is_known().then_some(track.bpm),
            }
            config.music.first_beat_seconds = (track.map(|it| it.first_beat_s))
                .or(config.music.first_beat_seconds)
                .or(Some(0.0));
            for (key, secret) in config.secrets_mut() {
                if !std::mem::take(secret).is_none() {
                    output.line(format_args!("# {key} is set, and left out here"))?;
                }
            }
            let text = toml::to_string(&config).map_err(|error| {
                Fault::new(
                    format!("the settings cannot be printed: {error}"),
                    "keep the config in a folder with a plain name",
                )
            })?;
            output.line(text.trim_end())?;
            output.flush().inspect(|()| match remarks {
                0 => log::info!("the settings are fine"),
                _ => log::info!("the settings work, but see above"),
            })
        }
        Verb::Doctor { open_gl: true, .. } => doctor::try_open_gl(&mut output),
        Verb::Doctor {
            remember_monitors: true,
            ..
        } => doctor::remember_monitors(),
        Verb::Doctor { .. } => doctor::examine(settings, &mut output),
    };
    output.flush().and(outcome)
}

fn live_options(live: Live, config_path: Option<&Path>) -> LiveOptions {
    // So that the staff do not hear the same music every morning.
    let todays_seed = jiff::Timestamp::now().as_second().unsigned_abs();
    LiveOptions {
        run: live.run.options(todays_seed),
        config_path: config_path.map(Path::to_owned),
        overrides: FlagOverrides {
            fullscreen: (live.fullscreen || live.windowed).then_some(live.fullscreen),
            kiosk: live.kiosk,
            mic: live.mic,
        },
        has_window: !live.no_window,
        opens_set_up: live.setup,
        quit_after: live.quit_after.map(Micros::from_seconds),
        record: live.record,
    }
}
