mod saving;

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
            "[picture]\nview = table",
            ["line 2", "view", "text with no quotes round it"],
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
fn settings_as_people_type_them_read_like_clean_ones() {
    let hours = |days: &str, from: &str, to: &str| {
        format!("hours.open = [{{ days = {days}, from = {from}, to = {to} }}]")
    };
    let week = hours("['mon', 'tue', 'wed', 'thu', 'fri']", "'09:00'", "'18:00'");
    let home = std::env::home_dir().unwrap().join("records");
    for (typed, clean) in [
        ("[Picture]\nVIEW = 'Table'", "picture.view = 'table'"),
        ("crowd.people = 30.0", "crowd.people = 30"),
        (
            "sound = { volume = '0.5', drums = 'False' }",
            "sound = { volume = 0.5, drums = false }",
        ),
        ("midi.ignore = 'Nano'", "midi.ignore = ['Nano']"),
        ("plaza.gates = [-19, 0]", "plaza.gates = [[-19, 0]]"),
        (
            "plaza.obstacles = [[9, 8], [9, 9], [8, 9]]",
            "plaza.obstacles = [[[9, 8], [9, 9], [8, 9]]]",
        ),
        (
            "plaza.props = { name = 'a', at = [5, 5], seconds = 9 }",
            "plaza.props = [{ name = 'a', at = [5, 5], seconds = [9, 9] }]",
        ),
        (
            "[stations]\nat = [0, -6]\nkeys = ['space', 1]\nmidi = { notes = 38.0 }",
            "[[stations]]\nat = [0, -6]\nkeys = ['Space', '1']\nmidi = [{ notes = [38] }]",
        ),
        (
            "species = { name = 'a', colour = '8fe3ff' }",
            "species = [{ name = 'a', colour = '#8FE3FF' }]",
        ),
        (
            "hours.time_zone = 'europe/oslo'",
            "hours.time_zone = 'Europe/Oslo'",
        ),
        (&hours("'Mon-Fri'", "'9h00'", "'6pm'"), &week),
        (&hours("['weekdays']", "09:00:00", "'18.00'"), &week),
        (
            "records.folder = '~/records'",
            &format!("records.folder = {home:?}"),
        ),
        (
            "music.track = 'a.wav'",
            "music = { source = 'track', track = 'a.wav' }",
        ),
    ] {
        assert_eq!(
            read(typed.as_bytes()),
            Ok(read(clean.as_bytes()).unwrap()),
            "{typed}"
        );
    }
    for (doubtful, part) in [
        ("crowd.people = 30.5", "a whole number"),
        ("[sound]\nvolume = 0.5\nVolume = 0.6", "twice"),
        ("[[stations]]\nat = 3", "[x, y]"),
        ("\n[SOUND]\nVolume = 7", "line 3"),
        ("crowd.people = 3\n\0\0\0\0", "power cut"),
    ] {
        assert!(
            read(doubtful.as_bytes()).unwrap_err().contains(part),
            "{doubtful}"
        );
    }
}

#[test]
fn a_hint_is_given_only_where_it_is_likely_right() {
    let day = |day: &str| format!("hours.open = {{ days = '{day}', from = '9am', to = '5pm' }}");
    for (text, hint) in [
        (day("2026-12-25"), None),
        (day("holiday"), None),
        (day("don"), None),
        (day("wendsday"), Some("did you mean `wednesday`")),
        ("flock.min_birds = 3".to_owned(), None),
        ("picture.view = 'floor'".to_owned(), None),
        ("stations = { at = [0, -6], keys = 'F1' }".to_owned(), None),
        (
            "stations = { at = [0, -6], latency = 1 }".to_owned(),
            Some("did you mean `latency_ms`"),
        ),
        (
            "species = { name = 'a', color = 'fff' }".to_owned(),
            Some("did you mean `colour`"),
        ),
        ("people = 3".to_owned(), Some("it belongs under [crowd]")),
    ] {
        let message = read(text.as_bytes()).unwrap_err();
        assert!(message.contains(hint.unwrap_or("use one of")), "{message}");
    }
}

#[test]
fn a_setting_that_does_nothing_or_runs_overnight_by_mistake_gets_a_remark() {
    let hours = |from: &str, to: &str| format!("hours.open = {{ from = '{from}', to = '{to}' }}");
    for (text, keys) in [
        ("", &[][..]),
        ("records.folder = '$HOME/a'", &["records.folder"]),
        ("flock.birds = 5000", &["flock.birds"]),
        (&hours("9:00", "5:00"), &["hours.open[0].to"]),
        (&hours("20:00", "4:00"), &[]),
        (&hours("9:00", "0:00"), &[]),
        (
            "music = { source = 'band', track = 'a.wav' }",
            &["music.track"],
        ),
        ("osc.send_to = '10.0.0.2:8000'", &["osc"]),
        (
            "stations = [{ at = [0, 0], midi = {} }, { at = [6, 0], midi = {} }]",
            &["stations[1].midi[0]"],
        ),
    ] {
        let remarks = read(text.as_bytes()).unwrap().remarks();
        assert_eq!(
            Vec::from_iter(remarks.iter().map(|it| &it.key)),
            keys,
            "{text}"
        );
    }
}

#[test]
fn files_as_editors_save_them_read_like_clean_ones() {
    let clean = "# Café\n[picture]\ncaption = \"Spiel für uns\"\n";
    let expected = read(clean.as_bytes()).unwrap();
    assert_eq!(expected.picture.caption, ["Spiel für uns"]);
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
        assert_eq!(config.picture.caption, [caption]);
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
