//! What a packet asks for.

use rosc::address::{Matcher, OscAddress};
use rosc::{OscMessage, OscPacket, OscType};

use crate::model::{CircleGame, Control, Override, StationId, Workshop};

const DEFAULT_NOTE: u8 = 38;
const DEFAULT_VELOCITY: u8 = 100;
/// All that UDP carries.
pub const MAX_PACKET_BYTES: usize = 65_535;
const BUNDLE: &[u8] = b"#bundle\0";
const TIME_TAG_BYTES: usize = 8;
const PREFIX: &str = "/worldtree/";
const CONTROLS: [&str; 4] = ["mute", "volume", "sleep", "wake"];
/// No pattern means these.
const EXACT_CONTROLS: [&str; 3] = ["hold", "restart", "finale/start"];
/// Far longer than any that can mean one of our addresses.
const LONGEST_ADDRESS: usize = 100;
const NOT_OURS: &str = "worldtree has no such address";

#[derive(Debug, PartialEq)]
pub enum OscRequest {
    Stroke {
        station: StationId,
        note: u8,
        velocity: u8,
    },
    Control(Control),
    /// A button was let go.
    Nothing,
    /// It is malformed, or meant for another program: its address, and the reason.
    Dropped(String, &'static str),
}

/// In the order of the messages. Bundles are split here, as rosc refuses all of one for a single message.
pub fn requests_in(packet: &[u8], station_count: usize) -> Vec<OscRequest> {
    let (mut unread, mut requests) = (vec![packet], Vec::new());
    while let Some(element) = unread.pop() {
        let Some(bundle) = element.strip_prefix(BUNDLE) else {
            requests.extend(wishes_of(element, station_count));
            continue;
        };
        let (mut rest, first) = (
            bundle.get(TIME_TAG_BYTES..).unwrap_or_default(),
            unread.len(),
        );
        while let Some((size, after)) = rest.split_first_chunk()
            && let Some((element, after)) =
                after.split_at_checked(u32::from_be_bytes(*size) as usize)
        {
            unread.push(element);
            rest = after;
        }
        unread[first..].reverse();
        if !rest.is_empty() || unread.len() == first {
            requests.push(OscRequest::Dropped(
                "#bundle".to_owned(),
                "it is empty or cut short",
            ));
        }
    }
    requests
}

fn wishes_of(bytes: &[u8], station_count: usize) -> Vec<OscRequest> {
    let dropped = |reason| {
        let address = bytes.split(|byte| *byte == 0).next().unwrap_or_default();
        let address = String::from_utf8_lossy(&address[..address.len().min(LONGEST_ADDRESS)]);
        OscRequest::Dropped(address.into_owned(), reason)
    };
    let Ok((_, OscPacket::Message(message))) = rosc::decoder::decode_udp(bytes) else {
        return vec![dropped("it is no OSC message")];
    };
    match names_meant(&message.addr, station_count) {
        Ok(names) => (names.iter())
            .map(|name| wish_of(name, &message, station_count).unwrap_or_else(dropped))
            .collect(),
        Err(reason) => vec![dropped(reason)],
    }
}

/// Our addresses, without their prefix, that this one is or matches as a pattern. A pattern that
/// sweeps up a control among others is meant for another program, and must not silence the show.
fn names_meant(address: &str, station_count: usize) -> Result<Vec<String>, &'static str> {
    if !address.contains(['*', '?', '[', '{']) {
        return Ok(vec![
            address.strip_prefix(PREFIX).ok_or(NOT_OURS)?.to_owned(),
        ]);
    }
    let matcher = (address.len() <= LONGEST_ADDRESS).then(|| Matcher::new(address).ok());
    let matcher = matcher.flatten().ok_or("its pattern does not read")?;
    let taps = (1..=station_count).map(|number| format!("tap/{number}"));
    let names = (CONTROLS.into_iter().chain(["hit"]).map(str::to_owned)).chain(taps);
    let is_meant = |name: &String| {
        OscAddress::new(format!("{PREFIX}{name}")).is_ok_and(|it| matcher.match_address(&it))
    };
    match Vec::from_iter(names.filter(is_meant)) {
        meant if meant.is_empty() => Err(NOT_OURS),
        meant if meant.len() > 1 && CONTROLS.contains(&&*meant[0]) => {
            Err("its pattern matches several controls")
        }
        meant => Ok(meant),
    }
}

fn wish_of(
    name: &str,
    message: &OscMessage,
    station_count: usize,
) -> Result<OscRequest, &'static str> {
    // An impulse or a nil only says "now".
    let arguments = (message.args.iter()).filter(|it| !matches!(it, OscType::Inf | OscType::Nil));
    if let "preset" | "game" = name {
        return named_control(name, &Vec::from_iter(arguments)).map(OscRequest::Control);
    }
    let values = arguments.clone().map(number).collect::<Option<Vec<_>>>();
    let stroke = |station: usize, note, velocity| {
        let station =
            StationId::from_number(station, station_count).ok_or("there is no such station")?;
        Ok(match velocity {
            0 => OscRequest::Nothing,
            _ => OscRequest::Stroke {
                station,
                note,
                velocity,
            },
        })
    };
    let tapped = name.strip_prefix("tap/").and_then(|it| it.parse().ok());
    if name != "hit"
        && tapped.is_none()
        && !CONTROLS.contains(&name)
        && !EXACT_CONTROLS.contains(&name)
    {
        return Err(NOT_OURS);
    }
    let values = values.ok_or("it takes numbers only")?;
    if name == "hit" {
        let is_float = matches!(
            arguments.clone().nth(2),
            Some(OscType::Float(_) | OscType::Double(_))
        );
        let whole = |it: &f64| (0.0..=127.0).contains(it).then(|| it.round() as u8);
        return match values
            .iter()
            .map(whole)
            .collect::<Option<Vec<_>>>()
            .as_deref()
        {
            Some(&[station]) => stroke(station.into(), DEFAULT_NOTE, DEFAULT_VELOCITY),
            Some(&[station, note]) => stroke(station.into(), note, DEFAULT_VELOCITY),
            Some(&[station, note, _]) if is_float && values[2] <= 1.0 => {
                stroke(station.into(), note, velocity_of(values[2]))
            }
            Some(&[station, note, velocity]) => stroke(station.into(), note, velocity),
            _ => Err("it takes a station, and may have a note and a velocity of up to 127"),
        };
    }
    let share = match values[..] {
        [] => None,
        [share] if (0.0..=1.0).contains(&share) => Some(share),
        _ => return Err("it takes one number from 0 to 1"),
    };
    let is_on = share.is_none_or(|it| it >= 0.5);
    Ok(match (name, share, tapped) {
        (_, _, Some(station)) => stroke(
            station,
            DEFAULT_NOTE,
            share.map_or(DEFAULT_VELOCITY, velocity_of),
        )?,
        ("mute", ..) => OscRequest::Control(Override::Mute(is_on).into()),
        ("hold", ..) => OscRequest::Control(Override::Hold(is_on).into()),
        ("volume", ..) => OscRequest::Control(Control::Volume(
            share.ok_or("it needs a number from 0 to 1")? as f32,
        )),
        (_, Some(0.0), _) => OscRequest::Nothing,
        ("restart", ..) => OscRequest::Control(Control::Workshop(Workshop::Restart)),
        ("finale/start", ..) => OscRequest::Control(Control::Workshop(Workshop::Finale)),
        _ => OscRequest::Control(Override::Open(name == "wake").into()),
    })
}

/// Some desks send each word of a name as a value of its own.
fn named_control(kind: &str, values: &[&OscType]) -> Result<Control, &'static str> {
    let words = values.iter().map(|it| (*it).clone().string());
    let name = words
        .collect::<Option<Vec<_>>>()
        .ok_or("it takes a name, as text")?
        .join(" ");
    if kind == "preset" {
        return Ok(Override::Preset(name.trim().to_owned()).into());
    }
    let game = CircleGame::named(&name).ok_or("the games are rumble, stop, pulse and round")?;
    Ok(Control::Workshop(Workshop::Game(game)))
}

/// Only 0 itself is a release.
fn velocity_of(share: f64) -> u8 {
    ((share * 127.0).round() as u8).max(u8::from(share > 0.0))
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
    const ITS_STROKE: OscRequest = OscRequest::Stroke {
        station: StationId::from_index(2),
        note: 36,
        velocity: 64,
    };

    fn dropped(address: &str, reason: &'static str) -> OscRequest {
        OscRequest::Dropped(address.to_owned(), reason)
    }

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
        assert_eq!(requests_in(&packet, 4), [ITS_STROKE]);
        assert_eq!(
            requests_in(PACKET, 2),
            [dropped("/worldtree/hit", "there is no such station")]
        );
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
            requests_in(&packet, 4),
            [
                dropped("/accxyz", NOT_OURS),
                ITS_STROKE,
                dropped("/odd", "it is no OSC message"),
                ITS_STROKE
            ]
        );
    }

    #[test]
    fn impulses_float_velocities_and_patterns_play() {
        let played = |address: &str, args: Vec<OscType>| {
            let message = OscMessage {
                addr: address.to_owned(),
                args,
            };
            let packet = rosc::encoder::encode(&OscPacket::Message(message)).unwrap();
            let words = requests_in(&packet, 3)
                .into_iter()
                .map(|request| match request {
                    OscRequest::Stroke {
                        station, velocity, ..
                    } => format!("{}:{velocity}", station.number()),
                    OscRequest::Dropped(..) => "dropped".to_owned(),
                    other => format!("{other:?}"),
                });
            words.collect::<Vec<_>>().join(" ")
        };
        use OscType::{Float, Inf, Int, Nil};
        for (address, args, requests) in [
            ("/worldtree/tap/2", vec![Inf], "2:100"),
            ("/worldtree/tap/2", vec![Nil], "2:100"),
            ("/worldtree/hit", vec![Int(2), Int(38), Float(0.8)], "2:102"),
            ("/worldtree/hit", vec![Int(2), Int(38), Float(80.0)], "2:80"),
            ("/worldtree/hit", vec![Int(2), Int(38), Int(1)], "2:1"),
            ("/worldtree/hit", vec![Int(2), Int(38), Int(0)], "Nothing"),
            ("/worldtree/tap/*", vec![Float(1.0)], "1:127 2:127 3:127"),
            ("/*/tap/[2-9]", vec![], "2:100 3:100"),
            ("/worldtree/tap/{1,3}", vec![], "1:100 3:100"),
            ("/worldtree/*", vec![Int(1)], "dropped"),
            ("/worldtree/*/*", vec![], "1:100 2:100 3:100"),
            ("/worldtree/finale/start", vec![Float(0.0)], "Nothing"),
            ("/worldtree/finale", vec![Int(1)], "dropped"),
            (
                "/worldtree/game",
                vec!["Stop".into()],
                "Control(Workshop(Game(Stop)))",
            ),
            ("/worldtree/game", vec!["tag".into()], "dropped"),
            (
                "/worldtree/preset",
                vec!["Quiet".into(), "hour".into()],
                r#"Control(Override(Preset("Quiet hour"), None))"#,
            ),
            ("/worldtree/tap/[", vec![], "dropped"),
        ] {
            assert_eq!(played(address, args), requests, "{address}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(3000))]

        #[test]
        fn any_packet_gives_playable_strokes_or_none(place in 0..PACKET.len(), byte: u8, raw: Vec<u8>) {
            let pattern = raw.iter().map(|it| char::from(b"/*?[]{},!-1t"[usize::from(it % 12)]));
            drop(names_meant(&format!("/worldtree/{}", String::from_iter(pattern.take(12))), 4));
            let mut damaged = PACKET.to_vec();
            damaged[place] = byte;
            for packet in [&damaged[..], &PACKET[..place], &[BUNDLE, &raw].concat(), &raw] {
                for request in requests_in(packet, 4) {
                    if let OscRequest::Stroke { station, note, velocity } = request {
                        prop_assert!(station.index() < 4 && note < 128 && (1..128).contains(&velocity));
                    }
                }
            }
        }
    }
}
