//! Chooses the channels, rate and sample format in which a card is opened.

use cpal::traits::DeviceTrait;
use cpal::{SampleFormat, SupportedBufferSize, SupportedStreamConfig};

use super::card::Card;
use super::route::{Direction, explain};
use crate::model::Fault;

/// The sample formats that we can read and write, the best first.
const FORMATS: [SampleFormat; 10] = [
    SampleFormat::F32,
    SampleFormat::I32,
    SampleFormat::I24,
    SampleFormat::I16,
    SampleFormat::F64,
    SampleFormat::U32,
    SampleFormat::U24,
    SampleFormat::U16,
    SampleFormat::I8,
    SampleFormat::U8,
];

impl Card {
    /// The hardware's own rate, with the fewest channels that are enough, or else all it has.
    pub fn format(&self, channels_wanted: u16) -> Result<SupportedStreamConfig, Fault> {
        let device = &self.route.device;
        let usual = match self.direction {
            Direction::Input => device.default_input_config(),
            Direction::Output => device.default_output_config(),
        };
        let usual = usual.map_err(|error| explain(&error))?;
        let channels = self.channels_for(channels_wanted, usual.channels());
        let rate_hz = self.route.rate_hz.unwrap_or(usual.sample_rate());
        if self.is_served() {
            let buffers = *usual.buffer_size();
            return Ok(SupportedStreamConfig::new(
                channels,
                rate_hz,
                buffers,
                SampleFormat::F32,
            ));
        }
        let offers = match self.direction {
            Direction::Input => device.supported_input_configs().map(Vec::from_iter),
            Direction::Output => device.supported_output_configs().map(Vec::from_iter),
        };
        let offers = offers.map_err(|error| explain(&error))?;
        let ranked = offers.into_iter().filter_map(|offer| {
            let rank = FORMATS.iter().position(|it| *it == offer.sample_format())?;
            let missing = channels.saturating_sub(offer.channels());
            Some((
                (missing, offer.channels(), rank),
                offer.try_with_sample_rate(rate_hz)?,
            ))
        });
        let best = ranked
            .min_by_key(|(rank, _)| *rank)
            .map(|(_, format)| format);
        best.ok_or_else(|| Fault::new("it takes no usual sample format", "use another device"))
    }

    /// A number that the hardware takes as it is, since a converter would fold channels together.
    fn channels_for(&self, wanted: u16, usual: u16) -> u16 {
        let counts = &self.route.channel_counts;
        let (enough, most) = (counts.iter().find(|count| **count >= wanted), counts.last());
        match (enough.or(most), self.direction) {
            // A server spreads stereo over a larger card as its user has chosen.
            (Some(count), Direction::Output) if self.is_served() && wanted <= 2 => {
                wanted.min(*count)
            }
            (Some(count), _) => *count,
            (None, Direction::Input) => wanted.max(usual),
            (None, Direction::Output) => wanted,
        }
    }
}

/// The nearest buffer that the device offers.
pub fn nearest_buffer(format: &SupportedStreamConfig, frames: u32) -> u32 {
    match *format.buffer_size() {
        SupportedBufferSize::Range { min, max } => frames.min(max).max(min),
        SupportedBufferSize::Unknown => frames,
    }
}
