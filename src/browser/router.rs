//! The instance on the page's own thread: it turns events into strokes, and never waits for a frame.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use serde::Deserialize;

use super::gamepads::Gamepad;
use super::mail::{Mail, Notice, Outlet, from_millis};
use super::settings::Settings;
use crate::config::{Config, Mic, PictureSettings, middle_outwards};
use crate::model::{Micros, RateLimiter, Source, StationId};
use crate::music::Mix;
use crate::onset::Listener;
use crate::patchbay::{Hit, Input, Instrument, KeyPress, Patchbay, game_drum, note_on, stroke_on};
use crate::stage::TouchMap;

/// `page/types.d.ts` has the same. Each `ms` is a time on the show's clock.
#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum PageEvent {
    /// As the browser names the key: by the layout, and by its place.
    Key {
        key: String,
        code: String,
        ms: f64,
    },
    Touch {
        at: Vec2,
        size: Vec2,
        ms: f64,
    },
    Midi {
        port: String,
        bytes: Vec<u8>,
        ms: f64,
    },
    Gamepad {
        index: usize,
        name: String,
        is_standard: bool,
        down: Vec<usize>,
        ms: f64,
    },
    /// The next samples are those of another microphone, or come after a pause.
    NewMicrophone,
    Settings(Settings),
}

pub struct Router {
    config: Config,
    patchbay: Patchbay,
    touch_map: TouchMap,
    limiter: RateLimiter,
    instruments: Vec<Arc<Instrument>>,
    /// By the key of each one's instrument.
    gamepads: BTreeMap<usize, Gamepad>,
    listener: Option<(StationId, Listener)>,
    /// The drum last played by hand. A key or a touch that has no drum of its own plays it.
    hers: StationId,
}

impl Router {
    pub fn new(outlet: &mut impl Outlet) -> Self {
        let config = Config::default();
        outlet.tell(Notice::Choices {
            seasons: PictureSettings::season_choices(),
            defaults: Settings::of(&config),
        });
        Self {
            patchbay: Patchbay::new(&config, &[]),
            touch_map: TouchMap::of(&config),
            limiter: RateLimiter::STROKES,
            instruments: Vec::new(),
            gamepads: BTreeMap::new(),
            listener: None,
            hers: StationId::from_index(middle_outwards(&config.stations)[0]),
            config,
        }
    }

    pub fn on_event(&mut self, event: PageEvent, outlet: &mut impl Outlet) {
        for input in self.take_up(event, outlet) {
            self.route(&input, outlet);
        }
    }

    pub fn receive(&mut self, mail: &Mail, outlet: &mut impl Outlet) {
        let Mail::Block {
            played,
            captured_at,
            captured,
        } = mail
        else {
            return;
        };
        let (station, listener) = (self.listener)
            .get_or_insert_with(|| (self.hers, Listener::new(&[(self.hers, Mic::default())])));
        let mut strokes = Vec::new();
        listener.played(played);
        listener.process(*station, played.rate_hz, *captured_at, captured, |it| {
            strokes.push(it.stroke)
        });
        for stroke in strokes {
            self.route(&Input::Stroke(stroke), outlet);
        }
    }

    fn route(&mut self, input: &Input, outlet: &mut impl Outlet) {
        let now = outlet.now();
        self.patchbay.pass_time(now);
        if self.limiter.admits(now)
            && let Ok(stroke) = self.patchbay.route(input)
        {
            outlet.send(Mail::Stroke(stroke));
        }
    }

    /// Returns what the event plays.
    fn take_up(&mut self, event: PageEvent, outlet: &mut impl Outlet) -> Vec<Input> {
        match event {
            PageEvent::Key { key, code, ms } => {
                // Neighbouring letters get different notes, so two fingers anywhere play a tune.
                let side = code.bytes().last().unwrap_or(0) % 2;
                let press = KeyPress {
                    names: vec![key, code.trim_start_matches("Key").to_owned()],
                    is_chord: false,
                };
                let own = press.stroke(&self.config.stations, from_millis(ms));
                let stroke = own.unwrap_or(stroke_on(
                    self.hers,
                    side.into(),
                    Source::Key,
                    from_millis(ms),
                ));
                self.hers = stroke.station;
                vec![Input::Stroke(stroke)]
            }
            PageEvent::Touch { at, size, ms } => {
                let anywhere = (self.hers, at.x < size.x / 2.0);
                let (station, is_low) = self.touch_map.drum_at(at, size).unwrap_or(anywhere);
                self.hers = station;
                vec![Input::Stroke(stroke_on(
                    station,
                    usize::from(!is_low),
                    Source::Touch,
                    from_millis(ms),
                ))]
            }
            PageEvent::Midi { port, bytes, ms } => {
                let note = note_on(&bytes);
                Vec::from_iter(
                    note.map(|note| {
                        hit(self.instrument(Source::Midi, port), note, from_millis(ms))
                    }),
                )
            }
            PageEvent::Gamepad {
                index,
                name,
                is_standard,
                down,
                ms,
            } => {
                let instrument = self.instrument(Source::Gamepad, format!("{name} {index}"));
                let gamepad = self
                    .gamepads
                    .entry(instrument.key)
                    .or_insert_with(|| Gamepad::called(&name));
                let notes = gamepad
                    .on_report(&down, is_standard, from_millis(ms))
                    .into_iter();
                let on_channel = notes.map(|(note, velocity)| (game_drum::CHANNEL, note, velocity));
                on_channel
                    .map(|note| hit(Arc::clone(&instrument), note, from_millis(ms)))
                    .collect()
            }
            PageEvent::Settings(settings) => {
                outlet.send(Mail::Mix(Mix::of(&settings.over(&self.config))));
                Vec::new()
            }
            PageEvent::NewMicrophone => {
                self.listener = None;
                Vec::new()
            }
        }
    }

    /// One that is plugged in again has the same name, and so gets its station back.
    fn instrument(&mut self, source: Source, name: String) -> Arc<Instrument> {
        let known =
            (self.instruments.iter()).position(|it| (it.source, &it.name) == (source, &name));
        let key = known.unwrap_or(self.instruments.len());
        self.instruments.extend(known.is_none().then(|| {
            Arc::new(Instrument {
                key,
                source,
                name,
                socket: None,
                serial: None,
                station: None,
            })
        }));
        Arc::clone(&self.instruments[key])
    }
}

fn hit(
    instrument: Arc<Instrument>,
    (channel, note, velocity): (u8, u8, u8),
    time: Micros,
) -> Input {
    Input::Hit(Hit {
        time,
        instrument,
        channel,
        note,
        velocity,
    })
}
