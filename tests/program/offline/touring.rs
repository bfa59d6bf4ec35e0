//! `export` and `import`, between two users' homes.

use crate::rig::Hall;

const TWO_UNITS: &str = r#"
as() { local home=$PWD/$1; shift; HOME=$home XDG_CONFIG_HOME=$home/.config XDG_DATA_HOME=$home/.local/share worldtree "$@"; }
mkdir -p first/Music/gala first/Music/gongs first/.config/worldtree second/.config/worldtree
sox -n first/Music/tune.wav synth 2 sine 300; sox -n first/Music/gala/tune.wav synth 2 sine 500
sox -n 'first/Music/gongs/blå 1.wav' synth 0.2 sine 900; echo diary > first/Music/gongs/notes.txt
cat > first/.config/worldtree/config.toml <<'END'
# The password was swordfish0.
music = { track = "~/Music/tune.wav", bpm = 120 }
stations = [{ at = [-4, -6], drum = "~/Music/gongs", name = "Gong" }, { at = [4, -6], drum = "djembe" }]
records.folder = "~/records"
web = { enabled = true, listen = "0.0.0.0:9080", password = "swordfish1" }
kiosk.pin = "swordfish2"
alerts = { url = "http://127.0.0.1:9/swordfish3", heartbeat_url = "http://127.0.0.1:9/swordfish4" }
presets = [{ name = "Gala", music = { track = "~/Music/gala/tune.wav", bpm = 120 } }]
END
as first export --out copy.zip
"#;

#[test]
fn a_copy_sounds_the_same_under_another_name_and_secrets_stay_on_their_own_computer() {
    let hall = Hall::new();
    hall.script(
        &[],
        &[
            TWO_UNITS,
            r#"
        sound() { as $1 simulate --demo --seconds 8 --control 4=/preset?name=Gala --sound $1.wav; }
        sound first; as first export --out copy.zip; rm -r first
        as third import copy.zip; sound third; cmp first.wav third.wav
        printf '%s\n' '# Hall 2' 'kiosk.pin = "1357"' > second/.config/worldtree/config.toml
        as second import copy.zip; as second import copy.zip; as second check > checked
        grep -q 'pin = "1357"' second/.config/worldtree/config.toml
        grep -rq 'Hall 2' second/.local/share/worldtree/earlier-settings
        ! grep -rqa 'swordfish\|diary\|/first' copy.zip second third
        "#,
        ]
        .concat(),
    );
    let checked = hall.read("checked");
    assert!(
        checked.contains("127.0.0.1:9080") && checked.contains("imported-2/files/1/gongs"),
        "{checked}"
    );
}

#[test]
fn a_damaged_huge_or_escaping_archive_changes_nothing_and_a_repacked_one_is_taken() {
    let hall = Hall::new();
    hall.write(
        "spoil.py",
        r#"
import zipfile
whole, source = open("copy.zip", "rb").read(), zipfile.ZipFile("copy.zip")
open("cut.zip", "wb").write(whole[:-200])
open("flipped.zip", "wb").write(whole[:100000] + bytes([whole[100000] ^ 1]) + whole[100001:])
def repack(name, rename=lambda it: it, change=lambda it: it, more=lambda archive: None):
    with zipfile.ZipFile(name, "w", zipfile.ZIP_DEFLATED) as archive:
        for entry in source.namelist():
            data = source.read(entry)
            archive.writestr(rename(entry), change(data) if entry.endswith("toml") else data)
        more(archive)
def link(archive):
    entry = zipfile.ZipInfo("files/link")
    entry.external_attr = 0o120777 << 16
    archive.writestr(entry, "..")
def huge(archive):
    archive.writestr("files/huge", "")
    archive.getinfo("files/huge").file_size = 2 << 30
repack("up.zip", more=lambda archive: archive.writestr("../escaped", ""))
repack("back.zip", more=lambda archive: archive.writestr("files\\..\\..\\escaped", ""))
repack("link.zip", more=link)
repack("huge.zip", more=huge)
repack("named.zip", change=lambda it: it.replace(b'"files/2/', b'"../../../first/Music/'))
repack("lacking.zip", change=lambda it: it.replace(b"files/2/", b"files/9/"))
repack("foreign.zip", rename=lambda it: it + ".txt")
repack("repacked.zip", rename=lambda it: ("My copy/" + it).replace("/", "\\"))
"#,
    );
    let printed = hall.script(&[], &[TWO_UNITS, r#"
        python3 spoil.py; echo 'sound.volume = 0.1' > second/.config/worldtree/config.toml; cp -a second before
        for name in cut flipped up back link huge named lacking foreign; do
          as second import $name.zip 2>&1 && exit 1; diff -r before second
        done
        as second import repacked.zip; as second check | grep -q Gala; [ -z "$(find . -name escaped)" ]
        cp foreign.zip kept.zip; as first export --out foreign.zip 2>&1 && exit 1; cmp foreign.zip kept.zip
        "#].concat());
    let causes = [
        "damaged",
        "damaged",
        "outside",
        "outside",
        "a link",
        "too large",
        "outside",
        "files/9/tune.wav",
        "no touring copy",
        "not replaced",
    ];
    assert_eq!(printed.lines().count(), causes.len(), "{printed}");
    for (line, cause) in printed.lines().zip(causes) {
        assert!(line.contains(cause) && !line.contains(".import"), "{line}");
    }
}
