//! What devices are called, and which of them a typed name means.

use crate::patchbay::Socket;

/// ALSA lists one card under many names. These reach it best, in this order.
const BEST_ROUTES: [&str; 4] = ["plughw:", "hw:", "sysdefault:", "default:"];
/// ALSA's converters, and its routes to a card that is listed anyway.
const PLUMBING: [&str; 19] = [
    "a52]",
    "default:",
    "dmix:",
    "dsnoop:",
    "front:",
    "hdmi:",
    "hw:",
    "iec958:",
    "jack]",
    "lavrate]",
    "oss]",
    "plughw:",
    "samplerate]",
    "speex",
    "surround",
    "sysdefault",
    "upmix]",
    "usbstream",
    "vdownmix]",
];

/// One output or input of a card, known by what outlasts a reboot. ALSA's own numbers and ids follow
/// the order in which cards arrive.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CardPort {
    pub description: String,
    /// On its card.
    pub device: u32,
    pub socket: Socket,
    pub serial: Option<String>,
    /// ALSA's name for it, for now.
    pub route: String,
}

impl CardPort {
    /// The loosest name that tells it from `all` the others, so that a lone card works in any socket
    /// and two of one model never swap.
    pub fn name_among(&self, all: &[Self]) -> String {
        let is_twin = |it: &&Self| {
            (&it.description, it.device) == (&self.description, self.device) && *it != self
        };
        let twins = || all.iter().filter(is_twin);
        let has_own_serial = self.serial.is_some() && twins().all(|it| it.serial != self.serial);
        let [plain, by_socket, by_serial] = self.names(&self.socket.to_string());
        match twins().next() {
            None => plain,
            Some(_) if has_own_serial => by_serial,
            Some(_) => by_socket,
        }
    }

    fn names(&self, socket: &str) -> [String; 3] {
        let device = (self.device > 0).then(|| format!("device {}", self.device));
        let socket = format!("socket {socket}");
        let serial = self.serial.as_ref().map(|it| format!("serial {it}"));
        [None, Some(socket), serial].map(|mark| {
            let marks: Vec<String> = mark.into_iter().chain(device.clone()).collect();
            match marks.is_empty() {
                true => self.description.clone(),
                false => format!("{} [{}]", self.description, marks.join(", ")),
            }
        })
    }
}

/// The card that has this name or, failing that, has it as part of its name. Of equals, the one in the
/// first socket.
pub fn card_meant<'a>(cards: &'a [CardPort], wanted: &str) -> Option<&'a CardPort> {
    let wanted = wanted.trim().to_lowercase();
    let socket = (wanted.split_once("socket ")).and_then(|(_, rest)| rest.split([',', ']']).next());
    let fit = |card: &'a CardPort| {
        // The bus in a stored socket may have another number now. That is believed of one twin
        // only while the others are there too, and could not be meant.
        let is_twin =
            |it: &&CardPort| (&it.description, it.device) == (&card.description, card.device);
        let twins = || cards.iter().filter(is_twin);
        let renumbered = socket.filter(|socket| {
            twins().count() > 1 && twins().all(|it| it.socket.may_be(socket) == (it == card))
        });
        let names = (card.socket.names().chain(renumbered)).flat_map(|it| card.names(it));
        let names: Vec<_> = names.map(|name| name.to_lowercase()).collect();
        let is_whole =
            names.contains(&wanted) || names.iter().any(|it| it.ends_with(&format!("{wanted}]")));
        let is_part = names.iter().any(|name| name.contains(&wanted));
        is_part.then_some(((!is_whole, card.device, &card.socket), card))
    };
    cards
        .iter()
        .filter_map(fit)
        .min_by_key(|(rank, _)| *rank)
        .map(|(_, card)| card)
}

/// For a name such as `Scarlett, USB Audio [plughw:CARD=USB_1,DEV=0]`, whose id has changed.
pub fn card_renamed<'a>(cards: &'a [CardPort], wanted: &str) -> Option<&'a CardPort> {
    let (description, route) = wanted.trim().strip_suffix(']')?.rsplit_once(" [plughw:")?;
    let device: u32 = route.rsplit_once("DEV=")?.1.parse().ok()?;
    let mut alike = cards
        .iter()
        .filter(|it| it.description.eq_ignore_ascii_case(description) && it.device == device);
    alike.next().filter(|_| alike.next().is_none())
}

pub fn is_worth_offering(name: &str) -> bool {
    !PLUMBING.iter().any(|it| name.contains(&format!("[{it}")))
}

/// Whether `wanted` is all of a listed name, or all of the ALSA name in it.
pub fn is_exactly(name: &str, wanted: &str) -> bool {
    let (name, wanted) = (name.to_lowercase(), wanted.trim().to_lowercase());
    name == wanted || name.ends_with(&format!("[{wanted}]"))
}

/// How well a listed name fits, if `wanted` is part of it: lower is better.
pub fn rank(name: &str, wanted: &str) -> Option<usize> {
    let name = name.to_lowercase();
    let route = BEST_ROUTES
        .iter()
        .position(|route| name.contains(&format!("[{route}")));
    name.contains(&wanted.trim().to_lowercase())
        .then(|| route.unwrap_or(BEST_ROUTES.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn card(socket: &str, serial: Option<&str>) -> CardPort {
        CardPort {
            description: "Scarlett, USB Audio".to_owned(),
            socket: Socket::on_usb("pci", socket),
            serial: serial.map(str::to_owned),
            ..CardPort::default()
        }
    }

    #[test]
    fn like_cards_keep_their_names_in_any_order_and_none_stands_in_for_its_missing_twin() {
        for serials in [[None; 2], [Some("0"); 2], [Some("A1"), Some("A12")]] {
            let cards = [card("1-1.2", serials[1]), card("1-1", serials[0])];
            let rebooted = [cards[1].clone(), cards[0].clone()];
            for (index, one) in cards.iter().enumerate() {
                let name = one.name_among(&cards);
                assert_eq!(card_meant(&rebooted, &name), Some(one), "{name}");
                assert_eq!(card_meant(&rebooted[index..=index], &name), None, "{name}");
            }
            for cards in [&cards, &rebooted] {
                assert_eq!(
                    card_meant(cards, "scarlett").unwrap().socket.to_string(),
                    "pci-usb-0:1"
                );
                for stored in ["socket 1-1.2", "Scarlett, USB Audio [socket 3-1.2]"] {
                    assert!(card_meant(cards, stored).unwrap().socket.is_called("1-1.2"));
                }
            }
        }
    }

    #[test]
    fn a_lone_card_or_one_with_a_serial_is_found_in_another_socket_or_under_another_id() {
        let lone = [card("1-1", None)];
        let moved = [card("2-4", None)];
        assert!(card_meant(&moved, &lone[0].name_among(&lone)).is_some());
        let pair = [card("1-1", Some("A")), card("1-2", Some("B"))];
        let swapped = [card("1-1", Some("B")), card("1-2", Some("A"))];
        assert_eq!(
            card_meant(&swapped, &pair[0].name_among(&pair)),
            Some(&swapped[1])
        );
        let by_id = "Scarlett, USB Audio [plughw:CARD=USB_1,DEV=0]";
        assert_eq!(card_renamed(&moved, by_id), Some(&moved[0]));
        assert_eq!(card_renamed(&pair, by_id), None);
    }

    #[test]
    fn alsas_converters_are_not_offered_and_of_its_routes_the_direct_one_is_best() {
        assert!(
            is_worth_offering("PulseAudio [pulse]")
                && !is_worth_offering("Rate Converter [speexrate]")
        );
        let [surround, raw, direct] =
            ["surround51", "hw", "plughw"].map(|it| format!("Scarlett [{it}:CARD=USB,DEV=0]"));
        assert!(
            [&direct, &raw, &surround]
                .map(|it| rank(it, "card=usb").unwrap())
                .is_sorted()
        );
        assert!(is_exactly(&raw, "hw:CARD=USB,DEV=0") && !is_exactly(&direct, "hw:CARD=USB,DEV=0"));
        assert_eq!(rank(&direct, "Behringer"), None);
    }
}
