//! Every thread and channel of the live show.
//!
//! ```text
//! MIDI, microphones, OSC ─ inlet ─> router ─┬─> speakers
//!                              keys ─────┤  ├─> scorer ─ ratings ─> speakers, frame loop
//!                                           └─> frame loop ─> world, picture, OSC, scribe, tracer
//! ```

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crossbeam_channel::{Receiver, Sender, bounded};

use super::LiveOptions;
use super::doors::Doors;
use super::edits::Edits;
use super::router::{Outlets, Routed, Router};
use super::scorer::Scorer;
use super::scribe::Scribe;
use super::tracer::Tracer;
use crate::config::Config;
use crate::devices::microphones::Microphones;
use crate::devices::midi::MidiPorts;
use crate::devices::midi_file::Playlist;
use crate::devices::osc::{OscListener, OscSender};
use crate::devices::speakers::Speakers;
use crate::devices::{Clock, DeviceEvent, DeviceKind, Inlet};
use crate::model::{Micros, PlayedBlock};
use crate::patchbay::Input;
use crate::patchbay::Patchbay;
use crate::scoring::Judge;
use crate::show::Settings;
use crate::show::trace::Event;
use crate::show::viewer::Viewer;
use crate::upkeep::{RunMark, Watchdog, records_folder};
use crate::world::World;

const DEVICE_EVENTS: usize = 256;
/// Some seconds of sound, even at the highest rate.
const PLAYED_BLOCKS: usize = 2048;
const UNSEEN_STROKES: usize = 16_384;

/// All that is checked before any device is touched.
pub struct Startup {
    pub live_options: LiveOptions,
    pub settings: Settings,
    /// Why the config file was passed over for its last good copy.
    pub bad_edit: Option<String>,
    pub playlist: Playlist,
    pub stop: Arc<AtomicBool>,
}

pub struct Show {
    pub clock: Clock,
    /// As the file and the flags have them.
    pub settings: Settings,
    /// In force: the settings, or what the set-up screen is trying out.
    pub config: Config,
    pub bad_edit: Option<String>,
    /// Whether an edit of the file was taken in this frame.
    pub has_just_reloaded: bool,
    pub world: World,
    pub doors: Doors,
    /// Whether each device that was ever seen is working now.
    pub devices: BTreeMap<(DeviceKind, String), bool>,
    /// What the router passed on in this frame.
    pub routed: Vec<Routed>,
    pub speakers: Speakers,
    pub microphones: Option<Microphones>,
    osc_in: Option<OscListener>,
    pub inlet: Inlet,
    pub(super) midi: MidiPorts,
    pub(super) osc_out: OscSender,
    pub(super) router: Option<Router>,
    /// Keys are routed on the frame's own thread, so that they show in the same frame.
    pub(super) keys: Patchbay,
    pub(super) outlets: Outlets,
    pub(super) unseen: Receiver<Routed>,
    pub(super) scorer: Scorer,
    pub(super) scribe: Scribe,
    pub(super) tracer: Tracer,
    pub(super) edits: Edits,
    pub(super) device_events: (Sender<DeviceEvent>, Receiver<DeviceEvent>),
    pub(super) watchdog: Watchdog,
    pub(super) stop: Arc<AtomicBool>,
    pub(super) quit_at: Option<Micros>,
    pub(super) last_beat: i64,
    pub(super) reported_drops: (Micros, [u64; 2]),
    played: Receiver<PlayedBlock>,
    mark: Option<RunMark>,
}

impl Show {
    pub fn start(startup: Startup) -> Result<Self, String> {
        let Startup {
            live_options,
            settings,
            bad_edit,
            playlist,
            stop,
        } = startup;
        let config = settings.config.clone();
        let (seed, start) = (
            live_options.run_options.seed,
            live_options.run_options.start,
        );
        let world = World::new(&config, seed, start);
        let judge = Judge::new(&config, start).map_err(|fault| settings.file.blame(&fault))?;
        let clock = Clock::starting_at(start);
        let tracer = Tracer::start(live_options.run_options.trace.as_deref(), start)?;
        let scribe = Scribe::start(&live_options, &config, clock)?;
        // After the last refusal, which is no crash.
        let mark = RunMark::set(&records_folder(&config));

        tracer.note(start, Event::status(&world));

        let device_events = bounded(DEVICE_EVENTS);
        let events = || device_events.0.clone();
        let (echo, played) = bounded(PLAYED_BLOCKS);
        let speakers =
            Speakers::start(&config, settings.track.clone(), seed, clock, events(), echo);
        let scorer = Scorer::start(judge, clock, speakers.feed());
        let doors = Doors::at(&config.hours);
        speakers.set_open(doors.are_open());
        let (inlet, inputs) = Inlet::open();
        let (frames, unseen) = bounded(UNSEEN_STROKES);
        let outlets = Outlets {
            speakers: speakers.feed(),
            scorer: scorer.strokes(),
            frames,
            is_open: doors.flag(),
            inlet: inlet.clone(),
        };
        let router = Router::start(
            &config,
            clock,
            inputs,
            playlist.starting_at(start),
            outlets.clone(),
        );

        let mut show = Self {
            clock,
            midi: MidiPorts::start(&config, clock, inlet.clone(), events()),
            osc_in: Some(OscListener::start(&config, clock, inlet.clone())),
            osc_out: OscSender::open(&config.osc),
            microphones: None,
            keys: Patchbay::new(&config, &[]),
            edits: Edits::watch(&settings, bad_edit.clone(), live_options.overrides),
            quit_at: live_options.quit_after.map(|after| start + after),
            router: Some(router),
            devices: BTreeMap::new(),
            routed: Vec::new(),
            watchdog: Watchdog::default(),
            last_beat: 0,
            has_just_reloaded: false,
            reported_drops: (start, [0; 2]),
            settings,
            config,
            bad_edit,
            world,
            doors,
            speakers,
            inlet,
            outlets,
            unseen,
            scorer,
            scribe,
            tracer,
            device_events,
            stop,
            played,
            mark,
        };
        show.restart_microphones();
        Ok(show)
    }

    /// Puts `new` in force, disturbing only the parts whose settings differ.
    pub fn apply(&mut self, new: &Config, viewer: Option<&mut Viewer>) {
        let old = std::mem::replace(&mut self.config, new.clone());
        self.world.reconfigure(&old, new);
        if let Some(viewer) = viewer {
            viewer.reconfigure(&old, new);
        }
        if let Some(router) = &self.router {
            router.reconfigure(new);
        }
        self.keys.reconfigure(new);
        self.midi.reconfigure(new);
        self.scorer.reconfigure(new);
        self.scribe.reconfigure(new);
        self.speakers.reconfigure(new, self.settings.track.clone());
        if !old
            .stations
            .iter()
            .map(|s| &s.mic)
            .eq(new.stations.iter().map(|s| &s.mic))
        {
            self.restart_microphones();
        }
        if old.osc != new.osc || old.stations.len() != new.stations.len() {
            // The old one must let go of its port first.
            self.osc_in = None;
            self.osc_in = Some(OscListener::start(new, self.clock, self.inlet.clone()));
            self.osc_out = OscSender::open(&new.osc);
        }
    }

    /// Stops the sources first, so that every stroke that was played is also written down.
    pub fn finish(mut self) -> Result<(), String> {
        self.watchdog.stopping();
        self.router = None;
        self.hear_strokes(None);
        self.report_drops(self.clock.now());
        log::info!("worldtree ends");
        let written = self.scribe.finish();
        if let Some(mark) = self.mark {
            mark.clear();
        }
        written
    }

    fn restart_microphones(&mut self) {
        self.microphones = None;
        self.devices
            .retain(|(kind, _), _| *kind != DeviceKind::Microphone);
        let inlet = self.inlet.clone();
        self.microphones = Some(Microphones::start(
            &self.config,
            self.clock,
            self.played.clone(),
            self.device_events.0.clone(),
            move |stroke| inlet.offer(Input::Stroke(stroke)),
        ));
    }
}
