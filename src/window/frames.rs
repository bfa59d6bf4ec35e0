//! The frame loop: keys and touches in, picture out.

use std::collections::VecDeque;
use std::sync::Arc;

use log::Level;
use macroquad::input::{is_quit_requested, prevent_quit, show_mouse};
use macroquad::window::next_frame;

use super::pace::Pace;
use crate::config::{Config, Secret};
use crate::devices::display::{
    Display, MonitorRequest, Monitors, WINDOWED_SIZE, on_display_lost, open_window,
};
use crate::devices::window_input::{Typed, WindowInput};
use crate::devices::{TimeSlice, lower_render_priority};
use crate::engine::Routed;
use crate::model::{DeviceEvent, Micros, Source};
use crate::patchbay::{KeyPress, stroke_on};
use crate::setup::{FrameInfo, Overlay, PinPrompt, SetUp, UndoHistory};
use crate::show::Failure;
use crate::show::live::{self, Show, Startup};
use crate::stage::{FrameParams, Renderer, Stage, TextShaper};
use crate::upkeep::{Alarm, own_pin};

/// After hours there is nothing to see, so the computer may rest.
const FRAME_WHILE_CLOSED: Micros = Micros::from_millis(50);
/// A display that is switched off may stop pacing the frames.
const SHORTEST_FRAME: Micros = Micros::from_millis(3);
const FRAMES_REMEMBERED: usize = 16;

pub fn run(display: Display, startup: Startup) -> Result<(), Failure> {
    // A software renderer's threads inherit this, and would else keep every core from the sound.
    TimeSlice::Long.take();
    let display = Arc::new(display);
    // A kiosk fills the screen in its first frame: born fullscreen, a window may escape the
    // window manager's choice of monitor. On macOS, miniquad would never let such a window go back.
    let config = startup.config();
    let is_fullscreen =
        wants_fullscreen(config) && !config.kiosk.enabled && !cfg!(target_os = "macos");
    open_window(
        &Arc::clone(&display),
        WINDOWED_SIZE,
        is_fullscreen,
        async move {
            let _lit = display.inhibit_screen_saver();
            prevent_quit();
            let (input, fault) = WindowInput::attach(&display);
            if let Some(fault) = fault {
                startup
                    .faults
                    .alarm(Level::Warn, "The show goes on")
                    .raise_for_good(fault);
            }
            let opens_set_up = startup.options.opens_set_up;
            let config = Arc::new(startup.config().clone());
            let mut window = Window {
                stage: Stage::new(&config)?,
                stage_alarm: startup.faults.alarm(Level::Error, "The old picture stays"),
                size_alarm: startup.faults.alarm(
                    Level::Warn,
                    "The picture is drawn as large as it can be, and stretched",
                ),
                font_alarm: startup
                    .faults
                    .alarm(Level::Warn, "Those words are left out"),
                monitors: Monitors::watch(Arc::clone(&display), &startup.faults),
                pace: Pace::default(),
                pace_alarm: startup.faults.alarm(Level::Warn, "The show goes on"),
                pin_alarm: startup.faults.alarm(Level::Warn, "The show goes on"),
                show: live::start(startup)?,
                config,
                display,
                input,
                overlay: Overlay::attach(),
                set_up: None,
                pin: None,
                pin_prompt: PinPrompt::default(),
                history: UndoHistory::default(),
                is_fullscreen,
                wanted_fullscreen: is_fullscreen,
                is_cursor_shown: None,
                is_quitting: false,
                frame_starts: VecDeque::new(),
            };
            window.label_keys();
            window.find_pin();
            window.font_alarm.set(window.stage.missing_fonts());
            if opens_set_up {
                window.open_set_up();
            }
            if Renderer::in_use().is_software() {
                lower_render_priority();
            }
            TextShaper::list_fonts_ahead();
            let shutdown = window.show.shutdown.clone();
            on_display_lost(move || {
                if let Err(fault) = shutdown.run() {
                    log::error!("{fault}");
                }
            });
            // The watchdog starts after the first frame, which a driver may take long over.
            loop {
                let routed = window.frame();
                next_frame().await;
                window.trace_ripples(&routed);
                if window.is_quitting || !window.show.keep_alive() {
                    break;
                }
            }
            window.close_set_up();
            Ok(window.show.finish()?)
        },
    )
}

fn wants_fullscreen(config: &Config) -> bool {
    config.picture.fullscreen || config.kiosk.enabled
}

struct Window {
    show: Show,
    display: Arc<Display>,
    monitors: Monitors,
    /// What the stage and the keys are set up for.
    config: Arc<Config>,
    stage: Stage,
    stage_alarm: Alarm,
    size_alarm: Alarm,
    font_alarm: Alarm,
    pace: Pace,
    pace_alarm: Alarm,
    input: WindowInput,
    overlay: Overlay,
    set_up: Option<SetUp>,
    pin_prompt: PinPrompt,
    /// The kiosk's PIN, if it has one.
    pin: Option<Secret>,
    pin_alarm: Alarm,
    /// The set-up screen's undo, while it is closed.
    history: UndoHistory,
    is_fullscreen: bool,
    /// By the settings, which F11 may have overruled since.
    wanted_fullscreen: bool,
    is_cursor_shown: Option<bool>,
    is_quitting: bool,
    /// Newest first.
    frame_starts: VecDeque<Micros>,
}

impl Window {
    /// Draws one frame, and returns what was played since the last.
    fn frame(&mut self) -> Vec<Routed> {
        let start = self.show.clock.now();
        let frame_time = self
            .frame_starts
            .front()
            .map_or(Micros::ZERO, |&last| start - last);
        self.frame_starts.truncate(FRAMES_REMEMBERED);
        self.frame_starts.push_front(start);

        let typed = self.handle_input(start);
        self.is_quitting |= is_quit_requested() && !self.config.kiosk.enabled;
        let (routed, report) = (self.show.frames.advance(), self.show.report());
        self.take_up(Arc::clone(&self.show.frames.snapshot().config));
        self.stage.show_logo(report.logo.as_ref());
        self.stage.carry_drums(
            self.set_up
                .as_ref()
                .map_or(&self.config.stations, SetUp::stations),
        );
        self.update_window();
        let (snapshot, time) = (self.show.frames.snapshot(), self.show.clock.now());
        let params = FrameParams {
            time,
            // A step is taken only once all its strokes have been played.
            bodies_at: time - Micros::of_step(1),
            show_keys: !report.devices.iter().any(DeviceEvent::is_working_drum),
            open: snapshot.is_open,
            is_muted: snapshot.is_muted,
        };
        (self.size_alarm).follow(self.stage.draw(&snapshot.scene, &params, frame_time));

        self.stage_alarm.follow(self.stage.last_rebuild());
        if params.open {
            self.pace.observe(frame_time);
            self.pace_alarm.set(self.pace.fault().into_iter().collect());
        }
        let frame = FrameInfo {
            took: frame_time,
            quality: self.stage.quality(),
            routed: &routed,
            mapping: self.stage.mapping(),
            monitors: &self.monitors,
        };
        let (mut is_done, mut is_unlocked) = (false, false);
        match &mut self.set_up {
            Some(set_up) => self.overlay.draw(&typed, |context| {
                is_done |= set_up.frame(context, &self.show, &frame)
            }),
            None if self.pin_prompt.is_shown() => self.overlay.draw(&typed, |context| {
                is_unlocked |= self.pin_prompt.frame(context, self.pin.as_ref(), start)
            }),
            None => self.overlay.rest(),
        }
        if is_unlocked {
            self.open_set_up();
        }
        if is_done {
            self.close_set_up();
        }
        let shortest = if params.open {
            SHORTEST_FRAME
        } else {
            FRAME_WHILE_CLOSED
        };
        let rest = shortest - (self.show.clock.now() - start);
        std::thread::sleep(rest.duration());
        routed
    }

    fn take_up(&mut self, new: Arc<Config>) {
        let old = std::mem::replace(&mut self.config, new);
        if Arc::ptr_eq(&old, &self.config) {
            return;
        }
        if old.kiosk != self.config.kiosk {
            self.find_pin();
        }
        self.stage.adjust(&self.config);
        if (old.stations.iter().map(|it| &it.keys)).ne(self
            .config
            .stations
            .iter()
            .map(|it| &it.keys))
        {
            self.label_keys();
        }
        self.font_alarm.set(self.stage.missing_fonts());
    }

    fn find_pin(&mut self) {
        let kiosk = &self.config.kiosk;
        let pin = match kiosk.enabled && kiosk.pin.is_none() {
            true => own_pin(),
            false => Ok(kiosk.pin.clone()),
        };
        self.pin = pin.clone().ok().filter(|it| !it.is_none());
        self.pin_alarm.follow(pin.map(drop));
    }

    fn label_keys(&mut self) {
        self.stage
            .label_keys(&self.config.stations, |name| self.input.printed_on(name));
    }

    /// Returns what was typed for the set-up screen.
    fn handle_input(&mut self, now: Micros) -> Vec<Typed> {
        let events = self.input.events();
        if events.has_new_layout {
            self.label_keys();
        }
        for press in &events.presses {
            self.obey(press, now);
        }
        for touch in events.touches {
            if self.set_up.is_some() && self.overlay.covers(touch) {
                continue;
            }
            if let Some((station, is_on_skin)) = self.stage.drum_at(touch) {
                let stroke = stroke_on(station, usize::from(!is_on_skin), Source::Touch, now);
                self.show.play(stroke);
            }
        }
        events.typed
    }

    fn obey(&mut self, press: &KeyPress, now: Micros) {
        let is_for_staff = !self.config.kiosk.enabled;
        let is_typing =
            self.pin_prompt.is_shown() || self.set_up.as_ref().is_some_and(SetUp::is_typing);
        if press.is("S") && press.is_chord {
            match &mut self.set_up {
                Some(set_up) => set_up.ask_to_close(),
                None if is_for_staff => self.open_set_up(),
                None if self.pin_prompt.is_shown() => self.pin_prompt.hide(),
                None => {
                    self.find_pin();
                    self.pin_prompt.show(now);
                }
            }
        } else if press.is("Escape") && self.pin_prompt.is_shown() {
            self.pin_prompt.hide();
        } else if let Some(set_up) = self.set_up.as_mut().filter(|_| press.is("Escape")) {
            set_up.escape();
        } else if press.is("Escape") && is_for_staff {
            self.is_quitting = true;
        } else if press.is("F11") && is_for_staff {
            self.set_fullscreen(!self.is_fullscreen);
        } else if !is_typing && let Some(stroke) = press.stroke(&self.config.stations, now) {
            self.show.play(stroke);
        }
    }

    fn open_set_up(&mut self) {
        self.set_up = Some(SetUp::open(&self.show, std::mem::take(&mut self.history)));
        self.input.set_drumming(false);
    }

    fn close_set_up(&mut self) {
        if let Some(set_up) = self.set_up.take() {
            self.history = set_up.close(&self.show);
            self.input.set_drumming(true);
        }
    }

    fn update_window(&mut self) {
        let wanted = wants_fullscreen(&self.config);
        if std::mem::replace(&mut self.wanted_fullscreen, wanted) != wanted {
            self.set_fullscreen(wanted);
        }
        self.monitors.set_request(MonitorRequest {
            monitor: self.config.picture.monitor.clone(),
            is_kiosk: self.config.kiosk.enabled,
            is_fullscreen: self.is_fullscreen,
        });
        let needs_cursor = !self.is_fullscreen || self.set_up.is_some();
        if self.is_cursor_shown.replace(needs_cursor) != Some(needs_cursor) {
            show_mouse(needs_cursor);
        }
    }

    fn set_fullscreen(&mut self, fullscreen: bool) {
        if std::mem::replace(&mut self.is_fullscreen, fullscreen) != fullscreen {
            self.display.set_fullscreen(fullscreen);
        }
    }

    /// The frame that drew this frame's strokes has now been handed to the screen.
    fn trace_ripples(&self, routed: &[Routed]) {
        for stroke in routed.iter().filter_map(|routed| routed.outcome.ok()) {
            let since = self
                .frame_starts
                .iter()
                .filter(|&&start| start >= stroke.time);
            self.show.trace_ripple(&stroke, since.count());
        }
    }
}
