//! What the live show does in each frame.

use std::sync::atomic::Ordering;

use super::router::Routed;
use super::wiring::Show;
use crate::devices::{DeviceEvent, DeviceKind, Worker};
use crate::model::{Micros, Stroke};
use crate::patchbay::Input;
use crate::show::trace::Event;
use crate::show::viewer::Viewer;

/// The longest that one frame may spend on catching up.
const STEPPING_BUDGET: Micros = Micros::from_millis(150);
/// Further behind than this, the world slows down and lets the missed steps go.
const MAX_BEHIND: Micros = Micros::from_millis(1000);
const REPORT_DROPS_EVERY: Micros = Micros::from_millis(2000);
/// Past this many, the set-up screen forgets the devices that are gone.
const MAX_LISTED_DEVICES: usize = 64;

impl Show {
    pub fn is_over(&self) -> bool {
        self.stop.load(Ordering::Relaxed) || self.quit_at.is_some_and(|end| self.clock.now() >= end)
    }

    pub fn has_midi_device(&self) -> bool {
        (self.devices.iter()).any(|((kind, _), &connected)| *kind == DeviceKind::Midi && connected)
    }

    pub fn play_key(&mut self, stroke: Stroke) {
        let outcome = self.keys.route(&Input::Stroke(stroke));
        self.outlets.pass_on(Routed { hit: None, outcome });
    }

    /// Brings the world up to the present, which it returns.
    pub fn advance(&mut self, mut viewer: Option<&mut Viewer>) -> Micros {
        self.take_edit(viewer.as_deref_mut());
        self.note_devices();
        self.hear_strokes(viewer.as_deref_mut());
        let now = self.clock.now();
        if let Some(open) = self.doors.turn(now, &self.config.hours) {
            self.speakers.set_open(open);
            self.tracer.note(now, Event::Hours { open });
        }
        if let Some(ratings) = self.scorer.latest() {
            self.world.ratings = ratings;
            if self.doors.are_open() {
                self.osc_out.ratings(&ratings, self.config.stations.len());
            }
        }
        self.send_beat(now);
        if now - self.world.time() > MAX_BEHIND {
            self.world.skip_to(now - STEPPING_BUDGET);
            self.tracer
                .note(self.world.time(), Event::status(&self.world));
        }
        while self.world.time() < now && self.clock.now() - now < STEPPING_BUDGET {
            self.step(viewer.as_deref_mut());
        }
        if now - self.reported_drops.0 >= REPORT_DROPS_EVERY {
            self.report_drops(now);
        }
        if !Worker::has_any_died() {
            self.watchdog.frame_done(now, self.world.ratings.time);
        }
        now
    }

    fn step(&mut self, mut viewer: Option<&mut Viewer>) {
        while let Some(stroke) = self.world.crowd_stroke_due(self.world.next_time()) {
            if self.doors.are_open() {
                self.outlets.score(stroke);
                self.hear(&stroke, viewer.as_deref_mut());
            }
        }
        self.world.step();
        self.world
            .announced_strokes()
            .for_each(|stroke| self.outlets.speakers.strike(stroke));
        for event in Event::of_step(&self.world) {
            self.tracer.note(self.world.time(), event);
        }
        if let Some(viewer) = viewer {
            viewer.follow(&self.world);
        }
    }

    pub(super) fn hear_strokes(&mut self, mut viewer: Option<&mut Viewer>) {
        self.routed.clear();
        // No more than are there now, so that a flood cannot hold up the frame.
        self.routed
            .extend(self.unseen.try_iter().take(self.unseen.len()));
        for index in 0..self.routed.len() {
            if let Ok(stroke) = self.routed[index].outcome {
                self.hear(&stroke, viewer.as_deref_mut());
            }
        }
    }

    fn hear(&mut self, stroke: &Stroke, viewer: Option<&mut Viewer>) {
        self.world.hear(stroke);
        self.scribe.stroke(*stroke);
        self.tracer.note(stroke.time, Event::stroke(stroke));
        self.osc_out.stroke(stroke);
        if let Some(viewer) = viewer.filter(|_| stroke.station.index() < self.config.stations.len())
        {
            viewer.hear(stroke);
        }
    }

    fn send_beat(&mut self, now: Micros) {
        let beat = self.world.ratings.beat;
        let count = beat.count_at(now).floor() as i64;
        if count > self.last_beat && self.doors.are_open() {
            self.osc_out.beat(count, beat.bpm());
        }
        self.last_beat = self.last_beat.max(count);
    }

    fn take_edit(&mut self, viewer: Option<&mut Viewer>) {
        let edit = self.edits.latest();
        self.has_just_reloaded = matches!(edit, Some(Ok(_)));
        let Some(edit) = edit else { return };
        self.bad_edit = edit.as_ref().err().cloned();
        match edit {
            Ok(settings) => {
                log::info!("{}: the edit applies", settings.file.path.display());
                self.settings = settings;
                self.apply(&self.settings.config.clone(), viewer);
            }
            Err(error) => log::error!("{error}. The last good settings stay"),
        }
        let error = self.bad_edit.clone();
        self.tracer.note(
            self.clock.now(),
            Event::Config {
                applied: error.is_none(),
                error,
            },
        );
    }

    fn note_devices(&mut self) {
        for DeviceEvent {
            kind,
            name,
            connected,
        } in self.device_events.1.try_iter()
        {
            if self.devices.len() >= MAX_LISTED_DEVICES {
                self.devices.retain(|_, connected| *connected);
            }
            self.devices.insert((kind, name.clone()), connected);
            self.tracer.note(
                self.clock.now(),
                Event::Device {
                    name,
                    connected,
                    kind,
                },
            );
        }
    }

    pub(super) fn report_drops(&mut self, now: Micros) {
        let drops @ [strokes, osc_packets] = self.inlet.drops();
        if std::mem::replace(&mut self.reported_drops, (now, drops)).1 != drops {
            log::warn!(
                "dropped so far: {strokes} strokes in floods, {osc_packets} malformed OSC packets"
            );
            self.tracer.note(
                now,
                Event::Dropped {
                    strokes,
                    osc_packets,
                },
            );
        }
    }
}
