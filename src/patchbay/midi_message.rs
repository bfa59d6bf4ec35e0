//! Which MIDI messages are hits.

/// A note-on's channel (from 1), note and velocity. Any other message is no stroke.
pub fn note_on(message: &[u8]) -> Option<(u8, u8, u8)> {
    match *message {
        [status @ 0x90..=0x9F, note @ 0..=127, velocity @ 1..=127, ..] => {
            Some((status - 0x90 + 1, note, velocity))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn only_a_note_on_with_velocity_is_a_stroke() {
        assert_eq!(note_on(&[0x99, 22, 1]), Some((10, 22, 1)));
        let releases_pedals_and_clock: [&[u8]; 8] = [
            &[0x99, 38, 0],
            &[0x89, 38, 64],
            &[0xB9, 4, 90],
            &[0xB9, 88, 3],
            &[0xA9, 49, 127],
            &[0xC9, 5],
            &[0xFE],
            &[0xF8],
        ];
        for message in releases_pedals_and_clock {
            assert_eq!(note_on(message), None);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(2000))]

        #[test]
        fn any_message_is_a_playable_stroke_or_none(message in prop::collection::vec(any::<u8>(), 0..6)) {
            if let Some((channel, note, velocity)) = note_on(&message) {
                prop_assert!((1..=16).contains(&channel) && note < 128 && (1..128).contains(&velocity));
            }
        }
    }
}
