//! Every thread and channel of the live show.
//!
//! ```text
//! pads, microphones, OSC ─ inlet ─> router ─┬─ strokes ──────────────> speakers
//!                            keys, touch ───┤                   cues ─────┘
//!                                           └─> runner: the core ─┬─> scribe, tracer, OSC out
//! config, set-up, OSC, HTTP ── commands ──────────┘    ↑↓         └─> a scene for the window
//!                                                    scorer
//! ```

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use crossbeam_channel::{Select, bounded};
use log::Level;
use parking_lot::FairMutex;

use super::edits;
use super::equipment::{Equipment, Sockets};
use super::front_desk::FrontDesk;
use super::handle::Show;
use super::host::LiveHost;
use super::open_state::OpenState;
use super::options::LiveOptions;
use super::osc_publisher::OscPublisher;
use super::records_thread::RecordsThread;
use super::router::{Outlets, Router};
use super::runner::Runner;
use super::scorer::Scorer;
use super::shutdown::Shutdown;
use super::startup::Startup;
use super::tracer::Tracer;
use crate::devices::midi_file::Recorder;
use crate::devices::osc::OscSender;
use crate::devices::speakers::Speakers;
use crate::devices::{Clock, Drops, Heartbeat, InputQueue, Worker, keep_default_endpoints};
use crate::show::claim::Claim;
use crate::show::core::Core;
use crate::show::output::Destination;
use crate::show::output_kind::OutputKind;
use crate::show::{Failure, Output};
use crate::stage::Scene;
use crate::upkeep::{RunMark, StaffOverrides, Watchdog, overrides_file, run_mark_file};
use crate::web::SharedStatus;

/// More than a burst that OSC admits.
const COMMANDS: usize = 1024;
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
        signals,
    } = startup;
    let config = Arc::new(settings.config.clone());
    let (seed, start) = (options.run.seed, options.run.start);
    let world = options.run.world(&config);
    let judge = settings.judge(start)?;
    let (trace, recorder) = signals.fatal_during(|| open_outputs(&options))?;
    let clock = Clock::starting_at(start);
    let (tracer, trace_thread) = Tracer::start(trace, start, &faults);
    let records = RecordsThread::start(&settings, recorder, clock, &faults);
    // After the last refusal, which is no crash.
    let mark = RunMark::set(run_mark_file(&config));

    let (commands, unobeyed) = bounded(COMMANDS);
    let (events, unnoted) = bounded(DEVICE_EVENTS);
    let (echo, played) = bounded(PLAYED_BLOCKS);
    let (core_strokes, routed) = bounded(UNHEARD_STROKES);
    let (input_queue, inputs) = InputQueue::open();

    let edit_thread = edits::watch(
        &settings,
        bad_edit,
        options.overrides,
        commands.clone(),
        &faults,
    );

    let open_state = OpenState::at(
        &config.hours,
        StaffOverrides::read(&overrides_file(&settings.file.path)),
    );
    keep_default_endpoints(config.kiosk.enabled);
    let speakers = Speakers::start(
        &config,
        settings.recordings.clone(),
        seed,
        clock,
        events.clone(),
        echo,
        &faults,
    );
    speakers.set_open(open_state.are_open());
    speakers.set_muted(open_state.overrides.muted);
    let outlets = Outlets {
        feed: speakers.feed(),
        core: core_strokes,
        is_open: open_state.flag(),
        input_queue: input_queue.clone(),
    };
    let mut host = LiveHost {
        routed: routed.clone(),
        admitted: 0,
        early: None,
        scorer: Scorer::start(judge, clock),
        records,
        tracer: tracer.clone(),
        osc: OscSender::open(&config.osc, &faults),
        input_queue: input_queue.clone(),
        scene: options.has_window.then(|| Scene::new(&config, seed)),
        unseen: Vec::new(),
        real_strokes: Default::default(),
    };
    let core = Core::begin(world, speakers.feed(), &mut host);
    let router = Router::start(
        &config,
        clock,
        inputs,
        playlist.starting_at(start),
        outlets.clone(),
        &faults,
    );
    let shared_status = SharedStatus::default();
    let front_desk = FrontDesk::open(&settings, shared_status.clone(), start, &faults);
    let sockets = Sockets {
        commands: commands.clone(),
        shared_status,
        clock,
        input_queue,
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
        host,
        commands: unobeyed.clone(),
        faults,
        bad_edit: edit_alarm,
        open_state,
        front_desk,
        osc_publisher: OscPublisher::default(),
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
        shutdown: Shutdown::of(
            Arc::clone(&runner),
            runner_thread,
            mark,
            trace_thread.into_iter().chain([edit_thread]).collect(),
        ),
        runner,
        commands,
        outlets,
        tracer,
        watchdog: Watchdog::default(),
        heartbeat: Heartbeat::of("picture"),
        signals,
        ends_at: options.quit_after.map(|after| start + after),
        dead_thread,
    })
}

/// Neither is touched until both are known to work.
fn open_outputs(options: &LiveOptions) -> Result<(Option<Output>, Option<Recorder>), Failure> {
    let claim_trace = |path: &Path| Claim::beside_earlier(path, OutputKind::Trace);
    let trace = (options.run.trace.as_deref()).map(|it| Destination::at(it, claim_trace));
    let trace = trace.transpose()?;
    let record =
        (options.record.as_deref()).map(|it| Claim::beside_earlier(it, OutputKind::Recording));
    let record = record.transpose()?;
    let recorder = record.map(|claim| {
        let path = claim.path().to_owned();
        let file = match Recorder::is_blank(&path) {
            true => claim.overwrite()?,
            false => claim.keep_earlier("mid")?,
        };
        Ok::<_, Failure>(Recorder::begin(&path, file, options.run.start)?)
    });
    let recorder = recorder.transpose()?;
    Ok((trace.map(Destination::keep_earlier).transpose()?, recorder))
}
