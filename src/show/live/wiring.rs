//! Starts every thread and channel of the live show. `docs/architecture.md` has their diagram.

use std::path::Path;
use std::sync::Arc;

use crossbeam_channel::bounded;
use log::Level;

use super::config_thread::{self, FileState};
use super::engine_thread::{EngineThread, Inbox, Outputs};
use super::equipment::{DeviceLinks, Equipment};
use super::handle::Show;
use super::options::LiveOptions;
use super::records_thread::RecordsThread;
use super::router::Router;
use super::scorer::Scorer;
use super::shutdown::{Shutdown, Threads};
use super::startup::Startup;
use super::supervisor::{EngineUpdate, Supervisor};
use super::tracer::Tracer;
use super::{frames, state_files};
use crate::devices::midi_file::Recorder;
use crate::devices::osc::OscSender;
use crate::devices::speakers::Speakers;
use crate::devices::{Clock, Heartbeat, InputQueue, Latest, keep_default_endpoints};
use crate::engine::{Engine, EngineSetup, Now};
use crate::show::output::Destination;
use crate::show::output::claim::Claim;
use crate::show::output::kind::OutputKind;
use crate::show::{Failure, Output};
use crate::upkeep::{RunMark, Watchdog, run_mark_file};

/// More than a burst that OSC admits.
const COMMANDS: usize = 1024;
const DEVICE_EVENTS: usize = 256;
/// Some seconds of sound, even at the highest rate.
const PLAYED_BLOCKS: usize = 2048;
const UNHEARD_INPUTS: usize = 16_384;

pub fn start(startup: Startup) -> Result<Show, Failure> {
    let Startup {
        options,
        mut store,
        playlist,
        faults,
        signals,
    } = startup;
    let (seed, start) = (options.run.seed, options.run.start);
    let (settings, media_cache) = (Arc::clone(&store.settings), store.media.clone());
    let (config, config_path) = (Arc::new(settings.config.clone()), &settings.file.path);
    let now = Now {
        time: start,
        wall_clock: jiff::Timestamp::now(),
    };
    let engine = Engine::new(EngineSetup {
        config: Arc::clone(&config),
        seed,
        start: now,
        overrides: state_files::read_overrides(config_path),
        roost: state_files::read_roost(config_path),
        season: state_files::read_season(config_path),
        is_demo: options.run.is_demo,
        has_scene: options.has_window,
    });
    // A preset may apply from the first moment.
    let in_force = Arc::clone(engine.config());
    let mut judge = settings.judge(start)?;
    judge.reconfigure(&in_force);
    let (trace, recorder) = signals.fatal_during(|| open_outputs(&options))?;
    // A refusal is no crash and changes no file, so these come after the last one.
    let mark = RunMark::set(run_mark_file(&config));
    store.keep_copy();
    let clock = Clock::starting_at(start);

    let (input_queue, unrouted) = InputQueue::open();
    let (routed, inputs) = bounded(UNHEARD_INPUTS);
    let (commands, unobeyed) = bounded(COMMANDS);
    let (window_commands, unobeyed_window) = bounded(COMMANDS);
    let (events, unnoted) = bounded(DEVICE_EVENTS);
    let (echo, played) = bounded(PLAYED_BLOCKS);
    let (new_reports, reports) = Latest::channel();
    let (frame_writer, frames) = frames::channel(&engine, seed, input_queue.clone());

    let (tracer, trace_thread) = Tracer::start(trace, start, &faults);
    let (records, records_thread) = RecordsThread::spawn(&settings, recorder, clock, &faults);
    records.reconfigure(&in_force);
    let (state, state_thread) = state_files::spawn_writer(config_path, &faults);
    let file_state = FileState::of(&store);
    let (config_requests, file_states, config_thread) =
        config_thread::spawn(store, commands.clone());

    keep_default_endpoints(config.kiosk.enabled);
    let media = media_cache.put_in_force(&config);
    let recordings = media.recordings.clone();
    let speakers = Speakers::start(
        &in_force,
        recordings,
        seed,
        clock,
        events.clone(),
        echo,
        &faults,
    );
    let speakers = Arc::new(speakers);
    speakers.set_open(engine.is_open());
    speakers.set_muted(engine.is_muted());
    let (router, router_thread) = Router {
        clock,
        input_queue: input_queue.clone(),
        inputs: unrouted,
        playlist: playlist.starting_at(start),
        feed: speakers.feed(),
        engine: routed.clone(),
    }
    .spawn(&config, engine.is_open(), &faults);

    let links = DeviceLinks {
        config_path: config_path.clone(),
        commands,
        shared_status: Default::default(),
        clock,
        input_queue: input_queue.clone(),
        events,
        played,
        faults: faults.clone(),
    };
    let supervisor = Supervisor::new(
        Equipment::start(&in_force, media, Arc::clone(&speakers), links, unnoted),
        media_cache.clone(),
        EngineUpdate {
            status: engine.status(now),
            window_commands: 0,
        },
        file_state,
        records.clone(),
        tracer.clone(),
    );
    let first_report = supervisor.report();
    let (supervisor, supervisor_thread) = supervisor.spawn(file_states, new_reports);

    let engine_thread = EngineThread {
        engine,
        clock,
        inbox: Inbox {
            inputs,
            _inputs_sender: routed,
            commands: unobeyed,
            window_commands: unobeyed_window,
        },
        outputs: Outputs {
            feed: speakers.feed(),
            speakers,
            router,
            scorer: Scorer::start(judge, in_force, media_cache, clock),
            supervisor,
            config_thread: config_requests.clone(),
            state,
            records,
            tracer: tracer.clone(),
            osc: OscSender::open(&config.osc, &faults),
            input_queue: input_queue.clone(),
            faults: faults.clone(),
        },
        frames: frame_writer,
        progress: Default::default(),
    };
    Ok(Show {
        clock,
        shutdown: Shutdown::of(Threads {
            router: router_thread,
            engine: engine_thread.spawn(),
            config: config_thread,
            state: state_thread,
            records: records_thread,
            supervisor: supervisor_thread,
            tracer: trace_thread,
            mark,
        }),
        frames,
        input_queue,
        commands: window_commands,
        commands_sent: 0.into(),
        config_thread: config_requests,
        reports,
        last_report: first_report.into(),
        tracer,
        dead_thread: faults.alarm(Level::Error, "The rest of the show goes on"),
        watchdog: Watchdog::default(),
        heartbeat: Heartbeat::of("picture"),
        signals,
        ends_at: options.quit_after.map(|after| start + after),
    })
}

/// Opens the trace and the recording. Neither is touched until both are known to work.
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
