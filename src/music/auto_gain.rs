//! Automatic gain control for the drums: up for a shy child, down for a class, and
//! too slowly to be heard. It only ever takes back part of a difference, and delays nothing.

use super::Bus;

/// The gain for playing of the usual power, and when nobody plays.
const REST_DB: f32 = 3.5;
/// An amateur's beat on one pad, summed over the channels.
const USUAL_POWER_DB: f32 = -27.0;
/// The share of a difference from that which is taken back.
const RATIO: f32 = 0.48;
const MOST_DB: f32 = 8.0;
const LEAST_DB: f32 = -6.0;
/// No gain takes the recent peaks past this, where the limiter would flatten the accents.
const HIGHEST_PEAK: f32 = 1.0;
const RISE_DB_PER_S: f32 = 0.5;
const FALL_DB_PER_S: f32 = 1.5;
const POWER_SECONDS: f32 = 3.0;
const PEAK_SECONDS: f32 = 8.0;
/// A pause longer than the first is not soft playing. After the second, the next visitor starts afresh.
const PAUSE_SECONDS: f32 = 1.2;
const GONE_SECONDS: f32 = 8.0;

pub struct AutoGain {
    gain_db: f32,
    power: f32,
    peak: f32,
    since_stroke_s: f32,
    rate_hz: f32,
}

impl AutoGain {
    pub fn new(rate_hz: f32) -> Self {
        Self {
            gain_db: REST_DB,
            power: gain_of(USUAL_POWER_DB).powi(2),
            peak: 0.0,
            since_stroke_s: GONE_SECONDS,
            rate_hz,
        }
    }

    /// For each stroke of a visitor that sounds.
    pub fn on_stroke(&mut self) {
        self.since_stroke_s = 0.0;
    }

    /// Scales the first `frames` of buses that hold only the drums.
    pub fn process(&mut self, buses: &mut [Bus], frames: usize) {
        let seconds = frames as f32 / self.rate_hz;
        self.since_stroke_s = (self.since_stroke_s + seconds).min(GONE_SECONDS);
        let before = gain_of(self.gain_db);
        let wanted_db = if self.since_stroke_s < PAUSE_SECONDS {
            self.measure(buses, frames, seconds);
            self.wanted_db()
        } else if self.since_stroke_s < GONE_SECONDS {
            self.gain_db
        } else {
            (self.power, self.peak) = (gain_of(USUAL_POWER_DB).powi(2), 0.0);
            REST_DB
        };
        self.gain_db +=
            (wanted_db - self.gain_db).clamp(-FALL_DB_PER_S * seconds, RISE_DB_PER_S * seconds);
        let slope = (gain_of(self.gain_db) - before) / frames as f32;
        for bus in buses {
            for (frame, sample) in bus[..frames].iter_mut().enumerate() {
                *sample *= before + slope * frame as f32;
            }
        }
    }

    fn measure(&mut self, buses: &[Bus], frames: usize, seconds: f32) {
        let samples = || buses.iter().flat_map(|bus| &bus[..frames]);
        let power = samples().map(|it| it * it).sum::<f32>() / frames as f32;
        self.power += (power - self.power) * seconds / POWER_SECONDS;
        let faded = self.peak * (1.0 - seconds / PEAK_SECONDS);
        self.peak = samples().fold(faded, |peak, it| it.abs().max(peak));
    }

    fn wanted_db(&self) -> f32 {
        let over_db = 10.0 * self.power.log10() - USUAL_POWER_DB;
        let headroom_db = 20.0 * (HIGHEST_PEAK / self.peak).log10();
        (REST_DB - RATIO * over_db)
            .clamp(LEAST_DB, MOST_DB)
            .min(headroom_db.max(0.0))
    }
}

fn gain_of(db: f32) -> f32 {
    10_f32.powf(db / 20.0)
}
