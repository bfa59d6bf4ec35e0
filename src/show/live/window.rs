//! The frame loop: keys in, picture out.

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

use macroquad::input::{KeyCode, is_quit_requested, prevent_quit, show_mouse};
use macroquad::window::next_frame;

use super::setup::{Overlay, SetUp};
use super::wiring::{Show, Startup};
use crate::config::Config;
use crate::devices::display::{Display, open_window};
use crate::devices::keyboard::{Keyboard, Tap};
use crate::model::Micros;
use crate::show::trace::Event;
use crate::show::viewer::Viewer;

const WINDOWED_SIZE: [i32; 2] = [1280, 720];
/// After hours there is nothing to see, so the computer may rest.
const FRAME_WHILE_CLOSED: Micros = Micros::from_millis(50);
/// A display that is switched off may stop pacing the frames.
const SHORTEST_FRAME: Micros = Micros::from_millis(3);
const FRAMES_REMEMBERED: usize = 16;

pub fn run(display: Display, startup: Startup) -> Result<(), String> {
    let display = Rc::new(display);
    // A kiosk fills the screen in its first frame: born fullscreen, a window may escape the
    // window manager's choice of monitor.
    let config = &startup.settings.config;
    let is_fullscreen = wants_fullscreen(config) && !config.kiosk.enabled;
    open_window(
        &Rc::clone(&display),
        WINDOWED_SIZE,
        is_fullscreen,
        async move {
            if let Err(error) = display.keep_lit() {
                log::warn!(
                    "cannot keep the screen from blanking: {error}; switch that off in the system"
                );
            }
            prevent_quit();
            let keyboard = Keyboard::attach();
            let viewer = Viewer::new(
                &startup.settings.config,
                startup.live_options.run_options.seed,
            )?;
            let mut window = Window {
                show: Show::start(startup)?,
                display,
                viewer,
                keyboard,
                overlay: Overlay::attach(),
                set_up: None,
                is_fullscreen,
                wanted_fullscreen: is_fullscreen,
                is_cursor_shown: None,
                is_quitting: false,
                frame_starts: VecDeque::new(),
            };
            while !window.is_quitting && !window.show.is_over() {
                window.frame();
                next_frame().await;
                window.trace_ripples();
            }
            if let Some(set_up) = window.set_up.take() {
                set_up.close(&mut window.show, &mut window.viewer);
            }
            window.show.finish()
        },
    )
}

fn wants_fullscreen(config: &Config) -> bool {
    config.picture.fullscreen || config.kiosk.enabled
}

struct Window {
    show: Show,
    display: Rc<Display>,
    viewer: Viewer,
    keyboard: Keyboard,
    overlay: Overlay,
    set_up: Option<SetUp>,
    is_fullscreen: bool,
    /// By the settings, which F11 may have overruled since.
    wanted_fullscreen: bool,
    is_cursor_shown: Option<bool>,
    is_quitting: bool,
    /// Newest first.
    frame_starts: VecDeque<Micros>,
}

impl Window {
    fn frame(&mut self) {
        let start = self.show.clock.now();
        let frame_time = self
            .frame_starts
            .front()
            .map_or(Micros::ZERO, |&last| start - last);
        self.frame_starts.truncate(FRAMES_REMEMBERED);
        self.frame_starts.push_front(start);

        for tap in self.keyboard.taps() {
            self.obey(tap, start);
        }
        self.is_quitting |= is_quit_requested() && !self.show.config.kiosk.enabled;
        let now = self.show.advance(Some(&mut self.viewer));
        self.dress_window();

        let is_open = self.show.doors.are_open();
        let (stage, mut scene) = self.viewer.scene(&self.show.world, now);
        scene.show_keys = !self.show.has_midi_device();
        scene.open = is_open;
        stage.draw(&scene, frame_time);
        let mut is_done = false;
        match &mut self.set_up {
            Some(set_up) => self.overlay.draw(|context| {
                is_done |= set_up.frame(context, &mut self.show, &mut self.viewer, frame_time);
            }),
            None => self.overlay.rest(),
        }
        if is_done {
            self.toggle_set_up();
        }
        let shortest = if is_open {
            SHORTEST_FRAME
        } else {
            FRAME_WHILE_CLOSED
        };
        let rest = shortest - (self.show.clock.now() - start);
        std::thread::sleep(Duration::from_micros(rest.0.max(0) as u64));
    }

    fn obey(&mut self, tap: Tap, now: Micros) {
        let is_for_staff = !self.show.config.kiosk.enabled;
        let is_typing = self.set_up.as_ref().is_some_and(SetUp::is_typing);
        match tap.key {
            KeyCode::S if tap.held.ctrl && tap.held.alt && tap.held.shift => self.toggle_set_up(),
            KeyCode::Escape if self.set_up.is_some() => self.toggle_set_up(),
            KeyCode::Escape if is_for_staff => self.is_quitting = true,
            KeyCode::F11 if is_for_staff => self.set_fullscreen(!self.is_fullscreen),
            _ if is_typing => {}
            _ => {
                if let Some(stroke) = tap.stroke(&self.show.config.stations, now) {
                    self.show.play_key(stroke);
                }
            }
        }
    }

    fn toggle_set_up(&mut self) {
        match self.set_up.take() {
            Some(set_up) => set_up.close(&mut self.show, &mut self.viewer),
            None => self.set_up = Some(SetUp::open(&mut self.show)),
        }
    }

    fn dress_window(&mut self) {
        let wanted = wants_fullscreen(&self.show.config);
        if std::mem::replace(&mut self.wanted_fullscreen, wanted) != wanted {
            self.set_fullscreen(wanted);
        }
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
    fn trace_ripples(&self) {
        let now = self.show.clock.now();
        for stroke in self
            .show
            .routed
            .iter()
            .filter_map(|routed| routed.outcome.ok())
        {
            let ripple = Event::Ripple {
                station: stroke.station.number(),
                latency_ms: (now - stroke.time).0 as f32 / 1000.0,
                frames: self
                    .frame_starts
                    .iter()
                    .filter(|&&start| start >= stroke.time)
                    .count(),
            };
            self.show.tracer.note(now, ripple);
        }
    }
}
