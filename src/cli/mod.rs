//! The command line: what each command and flag does. May import everything.

mod arguments;
mod devices;
mod doctor;

use std::path::Path;
use std::process::ExitCode;

use clap::Parser;

use crate::devices::display::is_opening_window;
use crate::devices::hush_drivers;
use crate::devices::microphones::onsets_in_file;
use crate::model::Micros;
use crate::scoring::check_heuristic;
use crate::show::live::{self, LiveOptions, Overrides};
use crate::show::offline::{self, Exports, Film};
use crate::show::{Output, READER_LEFT, Settings};
use crate::upkeep::logging;
use arguments::{Arguments, Command, Live};

/// Runs that are given no `--seed` can be repeated.
const OFFLINE_SEED: u64 = 1;

/// Runs the `worldtree` program on this process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse().checked();
    logging::start();
    hush_drivers();
    std::panic::set_hook(Box::new(|panic| {
        if !is_opening_window() {
            log::error!("a fault in worldtree itself: {panic}");
        }
    }));
    match obey(arguments) {
        Err(error) if error != READER_LEFT => {
            log::error!("{error}");
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn obey(arguments: Arguments) -> Result<(), String> {
    let config_path = arguments.config.as_deref();
    let Some(command) = arguments.command else {
        return live::run(live_options(arguments.live, config_path));
    };
    let settings = Settings::load(config_path);
    let mut output = Output::create(Path::new("-"))?;
    let outcome = match command {
        Command::Simulate {
            run,
            seconds,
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
                &settings?,
                &run.run_options(OFFLINE_SEED),
                seconds,
                &exports,
            )
        }
        Command::Film {
            run,
            seconds,
            out,
            from,
            fps,
            size,
        } => {
            let film = Film {
                folder: out,
                from_seconds: from,
                seconds,
                frames_per_second: fps,
                size,
            };
            offline::film(settings?, &run.run_options(OFFLINE_SEED), film)
        }
        Command::Score {
            file,
            heuristic,
            bpm,
        } => {
            let mut scoring = settings?.config.scoring;
            scoring.heuristic = heuristic.unwrap_or(scoring.heuristic);
            check_heuristic(&scoring.heuristic)
                .map_err(|fault| format!("--heuristic: {}; {}", fault.cause, fault.remedy))?;
            offline::score(&file, &scoring, bpm, &mut output)
        }
        Command::Onsets { file } => {
            settings?;
            let mut written = Ok(());
            onsets_in_file(&file, |attack, announced| {
                if written.is_ok() {
                    written = output.line(format_args!("{attack:.4} {announced:.4}"));
                }
            })
            .and(written)
        }
        Command::Devices => devices::list(&settings?.config, &mut output),
        Command::Check => {
            let text = toml::to_string(&settings?.config).map_err(|error| error.to_string())?;
            output.line(text.trim_end())?;
            output
                .flush()
                .inspect(|()| log::info!("the settings are fine"))
        }
        Command::Doctor { open_gl: true } => doctor::open_gl().and_then(|name| output.line(name)),
        Command::Doctor { open_gl: false } => doctor::examine(settings, &mut output),
    };
    output.flush().and(outcome)
}

fn live_options(live: Live, config_path: Option<&Path>) -> LiveOptions {
    // So that the staff do not hear the same music every morning.
    let todays_seed = jiff::Timestamp::now().as_second().unsigned_abs();
    LiveOptions {
        run_options: live.run.run_options(todays_seed),
        config_path: config_path.map(Path::to_owned),
        overrides: Overrides {
            fullscreen: (live.fullscreen || live.windowed).then_some(live.fullscreen),
            kiosk: live.kiosk,
            mic: live.mic,
        },
        has_window: !live.no_window,
        quit_after: live.quit_after.map(Micros::from_seconds),
        record: live.record,
    }
}
