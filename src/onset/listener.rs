//! All the microphones of a show, heard together.

use std::collections::VecDeque;

use super::bleed::Bleed;
use super::calibration::{Calibration, CalibrationProgress};
use super::detector::{Attack, Detector, FrameContext};
use super::echo::{EchoPath, OwnSound};
use super::spectrum::{Spectrum, SpectrumFrame};
use super::velocity::Velocities;
use crate::config::Mic;
use crate::model::{Micros, PlayedBlock, Source, StationId, Stroke};

/// A microphone plays one note, like a single pad: General MIDI's snare.
const NOTE: u8 = 38;
/// The gate before any calibration, which keeps the ticks of an empty building out.
const UNCALIBRATED_GATE_DBFS: f32 = -60.0;
/// How far the timestamps of two sound cards may disagree.
const CARD_SKEW: Micros = Micros::from_millis(8);
/// A frame waits for a slower microphone until this many are waiting: about 35 ms.
const PATIENCE_FRAMES: usize = 12;

/// A stroke, and the time of the last sample that it took to recognise it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Heard {
    pub stroke: Stroke,
    pub announced: Micros,
}

/// What lasts only as long as a microphone's stream.
struct StreamState {
    spectrum: Spectrum,
    detector: Detector,
    waiting: VecDeque<SpectrumFrame>,
    heard_until: Micros,
}

/// One station's microphone.
struct MicChannel {
    station: StationId,
    mic: Mic,
    stream: Option<StreamState>,
    /// One that is out of play is still heard, but may be broken, and so masks no other.
    is_in_play: bool,
    echo: EchoPath,
    velocities: Velocities,
    calibration: Option<Calibration>,
    progress: CalibrationProgress,
}

impl MicChannel {
    fn gate_dbfs(&self) -> f32 {
        match &self.calibration {
            Some(calibration) => calibration
                .gate_dbfs()
                .map_or(UNCALIBRATED_GATE_DBFS, |gate| {
                    gate.max(UNCALIBRATED_GATE_DBFS)
                }),
            None => self.mic.gate_dbfs.unwrap_or(UNCALIBRATED_GATE_DBFS),
        }
    }

    fn go_on_calibrating(&mut self, frame: &SpectrumFrame, attack: Option<Attack>) {
        let Some(calibration) = &mut self.calibration else {
            return;
        };
        self.progress =
            calibration.process(frame, attack.map(|attack| attack.level_dbfs), &self.mic);
        match &self.progress {
            CalibrationProgress::Done(mic) => {
                self.mic = mic.clone();
                self.velocities = Velocities::new(mic.stroke_dbfs);
                self.calibration = None;
            }
            CalibrationProgress::Failed(_) => self.calibration = None,
            _ => {}
        }
    }

    fn fail_to_calibrate(&mut self) {
        self.calibration = None;
        let cause = "the microphone is not working; plug it in, or choose another";
        self.progress = CalibrationProgress::Failed(cause.to_owned());
    }
}

/// Turns sound into strokes. It ignores stations that it was not given.
pub struct Listener {
    channels: Vec<MicChannel>,
    own_sound: OwnSound,
    bleed: Bleed,
    skew: Micros,
}

impl Listener {
    pub fn new(mics: &[(StationId, Mic)]) -> Self {
        let channel = |(station, mic): &(StationId, Mic)| MicChannel {
            station: *station,
            mic: mic.clone(),
            stream: None,
            is_in_play: true,
            echo: EchoPath::new(),
            velocities: Velocities::new(mic.stroke_dbfs),
            calibration: None,
            progress: CalibrationProgress::Idle,
        };
        let strokes_dbfs: Vec<_> = mics.iter().map(|(_, mic)| mic.stroke_dbfs).collect();
        let one_card = mics
            .windows(2)
            .all(|pair| pair[0].1.shares_device_with(&pair[1].1));
        Self {
            channels: mics.iter().map(channel).collect(),
            own_sound: OwnSound::new(),
            bleed: Bleed::new(&strokes_dbfs),
            skew: if one_card { Micros::ZERO } else { CARD_SKEW },
        }
    }

    /// Names that differ may turn out to be one card, whose channels keep in step.
    pub fn set_on_one_card(&mut self, is_one_card: bool) {
        self.skew = if is_one_card { Micros::ZERO } else { CARD_SKEW };
    }

    pub fn set_in_play(&mut self, station: StationId, is_in_play: bool) {
        if let Some(channel) = self.channel(station) {
            channel.is_in_play = is_in_play;
        }
    }

    /// Takes what the speakers play, no later than the microphones hear it.
    pub fn played(&mut self, block: &PlayedBlock) {
        self.own_sound.play(block);
    }

    /// Takes a microphone's next samples. The strokes found may be any station's, since each
    /// microphone waits to learn what the others heard at the same moment.
    pub fn process(
        &mut self,
        station: StationId,
        rate_hz: u32,
        starts_at: Micros,
        samples: &[f32],
        mut found: impl FnMut(Heard),
    ) {
        let Some(index) = self.index_of(station) else {
            return;
        };
        let is_in_play = self.channels[index].is_in_play;
        let stream = &mut self.channels[index].stream;
        stream.take_if(|stream| stream.spectrum.rate_hz() != rate_hz);
        let stream = stream.get_or_insert_with(|| {
            let spectrum = Spectrum::new(rate_hz);
            StreamState {
                detector: Detector::new(),
                spectrum,
                waiting: VecDeque::new(),
                heard_until: starts_at,
            }
        });
        stream.spectrum.cut(samples, starts_at, |frame| {
            if is_in_play {
                self.bleed.process(index, &frame);
            }
            stream.heard_until = frame.ends_at;
            stream.waiting.push_back(frame);
        });

        let streams = self
            .channels
            .iter()
            .filter_map(|channel| channel.stream.as_ref().filter(|_| channel.is_in_play));
        let all_heard_until = streams.map(|stream| stream.heard_until).min();
        let ripe_until = all_heard_until.unwrap_or(starts_at) - self.skew;
        for index in 0..self.channels.len() {
            self.judge(index, ripe_until, &mut found);
        }
    }

    /// Some of this microphone's samples went missing.
    pub fn skip_a_gap(&mut self, station: StationId) {
        if let Some(stream) = self
            .channel(station)
            .and_then(|channel| channel.stream.as_mut())
        {
            stream.waiting.clear();
            stream.detector.skip_a_gap();
        }
    }

    /// This microphone has stopped, so the others need not wait for it.
    pub fn lose(&mut self, station: StationId) {
        let Some(channel) = self.channel(station) else {
            return;
        };
        channel.stream = None;
        if channel.calibration.is_some() {
            channel.fail_to_calibrate();
        }
    }

    /// Starts a calibration, whose result takes effect as soon as it is done.
    pub fn calibrate(&mut self, station: StationId) {
        let Some(channel) = self.channel(station) else {
            return;
        };
        channel.calibration = Some(Calibration::default());
        channel.progress = Calibration::BEGUN;
        if channel.stream.is_none() {
            channel.fail_to_calibrate();
        }
    }

    pub fn calibration(&self, station: StationId) -> CalibrationProgress {
        let index = self.index_of(station);
        index.map_or(CalibrationProgress::Idle, |index| {
            self.channels[index].progress.clone()
        })
    }

    pub fn is_calibrating(&self) -> bool {
        self.channels
            .iter()
            .any(|channel| channel.calibration.is_some())
    }

    fn index_of(&self, station: StationId) -> Option<usize> {
        self.channels
            .iter()
            .position(|channel| channel.station == station)
    }

    fn channel(&mut self, station: StationId) -> Option<&mut MicChannel> {
        self.channels
            .iter_mut()
            .find(|channel| channel.station == station)
    }

    /// Puts one microphone's waiting frames to its detector.
    fn judge(&mut self, index: usize, ripe_until: Micros, found: &mut impl FnMut(Heard)) {
        loop {
            let channel = &mut self.channels[index];
            let own_gate_dbfs = channel.gate_dbfs();
            let Some(stream) = &mut channel.stream else {
                return;
            };
            let overdue = stream.waiting.len() > PATIENCE_FRAMES;
            let Some(frame) = stream
                .waiting
                .pop_front_if(|frame| overdue || frame.ends_at <= ripe_until)
            else {
                return;
            };
            let echo = channel.echo.process(&frame, &self.own_sound);
            let gate_dbfs =
                || own_gate_dbfs.max(self.bleed.gate_dbfs(index, frame.ends_at + self.skew));
            let waveform = stream.spectrum.waveform();
            let setting = FrameContext {
                waveform,
                echo: &echo,
                gate_dbfs,
            };
            let attack = (stream.detector.process(&frame, &setting)).filter(|_| {
                let (echo, own) = (&mut channel.echo, &self.own_sound);
                !echo.finds_speakers_louder(&frame, waveform, own)
                    && !echo.is_a_copy(&frame, waveform, own)
            });
            if let Some(Attack {
                time, level_dbfs, ..
            }) = attack
            {
                if channel.is_in_play {
                    self.bleed.struck(index, time);
                }
                let velocity = channel.velocities.of(level_dbfs);
                let stroke = Stroke {
                    time,
                    station: channel.station,
                    note: NOTE,
                    velocity,
                    source: Source::Mic,
                };
                found(Heard {
                    stroke,
                    announced: frame.ends_at,
                });
            }
            channel.go_on_calibrating(&frame, attack);
            if let Some(attack) = attack.filter(|_| channel.is_in_play) {
                for (other, channel) in self.channels.iter_mut().enumerate() {
                    channel
                        .echo
                        .drummed(frame.ends_at, attack.certain && other == index);
                }
            }
        }
    }
}
