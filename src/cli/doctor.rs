//! `doctor`: everything that the show needs, checked, with a remedy for each failure.

use std::path::Path;
use std::process::Command;

use crate::config::{Config, try_writing_in};
use crate::devices::display::{Display, missing_monitor, no_open_gl, open_window, remember_modes};
use crate::devices::midi::Scanner;
use crate::devices::ports::{Ignored, Port, missing_pads};
use crate::devices::{gamepads, microphones, priority_refusal, speakers};
use crate::model::{Fault, Micros};
use crate::show::live::read_overrides;
use crate::show::{Failure, Output, Settings};
use crate::stage::{FrameParams, Renderer, Scene, Stage};
use crate::upkeep::logging::one_line;
use crate::upkeep::{
    health, history_folder, log_files, logs_folder, records_folder, statistics_folder,
};

/// No failure, because the show does run.
const IN_SOFTWARE: &str = "NO GRAPHICS CARD is in use, so the picture is plainer and jerky, and \
    drawing it can delay the drums; install the card's driver (Debian: firmware-misc-nonfree, \
    firmware-amd-graphics or nvidia-driver) and reboot, or use a computer that has one";

/// What was found, if all is well.
type Finding = Result<String, Fault>;

pub fn examine(settings: Result<Settings, Fault>, output: &mut Output) -> Result<(), Failure> {
    let mut failures = Vec::new();
    let mut report = |subject: &str, finding: Finding| {
        if let Err(fault) = &finding {
            if failures.contains(fault) {
                return Ok(());
            }
            failures.push(fault.clone());
        }
        let verdict = if finding.is_ok() { "ok" } else { "FAIL" };
        let text = one_line(&finding.unwrap_or_else(|fault| fault.to_string()));
        output.line(format_args!("{verdict:<5} {subject:<12} {text}"))?;
        output.flush()
    };
    let config_path = settings
        .as_ref()
        .ok()
        .map(|settings| settings.file.path.clone());
    let config = settings
        .as_ref()
        .map_or_else(|_| Config::default(), |s| s.config.clone());
    let missing_fonts = settings.as_ref().map(Settings::missing_fonts);
    let missing_fonts = missing_fonts.unwrap_or_default();
    report(
        "config",
        settings.map(|settings| config_source(&settings.file.path)),
    )?;
    for fault in missing_fonts {
        report("fonts", Err(fault))?;
    }
    report("hours", Ok(hours(&config, config_path.as_deref())))?;
    let display = Display::connect();
    report(
        "display",
        display
            .as_ref()
            .map_err(Fault::clone)
            .and_then(|it| screens(it, &config)),
    )?;
    let no_display = |_| Fault::new("not tried", "mend the display first");
    report(
        "OpenGL",
        display
            .map_err(no_display)
            .and_then(|_display| open_gl_apart()),
    )?;
    let (midi, (pads, pad_faults)) = (
        Scanner::open().map(|it| it.ports()),
        gamepads::survey(&Ignored::by(&config)),
    );
    let all = [midi.as_deref().unwrap_or_default(), &pads].concat();
    report("MIDI", midi.and_then(|ports| drums(&config, &ports)))?;
    report(
        "gamepads",
        pad_faults
            .into_iter()
            .find_map(|(fault, is_one)| is_one.then_some(fault))
            .map_or_else(|| drums(&config, &pads), Err),
    )?;
    for fault in missing_pads(&config.stations, &all) {
        report("pads", Err(fault))?;
    }
    report("audio out", speakers::probe(&config))?;
    for mic in config
        .stations
        .iter()
        .filter_map(|station| station.mic_in_play())
    {
        report("microphone", microphones::sound_check(mic))?;
    }
    report("priority", Ok(priority()))?;
    report("permissions", records(&config))?;
    let today = config.hours.local(jiff::Timestamp::now()).date();
    let live = config_path
        .as_ref()
        .and_then(|path| health::of_the_running_show(path, &config));
    let unplayed = || {
        health::unplayed(&config, today)
            .into_iter()
            .map(|(_, fault)| fault)
            .collect()
    };
    for fault in health::full_disk(&config)
        .into_iter()
        .chain(health::wrong_clock(today))
        .chain((config.stations.iter().all(|it| it.out_of_play)).then(health::nothing_in_play))
        .chain(live.unwrap_or_else(unplayed))
    {
        report("health", Err(fault))?;
    }
    if let Some(path) = config_path.and_then(|path| std::path::absolute(path).ok()) {
        let folder = path.parent().unwrap_or(&path);
        report(
            "permissions",
            writable(folder, "the set-up screen's settings", try_writing_in),
        )?;
        report(
            "permissions",
            writable(&history_folder(&path), "earlier settings", try_writing_in),
        )?;
    }
    match failures.len() {
        0 => Ok(()),
        count => Err(Fault::new(
            format!("{count} of the checks failed"),
            "each FAIL line says what to do",
        )
        .into()),
    }
}

fn screens(display: &Display, config: &Config) -> Finding {
    let outputs = display.outputs();
    if let Some(fault) = missing_monitor(&outputs, &config.picture.monitor) {
        return Err(fault);
    }
    let connected = outputs.iter().filter(|it| it.is_connected);
    Ok(connected.fold(display.describe(), |text, it| {
        format!("{text}; monitor {it}")
    }))
}

fn config_source(path: &Path) -> String {
    if path.exists() {
        path.display().to_string()
    } else {
        format!(
            "the defaults; the set-up screen will save to {}",
            path.display()
        )
    }
}

/// No failure, because the show does run.
fn priority() -> String {
    priority_refusal().map_or_else(
        || "the drums go before all else".to_owned(),
        |fault| format!("NOT GRANTED: {fault}"),
    )
}

fn hours(config: &Config, path: Option<&Path>) -> String {
    let now = jiff::Timestamp::now();
    let clock = config.hours.zone().to_datetime(now).strftime("%A %H:%M");
    let mut overrides = path.map(read_overrides).unwrap_or_default();
    overrides.reschedule(&config.hours, now);
    if let Some(words) = overrides.in_words(&config.hours, now) {
        format!("the clock says {clock}. By the staff: {words}")
    } else if config.hours.is_open(now) {
        format!("the clock says {clock}: open")
    } else {
        format!("the clock says {clock}: CLOSED, so the show is dark and silent")
    }
}

/// In a process of its own, because a broken driver ends the one that loads it.
fn open_gl_apart() -> Finding {
    let probe = std::env::current_exe()
        .and_then(|program| Command::new(program).args(["doctor", "--open-gl"]).output())
        .map_err(|error| {
            Fault::new(
                format!("not tried, as worldtree cannot start itself: {error}"),
                "install it again",
            )
        })?;
    // A driver may print lines of its own.
    let printed = String::from_utf8_lossy(&probe.stdout);
    let finding = printed
        .lines()
        .find_map(|line| serde_json::from_str(line).ok());
    finding.unwrap_or_else(|| Err(no_open_gl()))
}

/// For `worldtree-kiosk on`, which runs on the desktop whose monitors the kiosk is to keep.
pub fn remember_monitors() -> Result<(), Failure> {
    remember_modes(&Display::connect()?.outputs());
    Ok(())
}

/// The other end of `open_gl_apart`.
pub fn try_open_gl(output: &mut Output) -> Result<(), Failure> {
    output.line(serde_json::json!(open_gl()))
}

/// The renderer's name and version, if it draws the picture.
fn open_gl() -> Finding {
    open_window(&Display::connect()?, [64, 64], false, async move {
        let (config, renderer) = (Config::default(), Renderer::in_use());
        let found = format!("{}, version {}", renderer.name, renderer.version);
        let (scene, params) = (Scene::new(&config, 1), FrameParams::at(Micros::ZERO));
        let rgba = Stage::new(&config)?.render_to_image(&scene, &params, [320, 180])?;
        // The evening has no pure black, so a black sky over a lit floor fails too.
        let black = rgba.chunks_exact(4).filter(|pixel| pixel[..3] == [0; 3]);
        let black_percent = 100 * black.count() / (rgba.len() / 4);
        if black_percent >= 5 {
            return Err(Fault::new(
                format!("{found}, drew a frame that is {black_percent}% black"),
                "update the graphics driver, or use another computer",
            ));
        }
        Ok(if renderer.is_software() {
            format!("{found}; {IN_SOFTWARE}")
        } else {
            found
        })
    })
}

fn drums(config: &Config, ports: &[Port]) -> Finding {
    let ignored = Ignored::by(config);
    // Much that is no drum passes for a gamepad, so one is a fault only once it is played.
    if let Some(stray) = ignored.strays(ports).iter().find(|it| !it.is_gamepad) {
        return Err(stray.fault_of_a_stray());
    }
    let heard = ports.iter().filter(|port| !ignored.covers(&port.name));
    let names: Vec<_> = heard.map(|port| format!("{:?}", port.name)).collect();
    Ok(if names.is_empty() {
        "no drum is plugged in".to_owned()
    } else {
        names.join(", ")
    })
}

fn records(config: &Config) -> Finding {
    writable(&logs_folder(config), "the log", log_files::probe)?;
    writable(&statistics_folder(config), "statistics", try_writing_in)?;
    writable(
        &records_folder(config),
        "logs and statistics",
        try_writing_in,
    )
}

fn writable(folder: &Path, contents: &str, probe: fn(&Path) -> std::io::Result<()>) -> Finding {
    let (outcome, folder) = (probe(folder), folder.display());
    match outcome {
        Ok(()) => Ok(format!("{folder} takes {contents}")),
        Err(error) => Err(Fault::new(
            format!("{folder} cannot take {contents}: {error}"),
            match cfg!(windows) {
                true => "free some space, or let this user write there",
                false => "free some space, or give it to this user with `sudo chown`",
            },
        )),
    }
}
