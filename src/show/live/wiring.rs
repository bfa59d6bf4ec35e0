//! Every thread and channel of the live show.
//!
//! ```text
//! MIDI, microphones, OSC ─ inlet ─> router ─┬─ strokes ──────────────> speakers
//!                                   keys ───┤                   cues ─────┘
//!                                           └─> runner: the core ─┬─> scribe, tracer, OSC out
//! config file, set-up screen ─ commands ──────────┘    ↑↓         └─> a scene for the window
//!                                                    scorer
//! ```

use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Select, bounded};
use log::Level;
use parking_lot::FairMutex;

use super::desks::Desks;
use super::doors::Doors;
use super::edits;
use super::equipment::{Equipment, Sockets};
use super::handle::Show;
use super::router::{Outlets, Router};
use super::runner::Runner;
use super::scorer::Scorer;
use super::scribe::Scribe;
use super::startup::Startup;
use super::tracer::Tracer;
use super::wires::LiveWires;
use crate::devices::osc::OscSender;
use crate::devices::speakers::Speakers;
use crate::devices::{Clock, Drops, Inlet, Worker};
use crate::show::Failure;
use crate::show::core::Core;
use crate::stage::Scene;
use crate::upkeep::{RunMark, Watchdog, records_folder};
use crate::world::World;

const COMMANDS: usize = 64;
const DEVICE_EVENTS: usize = 256;
/// Some seconds of sound, even at the highest rate.
const PLAYED_BLOCKS: usize = 2048;
const UNHEARD_STROKES: usize = 16_384;

pub fn start(startup: Startup) -> Result<Show, Failure> {
    let Startup {
        options,
        settings,
        bad_edit,
        edit_alarm,
        playlist,
        faults,
        is_told_to_end,
    } = startup;
    let config = Arc::new(settings.config.clone());
    let (seed, start) = (options.run.seed, options.run.start);
    let world = World::new(&config, seed, start);
    let judge = settings.judge(start)?;
    let clock = Clock::starting_at(start);
    let (tracer, trace_thread) = Tracer::start(options.run.trace.as_deref(), start, &faults)?;
    let scribe = Scribe::start(&options, &config, clock, &faults)?;
    // After the last refusal, which is no crash.
    let mark = RunMark::set(&records_folder(&config));

    let (commands, unobeyed) = bounded(COMMANDS);
    let (events, unnoted) = bounded(DEVICE_EVENTS);
    let (echo, played) = bounded(PLAYED_BLOCKS);
    let (core_strokes, routed) = bounded(UNHEARD_STROKES);
    let (inlet, inputs) = Inlet::open();

    let edit_thread = edits::watch(&settings, bad_edit, options.overrides, commands.clone());

    let doors = Doors::at(&config.hours);
    let speakers = Speakers::start(
        &config,
        settings.track.clone(),
        seed,
        clock,
        events.clone(),
        echo,
        &faults,
    );
    speakers.set_open(doors.are_open());
    let outlets = Outlets {
        feed: speakers.feed(),
        core: core_strokes,
        is_open: doors.flag(),
        inlet: inlet.clone(),
    };
    let mut wires = LiveWires {
        routed: routed.clone(),
        admitted: 0,
        early: None,
        scorer: Scorer::start(judge, clock),
        scribe,
        tracer: tracer.clone(),
        osc: OscSender::open(&config.osc, &faults),
        inlet: inlet.clone(),
        scene: options.has_window.then(|| Scene::new(&config, seed)),
        unseen: Vec::new(),
    };
    let core = Core::begin(world, speakers.feed(), &mut wires);
    let router = Router::start(
        &config,
        clock,
        inputs,
        playlist.starting_at(start),
        outlets.clone(),
        &faults,
    );
    let sockets = Sockets {
        clock,
        inlet,
        events,
        played,
        faults: faults.clone(),
    };
    let dead_thread = faults.alarm(Level::Error, "The rest of the show goes on");
    let runner = Arc::new(FairMutex::new(Runner {
        clock,
        seed,
        settings: Arc::new(settings),
        equipment: Equipment::start(&config, speakers, router, sockets, unnoted),
        config,
        core,
        wires,
        commands: unobeyed.clone(),
        faults,
        bad_edit: edit_alarm,
        doors,
        desks: Desks::default(),
        metronome: None,
        reported_drops: (start, Drops::default()),
    }));

    let turned = Arc::clone(&runner);
    let runner_thread = Worker::spawn("show", move |stop| {
        let mut news = Select::new();
        news.recv(&routed);
        news.recv(&unobeyed);
        while stop.continues_after(Duration::ZERO) {
            let next_turn = turned.lock().turn();
            news.ready_timeout((next_turn - clock.now()).duration())
                .ok();
        }
    });
    Ok(Show {
        clock,
        runner,
        runner_thread,
        commands,
        outlets,
        tracer,
        watchdog: Watchdog::default(),
        is_told_to_end,
        ends_at: options.quit_after.map(|after| start + after),
        mark,
        dead_thread,
        _other_threads: trace_thread.into_iter().chain([edit_thread]).collect(),
    })
}
