use super::*;

fn never_read(path: &Path) -> ConfigFile {
    ConfigFile::from_bytes(path, b"")
}

/// The file's text after a change, which must read back as it was made.
fn saved(text: &str, change: impl Fn(&mut Config)) -> String {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    let read = || ConfigFile::read(file.path()).unwrap();
    let before = read().config().unwrap();
    let mut after = before.clone();
    change(&mut after);
    save_changes(&read(), &before, &after).unwrap();
    assert_eq!(read().config(), Ok(after));
    read().text
}

fn station_at(x: f32) -> Station {
    Station {
        at: glam::vec2(x, -6.0),
        ..Station::default()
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
    save_changes(&never_read(&path), &before, &after).unwrap();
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
    save_changes(&never_read(&path), &after, &before).unwrap();
    assert_eq!(ConfigFile::read(&path).unwrap().config(), Ok(before));
}

#[test]
fn changing_one_default_station_saves_them_all_into_a_new_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/config.toml");
    let mut after = Config::default();
    after.stations[2].latency_ms = 12.0;
    save_changes(&never_read(&path), &Config::default(), &after).unwrap();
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
    assert!(save_changes(&never_read(&path), &Config::default(), &after).is_err());
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "[sound\n");
}

/// Removing any of the `stations` takes only its text from the `file`, and adding one after it adds
/// only the `fresh` text.
fn assert_any_can_come_or_go(stations: [&str; 3], fresh: &str, file: impl Fn(&[&str]) -> String) {
    for index in 0..3 {
        let mut fewer = stations.to_vec();
        fewer.remove(index);
        assert_eq!(
            saved(&file(&stations), |it| drop(it.stations.remove(index))),
            file(&fewer)
        );
        let mut more = stations.to_vec();
        more.insert(index + 1, fresh);
        let added = saved(&file(&stations), |it| {
            it.stations.insert(index + 1, station_at(4.0))
        });
        assert_eq!(added, file(&more));
    }
}

#[test]
fn each_station_keeps_its_comments_when_another_comes_or_goes() {
    let head = "# Hall 3\n\n";
    let stations = [
        "# by the door\n[[stations]]\nat = [-8, -6] # taped\n# keys = ['A']\n\n",
        "# the big drum\n[[stations]]\nat = [0, -6]\n[stations.mic]\nchannel = 2 # red cable\n\n",
        "# by the window\n[[stations]] # wobbly\nat = [8, -6]\n\n",
    ];
    let file = |stations: &[&str]| {
        format!(
            "{head}{}# quiet\n[sound]\nvolume = 0.5\n",
            stations.concat()
        )
    };
    let fresh = "[[stations]]\nat = [4.0, -6.0]\nkeys = []\nlatency_ms = 0.0\n\n";
    assert_any_can_come_or_go(stations, fresh, file);
    let opening = saved(&stations.concat(), |it| drop(it.stations.remove(0)));
    assert!(
        opening.starts_with("# by the door\n\n# the big drum\n"),
        "{opening}"
    );
    let both = saved(&file(&stations), |config| {
        config.stations.insert(1, station_at(-4.0));
        config.stations[2].at.x = 1.0;
    });
    assert!(
        both.contains("# the big drum\n[[stations]]\nat = [1.0, -6]"),
        "{both}"
    );
}

#[test]
fn each_line_of_a_list_in_brackets_keeps_its_comments() {
    let stations = [
        "  { at = [-8, -6] }, # door\n",
        "  # big\n  { at = [0, -6] }, # drum\n",
        "  { at = [8, -6] }, # window\n",
    ];
    let file = |stations: &[&str]| format!("stations = [ # left first\n{}]\n", stations.concat());
    let fresh = "  { at = [4.0, -6.0], keys = [], latency_ms = 0.0 },\n";
    assert_any_can_come_or_go(stations, fresh, file);
}

#[test]
fn a_file_as_people_type_it_takes_changes_too() {
    let text = "[Sound]\nVolume = '0.5' # soft\n[hours.open]\ndays = 'mon-fri'\nfrom = '9am' # doors\nto = '6pm'\n\n# ours\n[stations]\nat = [0, -6]\n";
    let changed = saved(text, |config| {
        config.sound.volume = 0.25;
        config.hours.open[0].days.pop();
        config.stations.push(station_at(6.0));
    });
    for kept in [
        "Volume = 0.25 # soft",
        "from = '9am' # doors",
        "# ours\n[[stations]]\nat = [0, -6]",
    ] {
        assert!(changed.contains(kept), "{kept:?} is not in {changed}");
    }
}

#[test]
fn a_change_to_a_file_that_has_gone_or_been_emptied_puts_all_of_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.toml");
    let last_good = ConfigFile::from_bytes(&path, b"[sound]\nmax_volume = 0.3 # neighbours\n");
    let before = last_good.config().unwrap();
    let mut after = before.clone();
    after.sound.drums = false;
    for left in [None, Some(&b""[..]), Some(&[0; 40])] {
        left.inspect(|bytes| std::fs::write(&path, bytes).unwrap());
        save_changes(&last_good, &before, &after).unwrap();
        assert_eq!(
            std::fs::read_to_string(&path).unwrap(),
            last_good.text.clone() + "drums = false\n"
        );
    }
}

#[test]
fn any_run_of_layouts_reads_back_as_it_was_saved() {
    use rand::RngExt;
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("hall.toml");
    let mut rng = crate::model::rng_for("layouts", 1);
    for start in [
        "version = 1",
        DEFAULTS,
        include_str!("../../../config/table.toml"),
    ]
    .repeat(4)
    {
        std::fs::write(&path, start).unwrap();
        let mut file = ConfigFile::read(&path).unwrap();
        for _ in 0..10 {
            let before = file.config().unwrap();
            let mut after = before.clone();
            match rng.random_range(0..6) {
                0 => after.lay_out(View::Table, crate::config::USUAL_ASPECT),
                1 => after.lay_out(View::Wall, crate::config::USUAL_ASPECT),
                2 => after.space_evenly(),
                3 => after.add_station(),
                4 => after.remove_station(0),
                _ => after.picture.keystone.reverse(),
            }
            if after.check().is_ok() {
                save_changes(&file, &before, &after).unwrap();
                file = ConfigFile::read(&path).unwrap();
                assert_eq!(file.config().unwrap(), after, "{}", file.text);
            }
        }
    }
}
