//! The tempos at which a recording's attacks repeat.

use realfft::RealFftPlanner;
use realfft::num_complex::Complex;

use super::novelty::Novelty;

const BPM: (f64, f64) = (50.0, 200.0);
/// People most readily tap near this tempo. The second is the spread of its logarithm.
const LIKELY_BPM: (f64, f64) = (112.0, 0.55);
/// A tempo within this share of a hint counts so many times as much.
const HINTED: (f64, f64) = (0.02, 2.5);
/// Tempos are tried this share apart, and the best are then sought within the second.
const STEP: f64 = 0.001;
const ROUGHNESS: f64 = 0.006;
const TRIED: usize = 3;
/// Attacks this far apart in time are as good as together.
const BLUR_S: f64 = 0.008;
/// What bars of three count beside bars of four, and weighty attacks beside all.
const IN_THREE: f64 = 0.85;
const WEIGHTY: f32 = 3.0;
const HARMONICS: u32 = 12;

pub struct Periodicity {
    /// The power at each frequency, and the autocorrelation at each lag.
    spectrum: Vec<f32>,
    correlation: Vec<f32>,
    frame_s: f64,
    seconds: f64,
}

impl Periodicity {
    pub fn of(novelty: &Novelty) -> Self {
        let length = (4 * novelty.attacks.len()).next_power_of_two().max(1 << 18);
        let mut planner = RealFftPlanner::new();
        let (forward, inverse) = (
            planner.plan_fft_forward(length),
            planner.plan_fft_inverse(length),
        );
        let (mut values, mut bins) = (forward.make_input_vec(), forward.make_output_vec());
        let both = novelty
            .attacks
            .iter()
            .zip(&novelty.weighty)
            .map(|(all, low)| all + WEIGHTY * low);
        let mean = both.clone().sum::<f32>() / novelty.attacks.len() as f32;
        values
            .iter_mut()
            .zip(both)
            .for_each(|(value, it)| *value = it - mean);
        forward
            .process(&mut values, &mut bins)
            .expect("the transform's own buffers");
        for (index, bin) in bins.iter_mut().enumerate() {
            let hz = index as f64 / length as f64 / novelty.frame_s;
            // Swells that last longer than a bar are no rhythm.
            let kept = (-(std::f64::consts::TAU * hz * BLUR_S).powi(2)).exp() * hz.min(0.5);
            *bin = Complex::from(bin.norm_sqr() * kept as f32);
        }
        let spectrum = bins.iter().map(|bin| bin.re).collect();
        inverse
            .process(&mut bins, &mut values)
            .expect("a real spectrum");
        Self {
            spectrum,
            correlation: values,
            frame_s: novelty.frame_s,
            seconds: novelty.seconds,
        }
    }

    /// The likeliest first, each as exactly as the whole recording tells it.
    pub fn tempos(&self, hint: Option<f64>) -> impl Iterator<Item = f64> {
        let all = std::iter::successors(Some(BPM.0), |bpm| Some(bpm * (1.0 + STEP)));
        let scored: Vec<_> = (all.take_while(|bpm| *bpm <= BPM.1))
            .map(|bpm| (bpm, self.repeats(60.0 / bpm)))
            .collect();
        let peaks = scored
            .array_windows()
            .filter(|[a, b, c]| b.1 > a.1.max(0.0) && b.1 >= c.1);
        let weighed = |(bpm, repeats): (f64, f64)| {
            // A short file is most often cut to loop.
            let bars = self.seconds * bpm / 240.0;
            let is_loop = bars < 4.5 && (bars - bars.round()).abs() < 0.02;
            let is_hinted = hint.map_or(is_loop, |hint| (bpm / hint - 1.0).abs() < HINTED.0);
            let likely = (-0.5 * ((bpm / LIKELY_BPM.0).ln() / LIKELY_BPM.1).powi(2)).exp();
            (
                bpm,
                repeats * likely * if is_hinted { HINTED.1 } else { 1.0 },
            )
        };
        let mut peaks: Vec<_> = peaks.map(|[_, peak, _]| weighed(*peak)).collect();
        peaks.sort_by(|a, b| b.1.total_cmp(&a.1));
        peaks
            .into_iter()
            .take(TRIED)
            .map(|(bpm, _)| self.exactly(bpm))
    }

    /// How well the attacks repeat after a beat, its halves or thirds, and its bars.
    fn repeats(&self, beat_s: f64) -> f64 {
        let after = |beats: f64| {
            let lag = (beats * beat_s / self.frame_s).round() as usize;
            // A short recording overlaps itself less at a long lag.
            let overlap = (1.0 - beats * beat_s / self.seconds).max(0.3);
            f64::from(self.correlation[lag]) / overlap
        };
        let in_four = after(2.0) + after(4.0) + after(8.0);
        let in_three = IN_THREE * (after(2.0) + after(3.0) + after(6.0));
        after(1.0) + 0.5 * after(0.5).max(after(1.0 / 3.0)) + in_four.max(in_three)
    }

    /// The tempo near `bpm` whose harmonics are strongest.
    fn exactly(&self, bpm: f64) -> f64 {
        let bins_a_bpm = self.correlation.len() as f64 * self.frame_s / 60.0;
        let strength = |bpm: &f64| -> f32 {
            let bins =
                (1..=HARMONICS).map(|it| (bpm * bins_a_bpm * f64::from(it)).round() as usize);
            bins.filter_map(|bin| self.spectrum.get(bin)).sum()
        };
        let step = 0.5 / bins_a_bpm / f64::from(HARMONICS);
        let reach = (ROUGHNESS * bpm / step) as i32;
        let near = (-reach..=reach).map(|steps| bpm + f64::from(steps) * step);
        near.max_by(|a, b| strength(a).total_cmp(&strength(b)))
            .unwrap_or(bpm)
    }
}
