//! Mixing channels to one, when some may be wired the other way round.

/// How long a channel's correlation with the others is remembered, in frames.
const MEMORY_FRAMES: f32 = 200_000.0;
/// A channel that mirrors the earlier ones by this much is turned over.
const MIRRORED: f32 = -0.3;

/// A mixer to mono that flips a mirrored channel, such as a microphone below a drum's skin.
#[derive(Default)]
pub struct Mono {
    /// For each channel, its product with the mix of the earlier ones, and the energy of both.
    correlations: Vec<[f32; 3]>,
    mixed: Vec<f32>,
}

impl Mono {
    pub fn mix<'a>(&'a mut self, samples: &'a [f32], channels: usize) -> &'a [f32] {
        if channels == 1 {
            return samples;
        }
        let frames = samples.len() / channels;
        let kept = (-(frames as f32) / MEMORY_FRAMES).exp();
        self.correlations.resize(channels, [0.0; 3]);
        self.mixed.clear();
        self.mixed.resize(frames, 0.0);
        for (channel, sums) in self.correlations.iter_mut().enumerate() {
            let own = || samples.chunks_exact(channels).map(|frame| frame[channel]);
            let [shared, ours, theirs] = own()
                .zip(&self.mixed)
                .fold(sums.map(|sum| sum * kept), |sums, (a, b)| {
                    [sums[0] + a * b, sums[1] + a * a, sums[2] + b * b]
                });
            *sums = [shared, ours, theirs];
            let sign = if shared < MIRRORED * (ours * theirs).sqrt() {
                -1.0
            } else {
                1.0
            };
            let share = sign / channels as f32;
            self.mixed
                .iter_mut()
                .zip(own())
                .for_each(|(sum, sample)| *sum += share * sample);
        }
        &self.mixed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mirrored_channel_adds_to_the_rest_and_an_unrelated_one_stays_as_it_is() {
        assert_eq!(
            Mono::default().mix(&[3.0, -3.0, 3.0, -6.0, 6.0, -6.0], 3),
            [3.0, -6.0]
        );
        assert_eq!(Mono::default().mix(&[2.0, 0.0, 0.0, -4.0], 2), [1.0, -2.0]);
    }
}
