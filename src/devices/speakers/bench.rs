//! From a stroke to its first sample, as a recorder finds it. Run by `scripts/bench/latency.sh`.
//!
//! `midi [PID]` plays a pad on JACK, to the show with that process id or else to a bare click.
//! Behind a sound server, `click` is the bare click, `pad` plays a running show over OSC, and `mic`
//! plays a drum into its microphone and waits for word of the stroke.

use std::net::UdpSocket;
use std::process::{self, Command};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::sleep;
use std::time::Duration;

use cpal::traits::{DeviceTrait, StreamTrait};
use cpal::{BufferSize, Stream, StreamConfig};
use crossbeam_channel::{Receiver, bounded};
use rand::RngExt;
use rosc::{OscMessage, OscPacket, OscType};

use crate::devices::sound_card::{Card, Direction};
use crate::devices::{Clock, Priority};
use crate::model::{Micros, rng_for};

const STROKES: usize = 100;
/// Long enough for a cross-stick to die away, and in no step with the buffer.
const GAPS_US: std::ops::Range<u64> = 180_000..260_000;
const CROSS_STICK: u8 = 37;
const SETTLING: Duration = Duration::from_secs(3);
/// The band plays, so that it takes its share of the callback, but under this level.
const AUDIBLE: f32 = 0.002;
/// As in `latency.toml`.
const SHOW_LISTENS_AT: &str = "127.0.0.1:19000";
const SHOW_SENDS_TO: &str = "127.0.0.1:19001";
const RATE_HZ: u32 = 48_000;
const FORMAT: StreamConfig = StreamConfig {
    channels: 2,
    sample_rate: RATE_HZ,
    buffer_size: BufferSize::Fixed(128),
};

pub fn run(args: &[String]) {
    let clock = Clock::starting_at(Micros::ZERO);
    // The stopwatch must not wait for the picture. Its threads inherit this.
    Priority::Strokes.claim();
    match args.split_first() {
        #[cfg(unix)]
        Some((path, show)) if path == "midi" => through_midi(clock, show.first()),
        Some((path, [])) if path == "click" => click_on_server(clock),
        Some((path, [])) if path == "pad" => pad_on_server(clock),
        Some((path, [])) if path == "mic" => microphone_on_server(clock),
        _ => eprintln!("usage: latency midi [PID] | click | pad | mic"),
    }
}

#[cfg(unix)]
fn through_midi(clock: Clock, show: Option<&String>) {
    use midir::os::unix::VirtualOutput;

    let pad = midir::MidiOutput::new("pad").expect("JACK runs");
    let mut pad = pad.create_virtual("out").expect("a MIDI port");
    let struck = Arc::new(AtomicBool::new(false));
    let _click = show.is_none().then(|| bare_click(Arc::clone(&struck), 1));
    // The show's MIDI callback runs in the same JACK cycle as this one.
    let (arrived, arrivals) = bounded(STROKES);
    let on_midi = move |_, _: &[u8], (): &mut ()| {
        let _ = arrived.try_send(clock.now());
        struck.store(true, Relaxed);
    };
    let midi = midir::MidiInput::new("stopwatch").expect("JACK runs");
    let port = midi.find_port_by_id("pad:out").expect("the pad");
    let _midi = midi.connect(&port, "in", on_midi, ()).expect("the pad");

    let recorder = Recorder::start(clock, false);
    let own = process::id().to_string();
    let from = format!("cpal_client_{}_out:out_0", show.unwrap_or(&own));
    let to = format!("cpal_client_{own}_in:in_0");
    let connected = Command::new("jack_connect").args([from, to]).status();
    assert!(connected.expect("jack_connect is installed").success());
    drum(|| pad.send(&[0x99, CROSS_STICK, 127]).expect("the pad"));
    let name = show.map_or("bare click", |_| "worldtree");
    report(
        name,
        &Vec::from_iter(arrivals.try_iter()),
        &recorder.onsets(),
    );
}

fn time_strokes(name: &str, clock: Clock, strike: impl Fn()) {
    let (recorder, mut struck_at) = (Recorder::start(clock, false), Vec::new());
    drum(|| {
        struck_at.push(clock.now());
        strike();
    });
    report(name, &struck_at, &recorder.onsets());
}

fn click_on_server(clock: Clock) {
    let struck = Arc::new(AtomicBool::new(false));
    let _click = bare_click(Arc::clone(&struck), 1);
    time_strokes("bare click", clock, || struck.store(true, Relaxed));
}

fn pad_on_server(clock: Clock) {
    let hit = OscPacket::Message(OscMessage {
        addr: "/worldtree/hit".to_owned(),
        args: [1, CROSS_STICK.into(), 127].map(OscType::Int).into(),
    });
    let hit = rosc::encoder::encode(&hit).expect("a plain message");
    let socket = UdpSocket::bind("127.0.0.1:0").expect("a free port");
    time_strokes("speakers", clock, || {
        drop(socket.send_to(&hit, SHOW_LISTENS_AT))
    });
}

fn microphone_on_server(clock: Clock) {
    const RING_FRAMES: usize = RATE_HZ as usize / 20;
    let socket = UdpSocket::bind(SHOW_SENDS_TO).expect("a free port");
    let (told, announcements) = bounded(10 * STROKES);
    std::thread::spawn(move || {
        let mut packet = [0; 256];
        while socket.recv(&mut packet).is_ok() {
            if packet.starts_with(b"/worldtree/stroke") {
                let _ = told.try_send(clock.now());
            }
        }
    });
    let struck = Arc::new(AtomicBool::new(false));
    let (_drum, recorder) = (
        bare_click(Arc::clone(&struck), RING_FRAMES),
        Recorder::start(clock, true),
    );
    drum(|| struck.store(true, Relaxed));
    report(
        "microphone",
        &recorder.onsets(),
        &Vec::from_iter(announcements.try_iter()),
    );
}

fn drum(mut strike: impl FnMut()) {
    let mut rng = rng_for("latency", 1);
    sleep(SETTLING);
    for _ in 0..STROKES {
        strike();
        sleep(Duration::from_micros(rng.random_range(GAPS_US)));
    }
}

/// The floor: a sound of so many frames from the first of the next callback, and nothing else.
fn bare_click(struck: Arc<AtomicBool>, frames: usize) -> Stream {
    let (mut left, mut rng) = (0, rng_for("click", 1));
    let click = move |out: &mut [f32], _: &_| {
        if struck.swap(false, Relaxed) {
            left = frames;
        }
        for frame in out.chunks_mut(2) {
            let level = 0.5 * (left as f32 / frames as f32).powi(3);
            frame.fill(if rng.random() { level } else { -level });
            left = left.saturating_sub(1);
        }
    };
    let card = Card::find("default", Direction::Output).expect("speakers");
    let stream = card.build(|device| device.build_output_stream(FORMAT, click, drop, None));
    let stream = stream.expect("speakers");
    stream.play().expect("speakers");
    stream
}

struct Recorder {
    blocks: Receiver<Block>,
    stream: Stream,
}

struct Block {
    /// When the recording's first frame fell, going by this block's arrival.
    origin: Micros,
    /// The first audible frame, counted from the start of the recording.
    audible: Option<usize>,
}

impl Recorder {
    /// Far more than a run takes.
    const MOST_BLOCKS: usize = 100_000;
    /// A block's time is taken from the most punctual of this many, so our own wake-ups drop out.
    const PUNCTUAL_OF: usize = 20;
    const QUIET_FRAMES: usize = RATE_HZ as usize / 25;

    /// A server hands over what it has mixed as its time begins, but a microphone's block is
    /// `in_the_past`.
    fn start(clock: Clock, in_the_past: bool) -> Self {
        let (recorded, blocks) = bounded(Self::MOST_BLOCKS);
        let mut first = 0;
        let record = move |block: &[f32], _: &_| {
            let mut left = block.iter().step_by(2);
            let end = first + left.len();
            let _ = recorded.try_send(Block {
                origin: clock.now() - span(if in_the_past { end } else { first }),
                audible: left.position(|it| it.abs() > AUDIBLE).map(|it| first + it),
            });
            first = end;
        };
        // A server runs at the shortest period asked for, which must be the show's.
        let frames = if cfg!(feature = "jack") { 128 } else { 1024 };
        let format = StreamConfig {
            buffer_size: BufferSize::Fixed(frames),
            ..FORMAT
        };
        let card = Card::find("default", Direction::Input).expect("a recorder");
        let stream = card.build(|device| device.build_input_stream(format, record, drop, None));
        let stream = stream.expect("a recorder");
        stream.play().expect("a recorder");
        Self { blocks, stream }
    }

    fn onsets(self) -> Vec<Micros> {
        drop(self.stream);
        let blocks: Vec<Block> = self.blocks.try_iter().collect();
        let mut last_audible = 0;
        let onset = |from_here: &[Block]| {
            let frame = from_here[0].audible?;
            let quiet_frames = frame - std::mem::replace(&mut last_audible, frame);
            let origin = from_here.iter().map(|block| block.origin).min()?;
            (quiet_frames > Self::QUIET_FRAMES).then(|| origin + span(frame))
        };
        blocks
            .windows(Self::PUNCTUAL_OF)
            .filter_map(onset)
            .collect()
    }
}

fn report(name: &str, arrivals: &[Micros], onsets: &[Micros]) {
    let delay = |arrival| {
        let mut delays = onsets.iter().map(|onset| millis(*onset - arrival));
        delays.find(|delay| (-20.0..150.0).contains(delay))
    };
    let mut delays: Vec<f64> = arrivals.iter().copied().filter_map(delay).collect();
    assert!(!delays.is_empty(), "{name}: no stroke was heard");
    delays.sort_by(f64::total_cmp);
    let heard = delays.len();
    let [least, low, median, high, most] =
        [0, 5, 50, 95, 100].map(|percent| delays[(heard - 1) * percent / 100]);
    println!(
        "  {name:<10}  median {median:5.2} ms   5% to 95%: {low:5.2} to {high:5.2}   \
         all: {least:5.2} to {most:5.2}   heard {heard} of {STROKES}"
    );
}

fn span(frames: usize) -> Micros {
    Micros::from_seconds(frames as f64 / f64::from(RATE_HZ))
}

fn millis(time: Micros) -> f64 {
    time.seconds() * 1000.0
}
