//! The cards themselves. `plughw:` claims any channels and any rate, so its `hw:` twin is asked.

use alsa::mixer::{MilliBel, Mixer, Selem, SelemChannelId, SelemId};
use alsa::pcm::{HwParams, PCM};
use alsa::{Ctl, ValueOr};

use crate::devices::plug::Plug;
use crate::devices::sound_card::names::CardPort;
use crate::devices::sound_card::route::Direction;

/// Most cards, and all that the show reads, are at the first.
const USUAL_RATES_HZ: [u32; 2] = [48_000, 44_100];
const MOST_CHANNELS: u16 = 64;

/// One direction of one of a card's devices, by ALSA's present numbers.
#[derive(Clone, Copy)]
pub struct Pcm {
    pub card: i32,
    pub device: u32,
    pub direction: Direction,
}

impl Pcm {
    /// From such as `CARD=USB,DEV=0`.
    pub fn named(arguments: &str, direction: Direction) -> Option<Self> {
        let value = |key: &str| arguments.split(',').find_map(|it| it.strip_prefix(key));
        let card = alsa::Card::from_str(&std::ffi::CString::new(value("CARD=")?).ok()?).ok()?;
        Some(Self {
            card: card.get_index(),
            device: value("DEV=").unwrap_or("0").parse().ok()?,
            direction,
        })
    }

    /// The one that a plugin leads to, such as `default` with no sound server.
    pub fn behind(plugin: &str, direction: Direction) -> Option<Self> {
        let pcm = PCM::new(plugin, stream_of(direction), true).ok()?;
        let mut chain = alsa::Output::buffer_open().ok()?;
        pcm.dump(&mut chain).ok()?;
        let info = (pcm.info().ok()).filter(|_| !chain.to_string().contains("Multi PCM"))?;
        (info.get_card() >= 0).then(|| Self {
            card: info.get_card(),
            device: info.get_device(),
            direction,
        })
    }

    /// Any number up to its own. Empty if that is not known.
    pub fn channels_through_a_plugin(self) -> Vec<u16> {
        let most = self.abilities().ok().and_then(|mut it| it.0.pop());
        // A plugin would fold two inputs into one.
        most.map_or_else(Vec::new, |most| (most.min(2)..=most).collect())
    }

    /// The numbers of channels that it takes, at the rate that suits it best.
    pub fn abilities(self) -> alsa::Result<(Vec<u16>, u32)> {
        let pcm = self.open()?;
        let params = HwParams::any(&pcm)?;
        let usual = USUAL_RATES_HZ
            .into_iter()
            .find(|it| params.test_rate(*it).is_ok());
        let rate_hz = params.set_rate_near(usual.unwrap_or(USUAL_RATES_HZ[0]), ValueOr::Nearest)?;
        let counts = (1..=MOST_CHANNELS).filter(|it| params.test_channels((*it).into()).is_ok());
        Ok((counts.collect(), rate_hz))
    }

    fn open(self) -> alsa::Result<PCM> {
        PCM::new(
            &format!("hw:{},{}", self.card, self.device),
            stream_of(self.direction),
            true,
        )
    }
}

fn stream_of(direction: Direction) -> alsa::Direction {
    match direction {
        Direction::Input => alsa::Direction::Capture,
        Direction::Output => alsa::Direction::Playback,
    }
}

/// The name of the card's own control that is off or right down, if one is.
pub fn silencing_control(card: i32) -> Option<&'static str> {
    const FAINT: MilliBel = MilliBel(-4000);
    let mixer = Mixer::new(&format!("hw:{card}"), true).ok()?;
    let silences = |control: &Selem, channel: SelemChannelId| {
        let is_off = control.has_playback_switch() && control.get_playback_switch(channel) == Ok(0);
        let is_down = control.has_playback_volume()
            && control.get_playback_volume(channel) == Ok(control.get_playback_volume_range().0)
            && control
                .get_playback_vol_db(channel)
                .is_ok_and(|it| it <= FAINT);
        is_off || is_down
    };
    ["Master", "PCM"].into_iter().find(|name| {
        mixer
            .find_selem(&SelemId::new(name, 0))
            .is_some_and(|control| {
                let mut channels = (SelemChannelId::all().iter().copied())
                    .filter(|it| control.has_playback_channel(*it))
                    .peekable();
                channels.peek().is_some() && channels.all(|it| silences(&control, it))
            })
    })
}

pub fn cards(direction: Direction) -> Vec<CardPort> {
    let mut all = Vec::new();
    for card in alsa::card::Iter::new().flatten() {
        let (Ok(control), Ok(name)) = (Ctl::from_card(&card, false), card.get_name()) else {
            continue;
        };
        let (number, plug) = (card.get_index(), Plug::of_card(card.get_index()));
        for device in alsa::ctl::DeviceIter::new(&control).map(i32::unsigned_abs) {
            let Ok(info) = control.pcm_info(device, 0, stream_of(direction)) else {
                continue;
            };
            all.push(CardPort {
                description: format!("{name}, {}", info.get_name().unwrap_or_default()),
                device,
                socket: plug.socket.clone(),
                serial: plug.serial.clone(),
                route: format!("plughw:CARD={number},DEV={device}"),
            });
        }
    }
    all
}
