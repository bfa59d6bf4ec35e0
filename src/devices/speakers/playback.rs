//! The audio callback. It never blocks, allocates or frees.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use cpal::{FromSample, Sample};

use super::playback_clock::PlaybackClock;
use super::shared::Shared;
use super::stream_stats::StreamStats;
use crate::devices::sound_card::Card;
use crate::model::{Micros, PlayedBlock};
use crate::music::{Mix, Mixer};

/// A callback of any size is served in pieces of at most this many frames.
const PIECE_FRAMES: usize = 512;

pub struct Playback {
    mixer: Mixer,
    channels: usize,
    is_a_cycle_late: bool,
    playback_clock: PlaybackClock,
    shared: Arc<Shared>,
    stats: Arc<StreamStats>,
    mixes: rtrb::Consumer<Mix>,
    underruns_seen: u32,
    piece: Vec<f32>,
    echo: PlayedBlock,
    echo_frames: usize,
}

impl Playback {
    pub fn new(
        mixer: Mixer,
        format: cpal::StreamConfig,
        shared: Arc<Shared>,
        stats: Arc<StreamStats>,
        mixes: rtrb::Consumer<Mix>,
    ) -> Self {
        let channels = usize::from(format.channels);
        Self {
            mixer,
            channels,
            is_a_cycle_late: false,
            playback_clock: PlaybackClock::new(format.sample_rate),
            shared,
            stats,
            mixes,
            underruns_seen: 0,
            piece: vec![0.0; PIECE_FRAMES * channels],
            echo: PlayedBlock {
                heard_at: Micros::ZERO,
                rate_hz: format.sample_rate,
                samples: [0.0; PlayedBlock::FRAMES],
            },
            echo_frames: 0,
        }
    }

    /// The same, with this card's habits.
    pub fn on(self, card: &Card) -> Self {
        Self {
            is_a_cycle_late: card.is_a_cycle_late(),
            ..self
        }
    }

    /// Fills `out`, which the device will start to play `reported` from now.
    pub fn fill<T: Sample + FromSample<f32>>(&mut self, out: &mut [T], reported: Micros) {
        // A panic must not reach the driver. The stream is given up, and the next has a new mixer.
        if self.stats.errors.is_gone()
            || catch_unwind(AssertUnwindSafe(|| self.mix_into(out, reported))).is_err()
        {
            out.fill(T::EQUILIBRIUM);
            (self.stats.errors).note(&cpal::ErrorKind::StreamInvalidated.into());
        }
    }

    fn mix_into<T: Sample + FromSample<f32>>(&mut self, out: &mut [T], reported: Micros) {
        let now = self.shared.clock.now();
        let frames = out.len() / self.channels;
        let cycle = self.playback_clock.span(frames);
        // A sink that reports no delay of its own still takes a cycle to pass a block on.
        let reported = if self.is_a_cycle_late {
            reported.max(cycle) + cycle
        } else {
            reported
        };
        let underruns = self.stats.errors.xruns();
        if std::mem::replace(&mut self.underruns_seen, underruns) != underruns {
            self.playback_clock.restart();
        }
        let timing = self.playback_clock.advance(now, frames, reported);
        while let Ok(mix) = self.mixes.pop() {
            self.mixer.remix(mix);
        }
        self.mixer.set_open(self.shared.open.load(Relaxed));
        self.mixer.set_muted(self.shared.is_muted.load(Relaxed));
        self.mixer.delay_strokes(timing.stroke_delay);
        self.shared.feed.deliver_to(&mut self.mixer);

        for (index, out) in out.chunks_mut(self.piece.len()).enumerate() {
            let heard_at = timing.heard_at + self.playback_clock.span(index * PIECE_FRAMES);
            let piece = &mut self.piece[..out.len()];
            self.mixer.render(piece, heard_at);
            for (out, sample) in out.iter_mut().zip(piece) {
                *out = T::from_sample(*sample);
            }
            self.tell_microphones(out.len(), heard_at);
        }
        self.stats.latency_us.store(timing.stroke_delay.0, Relaxed);
        self.stats.count(frames, self.echo.rate_hz, now);
    }

    fn tell_microphones(&mut self, samples: usize, heard_at: Micros) {
        for (index, frame) in self.piece[..samples].chunks(self.channels).enumerate() {
            if self.echo_frames == 0 {
                self.echo.heard_at = heard_at + self.playback_clock.span(index);
            }
            self.echo.samples[self.echo_frames] = frame.iter().sum::<f32>() / 2.0;
            self.echo_frames = (self.echo_frames + 1) % PlayedBlock::FRAMES;
            // On a nearly full channel even `try_send` spins until the reader has finished, and
            // this thread may be the very one that interrupted it.
            let played = &self.shared.played;
            if self.echo_frames == 0 && played.capacity() > Some(played.len() + 1) {
                let _ = played.try_send(self.echo);
            }
        }
    }
}

// A benchmark brings an allocator of its own.
#[cfg(all(test, not(feature = "bench")))]
mod tests {
    use std::alloc::{GlobalAlloc, Layout, System};
    use std::cell::Cell;

    use super::*;
    use crate::config::Config;
    use crate::devices::Clock;
    use crate::model::{AmbienceLevels, Caller, Cue, Ratings, Source, StationId, Stroke};
    use crate::music::{OwnDrum, Recordings, Take, Track};

    const FORMAT: cpal::StreamConfig = cpal::StreamConfig {
        channels: 2,
        sample_rate: 48_000,
        buffer_size: cpal::BufferSize::Default,
    };

    thread_local!(static HEAP_CALLS: Cell<u64> = const { Cell::new(0) });

    struct Counting;

    // SAFETY: the system's allocator does all the work.
    unsafe impl GlobalAlloc for Counting {
        unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
            HEAP_CALLS.set(HEAP_CALLS.get() + 1);
            unsafe { System.alloc(layout) }
        }

        unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
            HEAP_CALLS.set(HEAP_CALLS.get() + 1);
            unsafe { System.alloc_zeroed(layout) }
        }

        unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
            HEAP_CALLS.set(HEAP_CALLS.get() + 1);
            unsafe { System.dealloc(block, layout) }
        }
    }

    #[global_allocator]
    static ALLOCATOR: Counting = Counting;

    #[test]
    fn a_panic_in_the_mixer_gives_silence_and_ends_the_stream() {
        let shared = Shared::new(
            Clock::starting_at(Micros::ZERO),
            crossbeam_channel::bounded(1).0,
        );
        let mixer = Mixer::new(&Config::default(), &Recordings::default(), 48_000, 2, 1);
        let (stats, inbox) = (Arc::<StreamStats>::default(), rtrb::RingBuffer::new(1).1);
        let mut playback = Playback::new(mixer, FORMAT, shared.into(), stats.clone(), inbox);
        playback.piece.clear();
        let mut out = [0.5_f32; 256];
        playback.fill(&mut out, Micros::ZERO);
        assert!(out == [0.0; 256] && stats.errors.is_gone());
    }

    #[test]
    fn callbacks_of_any_size_never_touch_the_heap_and_tell_the_microphones_all_they_play() {
        let (played, echoes) = crossbeam_channel::bounded(2000);
        let shared = Arc::new(Shared::new(Clock::starting_at(Micros::ZERO), played));
        let feed = shared.feed.clone();
        let track = Track::looped(
            vec![[900, -70]; 44_100],
            44_100,
            crate::model::TrackBeat::typed(96.0, 0.0),
        )
        .map(Arc::new);
        let mut recordings = Recordings {
            tracks: vec![track],
            ..Recordings::default()
        };
        let take = Take::of(&[0.5, -0.5, 0.0].repeat(100), 8000).unwrap();
        recordings.drums[1] = OwnDrum::of(vec![(String::new(), take)]).map(Arc::new);
        let mixer = Mixer::new(&Config::default(), &recordings, 48_000, 2, 1);
        drop(recordings);
        let (mut mixes, inbox) = rtrb::RingBuffer::new(1);
        let mut playback = Playback::new(mixer, FORMAT, shared.clone(), Arc::default(), inbox);

        let mut sound: Vec<f32> = Vec::new();
        for (round, frames) in [128, 1, 170, 0, 96_000, 513, 4096].into_iter().enumerate() {
            let time = shared.clock.now();
            feed.cue(Cue::Ratings(Ratings::silent(time, 96.0)));
            feed.cue(Cue::StandInsDismissed);
            let caller = Some(Caller {
                species: round,
                x_m: 0.0,
            });
            feed.cue(Cue::AmbienceLevels(AmbienceLevels {
                wings: 300.0,
                caller,
                ..AmbienceLevels::default()
            }));
            for note in (0..128).cycle().take(1000) {
                feed.strike(Stroke {
                    time,
                    station: StationId::from_index(round),
                    note,
                    velocity: 100,
                    source: Source::Midi,
                });
            }
            let source = ["band", "track"][round % 2];
            let mut config = Config::with(&format!("music.source = '{source}'"));
            config.stations[2].drum = "marimba".to_owned().into();
            mixes.push(Mix::of(&config)).unwrap();
            let mut out = vec![0.0; 2 * frames];
            let before = HEAP_CALLS.get();
            playback.fill(&mut out, Micros(2667));
            assert_eq!(HEAP_CALLS.get(), before);
            sound.extend(out.chunks(2).map(|it| (it[0] + it[1]) / 2.0));
        }
        let echo: Vec<f32> = echoes.try_iter().flat_map(|block| block.samples).collect();
        assert!(sound.starts_with(&echo) && sound.len() - echo.len() < PlayedBlock::FRAMES);
        assert!(echo.iter().any(|sample| *sample > 0.1));
    }
}
