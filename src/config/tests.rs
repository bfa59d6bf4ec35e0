use std::path::Path;

use proptest::prelude::*;

use super::*;
use crate::seeded;

fn read(bytes: &[u8]) -> Result<Config, String> {
    ConfigFile::from_bytes(Path::new("hall.toml"), bytes)
        .config()
        .map_err(|fault| fault.to_string())
}

#[test]
fn an_empty_file_gives_the_defaults_and_they_pass_their_checks() {
    assert_eq!(read(b""), Ok(Config::default()));
}

#[test]
fn a_file_names_only_what_differs_and_its_lists_replace_the_default_ones() {
    let config = read(b"[sound]\nvolume = 0.5\n[[stations]]\nat = [1, -6]").unwrap();
    assert_eq!(config.sound.volume, 0.5);
    assert_eq!(config.sound.device, "default");
    assert_eq!(config.stations.len(), 1);
    assert!(config.stations[0].keys.is_empty());
}

#[test]
fn every_mistake_is_named_by_file_line_key_and_remedy() {
    for (text, parts) in [
        (
            "\n[crowd]\npeeple = 3",
            ["line 3", "crowd.peeple", "did you mean `people`"],
        ),
        (
            "\n[scorring]\n",
            ["line 2", "scorring", "did you mean `scoring`"],
        ),
        (
            "[picture]\nview = 'tabel'",
            ["line 2", "picture.view", "`table`"],
        ),
        (
            "[sound]\n\nvolume = 7",
            ["line 3", "sound.volume", "from 0 to 1"],
        ),
        (
            "[sound]\nvolume = nan",
            ["line 2", "sound.volume", "from 0 to 1"],
        ),
        (
            "[sound]\nvolume = 'loud'",
            ["line 2", "sound.volume", "a number"],
        ),
        (
            "[sound]\nvolume = 0,5",
            ["line 2", "volume", "a point in decimals"],
        ),
        ("version = 2\nnew = 1", ["line 1", "version", "newer"]),
        (
            "[[stations]]\nat = [1, 1]\n[[stations]]\nkeys = []",
            ["line 3", "stations[#2]", "`at` is missing"],
        ),
        (
            "[[stations]]\nat = [9, 1]\nmidi = [\n{ channel = 17 }]",
            ["line 4", "channel", "1 to 16"],
        ),
        (
            "[[stations]]\nat = [9, 1]\nkeys = ['Spcae']",
            ["line 3", "keys", "`Space`"],
        ),
        (
            "[hours]\nopen = [{ from = '9', to = '17:00' }]",
            ["line 2", "from", "00:00"],
        ),
        (
            "[osc]\nlisten = 'desk'",
            ["line 2", "osc.listen", "127.0.0.1:9000"],
        ),
    ] {
        let message = read(text.as_bytes()).unwrap_err();
        for part in parts.into_iter().chain(["hall.toml"]) {
            assert!(message.contains(part), "{part:?} is not in {message:?}");
        }
    }
}

#[test]
fn files_as_editors_save_them_read_like_clean_ones() {
    let clean = "# Café\n[picture]\ncaption = \"Spiel für uns\"\n";
    let expected = read(clean.as_bytes()).unwrap();
    assert_eq!(expected.picture.caption, "Spiel für uns");
    let marked = format!("\u{feff}{clean}");
    let little: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let big: Vec<u8> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    for bytes in [
        marked.as_bytes(),
        clean.replace('\n', "\r\n").as_bytes(),
        clean.replace('\n', "\r").as_bytes(),
        clean.replacen('"', "“", 1).replace('"', "”").as_bytes(),
        &little,
        &big,
        &encoding_rs::WINDOWS_1252.encode(clean).0,
    ] {
        assert_eq!(read(bytes).as_ref(), Ok(&expected));
    }
}

#[test]
fn short_captions_in_windows_1252_read_as_they_were_typed() {
    for caption in [
        "¡Toca el tambor!",
        "«Jouez»",
        "£5",
        "Œuvre",
        "naïve",
        "Così",
        "ø",
        "5 €",
    ] {
        let text = format!("picture.caption = '{caption}'");
        let config = read(&encoding_rs::WINDOWS_1252.encode(&text).0).unwrap();
        assert_eq!(config.picture.caption, caption);
    }
}

#[test]
fn utf_16_without_its_mark_is_named_as_the_cause() {
    let text = "[crowd]\npeople = 3\n".encode_utf16();
    for order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.clone().flat_map(order).collect();
        let message = read(&bytes).unwrap_err();
        assert!(
            message.contains("UTF-16") && message.ends_with("as UTF-8"),
            "{message}"
        );
    }
}

#[test]
fn deep_nesting_is_refused_and_overflows_no_stack() {
    for nest in [
        "a = ".to_owned() + &"[".repeat(200_000),
        "a.".repeat(200_000) + "a = 1",
    ] {
        assert!(read(nest.as_bytes()).unwrap_err().contains("less deeply"));
    }
}

#[test]
fn saving_changes_only_what_was_changed_and_keeps_comments() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.toml");
    let text = "# Hall 3\r\n[sound]\r\nvolume = 0.5 # the café complained\r\n\r\n\
                # by the door\r\n[[stations]]\r\nat = [-4, -6] # taped\r\n";
    std::fs::write(&path, text).unwrap();
    let before = ConfigFile::read(&path).unwrap().config().unwrap();
    let mut after = before.clone();
    after.sound.volume = 0.8;
    after.scoring.difficulty = 0.1;
    after.stations[0].at.x = -5.0;
    after.stations[0].mic = Some(Mic::default());
    after.stations.push(Station {
        at: glam::vec2(4.0, -6.0),
        midi: vec![MidiRule {
            port: Some("Pad \"2\"".to_owned()),
            ..MidiRule::default()
        }],
        ..Station::default()
    });
    save_changes(&path, &before, &after).unwrap();
    let saved = std::fs::read_to_string(&path).unwrap();
    for kept in [
        "# Hall 3\r\n",
        "volume = 0.8 # the café complained",
        "# by the door",
        "-6] # taped",
    ] {
        assert!(saved.contains(kept), "{kept:?} is not in {saved}");
    }
    assert!(!saved.contains("max_volume"));
    assert_eq!(
        ConfigFile::read(&path).unwrap().config().as_ref(),
        Ok(&after)
    );
    save_changes(&path, &after, &before).unwrap();
    assert_eq!(ConfigFile::read(&path).unwrap().config(), Ok(before));
}

#[test]
fn changing_one_default_station_saves_them_all_into_a_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/config.toml");
    let mut after = Config::default();
    after.stations[2].latency_ms = 12.0;
    save_changes(&path, &Config::default(), &after).unwrap();
    assert_eq!(ConfigFile::read(&path).unwrap().config(), Ok(after));
}

/// What a reader finds at any moment is what a kill at that moment would leave.
#[test]
fn a_file_that_is_being_replaced_is_whole_at_every_moment() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.toml");
    let versions = [vec![b'a'; 300_000], vec![b'b'; 200_000]];
    write_atomically(&path, &versions[0]).unwrap();
    std::thread::scope(|scope| {
        let saver =
            scope.spawn(|| (1..40).try_for_each(|n| write_atomically(&path, &versions[n % 2])));
        while !saver.is_finished() {
            assert!(versions.contains(&std::fs::read(&path).unwrap()));
        }
        saver.join().unwrap().unwrap();
    });
}

#[test]
fn a_broken_file_is_never_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.toml");
    std::fs::write(&path, "[sound\n").unwrap();
    let after = Config::with("sound.volume = 0.1");
    assert!(save_changes(&path, &Config::default(), &after).is_err());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "[sound\n");
}

#[test]
fn opening_hours_follow_the_wall_clock_across_midnight_and_summer_time() {
    let hours = Config::with(
        "[hours]\ntime_zone = 'Europe/Berlin'\nopen = [\
         { days = ['Saturday'], from = '20:00', to = '04:00' },\
         { days = ['sun', 'fri'], from = '10:00', to = '18:00' }]",
    )
    .hours;
    // Clocks go forward on Sunday 28 March 2027 and back on Sunday 31 October.
    for (utc, open) in [
        ("2027-03-26T08:59Z", false),
        ("2027-03-26T09:00Z", true),
        ("2027-03-27T02:00Z", false),
        ("2027-03-27T19:00Z", true),
        ("2027-03-27T23:30Z", true),
        ("2027-03-28T01:59Z", true),
        ("2027-03-28T02:00Z", false),
        ("2027-03-28T08:00Z", true),
        ("2027-03-28T16:00Z", false),
        ("2027-10-31T02:59Z", true),
        ("2027-10-31T03:00Z", false),
    ] {
        assert_eq!(hours.is_open(utc.parse().unwrap()), open, "{utc}");
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_bytes_give_settings_or_a_message_that_names_the_file(bytes: Vec<u8>) {
        prop_assert!(read(&bytes).err().is_none_or(|message| message.starts_with("hall.toml")));
    }

    #[test]
    fn a_damaged_config_gives_settings_or_a_message_that_names_the_file(
        damage in prop::collection::vec((0..DEFAULTS.len(), b' '..b'~'), 1..4)
    ) {
        let mut bytes = DEFAULTS.as_bytes().to_vec();
        for (place, byte) in damage {
            bytes[place] = byte;
        }
        prop_assert!(read(&bytes).err().is_none_or(|message| message.starts_with("hall.toml")));
    }
}
