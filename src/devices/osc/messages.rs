//! What a packet asks for.

use rosc::{OscMessage, OscPacket, OscType};

use crate::model::{Control, StationId};

const DEFAULT_NOTE: u8 = 38;
const DEFAULT_VELOCITY: u8 = 100;
/// Also bounds how deeply bundles can nest.
pub const MAX_PACKET_BYTES: usize = 2048;
const BUNDLE: &[u8] = b"#bundle\0";
const TIME_TAG_BYTES: usize = 8;

#[derive(Debug, PartialEq)]
pub enum Wish {
    Stroke {
        station: StationId,
        note: u8,
        velocity: u8,
    },
    Control(Control),
    /// A button was let go.
    Nothing,
    /// It is malformed, or meant for another program.
    Foreign,
}

/// One for each message. Bundles are split here, as rosc refuses all of one for a single message.
pub fn wishes_in(packet: &[u8], station_count: usize) -> Vec<Wish> {
    if packet.len() > MAX_PACKET_BYTES {
        return vec![Wish::Foreign];
    }
    let Some(bundle) = packet.strip_prefix(BUNDLE) else {
        let wish = match rosc::decoder::decode_udp(packet) {
            Ok((_, OscPacket::Message(message))) => wish_of(&message, station_count),
            _ => None,
        };
        return vec![wish.unwrap_or(Wish::Foreign)];
    };
    let (mut rest, mut wishes) = (bundle.get(TIME_TAG_BYTES..).unwrap_or_default(), Vec::new());
    while let Some((size, after)) = rest.split_first_chunk()
        && let Some((element, after)) = after.split_at_checked(u32::from_be_bytes(*size) as usize)
    {
        wishes.extend(wishes_in(element, station_count));
        rest = after;
    }
    if !rest.is_empty() || wishes.is_empty() {
        wishes.push(Wish::Foreign);
    }
    wishes
}

fn wish_of(message: &OscMessage, station_count: usize) -> Option<Wish> {
    let values: Vec<f64> = message.args.iter().map(number).collect::<Option<_>>()?;
    let stroke = |station: usize, note, velocity| {
        let station = StationId::from_number(station, station_count)?;
        Some(Wish::Stroke {
            station,
            note,
            velocity,
        })
    };
    let name = message.addr.strip_prefix("/worldtree/")?;
    if name == "hit" {
        let whole = |it: &f64| (0.0..=127.0).contains(it).then(|| it.round() as u8);
        return match values.iter().map(whole).collect::<Option<Vec<_>>>()?[..] {
            [station] => stroke(station.into(), DEFAULT_NOTE, DEFAULT_VELOCITY),
            [station, note] => stroke(station.into(), note, DEFAULT_VELOCITY),
            [station, note, velocity @ 1..=127] => stroke(station.into(), note, velocity),
            _ => None,
        };
    }
    let share = match values[..] {
        [] => None,
        [share] if (0.0..=1.0).contains(&share) => Some(share),
        _ => return None,
    };
    let control = match (name, share) {
        ("mute", _) => Control::Mute(share.is_none_or(|it| it >= 0.5)),
        ("volume", Some(share)) => Control::Volume(share as f32),
        ("sleep" | "wake", Some(0.0)) => return Some(Wish::Nothing),
        ("sleep" | "wake", _) => Control::Open(name == "wake"),
        _ => {
            let velocity = share.map_or(DEFAULT_VELOCITY, |it| (it * 127.0).round().max(1.0) as u8);
            let tap = stroke(
                name.strip_prefix("tap/")?.parse().ok()?,
                DEFAULT_NOTE,
                velocity,
            )?;
            return Some(if share == Some(0.0) {
                Wish::Nothing
            } else {
                tap
            });
        }
    };
    Some(Wish::Control(control))
}

/// Many senders have only floats, and some buttons only true and false.
fn number(value: &OscType) -> Option<f64> {
    match *value {
        OscType::Int(number) => Some(number.into()),
        OscType::Long(number) => Some(number as f64),
        OscType::Float(number) => Some(number.into()),
        OscType::Double(number) => Some(number),
        OscType::Bool(is_on) => Some(is_on.into()),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const PACKET: &[u8] = b"/worldtree/hit\0\0,iif\0\0\0\0\0\0\0\x03\0\0\0\x24\x42\x80\0\0";
    const ITS_STROKE: Wish = Wish::Stroke {
        station: StationId::from_index(2),
        note: 36,
        velocity: 64,
    };

    fn bundled(elements: &[&[u8]]) -> Vec<u8> {
        let sized = elements
            .iter()
            .flat_map(|it| [&(it.len() as u32).to_be_bytes(), *it].concat());
        [BUNDLE, &[0; TIME_TAG_BYTES]]
            .concat()
            .into_iter()
            .chain(sized)
            .collect()
    }

    #[test]
    fn bundles_nested_to_the_size_limit_are_read() {
        let mut packet = PACKET.to_vec();
        while packet.len() + 20 <= MAX_PACKET_BYTES {
            packet = bundled(&[&packet]);
        }
        assert_eq!(wishes_in(&packet, 4), [ITS_STROKE]);
        assert_eq!(wishes_in(PACKET, 2), [Wish::Foreign]);
    }

    #[test]
    fn a_foreign_message_discards_nothing_else_in_its_bundle() {
        let packet = bundled(&[
            b"/accxyz\0,f\0\0\0\0\0\0",
            PACKET,
            b"/odd\0\0\0\0,?\0\0",
            PACKET,
        ]);
        assert_eq!(
            wishes_in(&packet, 4),
            [Wish::Foreign, ITS_STROKE, Wish::Foreign, ITS_STROKE]
        );
    }

    proptest! {
        #![proptest_config(crate::seeded(3000))]

        #[test]
        fn any_packet_gives_playable_strokes_or_none(place in 0..PACKET.len(), byte: u8, raw: Vec<u8>) {
            let mut damaged = PACKET.to_vec();
            damaged[place] = byte;
            for packet in [&damaged[..], &PACKET[..place], &[BUNDLE, &raw].concat(), &raw] {
                for wish in wishes_in(packet, 4) {
                    if let Wish::Stroke { station, note, velocity } = wish {
                        prop_assert!(station.index() < 4 && note < 128 && (1..128).contains(&velocity));
                    }
                }
            }
        }
    }
}
