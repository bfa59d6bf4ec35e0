//! `film --out FILE.mp4`, read back with ffmpeg's own tools.

use crate::rig::{Hall, PROGRAM, midi_file};

#[test]
fn a_video_plays_anywhere_and_its_sound_is_in_step_with_its_picture() {
    let hall = Hall::new();
    hall.write(
        "show.toml",
        "crowd.people = 0\nmusic.source = 'none'\nguide.enabled = false",
    );
    hall.write("hit.mid", midi_file([(1.0, 38, 127), (3.51, 38, 127)]));
    hall.write("-my film.MP4", "an earlier film");
    let script = r#"
        worldtree film --config show.toml --play 1=hit.mid --from 2.51 --seconds 2 --fps 25 --size 321x181 '--out=-my film.MP4'
        mv ./-my* film.mp4
        ffprobe -v error -show_entries stream=codec_name,pix_fmt,color_space,color_transfer,color_primaries,width,height,duration -of csv=p=0 film.mp4
        grep -aoE 'moov|mdat' film.mp4 | head -1
        ffmpeg -v error -i film.mp4 sound.wav -vf crop=8:2:42:160,scale=1:1 -pix_fmt gray -f rawvideo drum.raw
        worldtree onsets sound.wav | awk '{ printf "%.2f\n", $1 }'"#;
    let printed = hall.script(&["with-x.sh"], script);
    assert_eq!(
        printed,
        "h264,322,182,yuv420p,bt709,iec61966-2-1,bt709,2.000000\naac,2.000000\nmoov\n1.00\n"
    );
    let drum = std::fs::read(hall.path("drum.raw")).unwrap();
    let rise = |frame: &usize| i32::from(drum[*frame]) - i32::from(drum[frame - 1]);
    assert_eq!((drum.len(), (1..50).max_by_key(rise)), (50, Some(25)));
}

#[test]
fn a_video_that_is_stopped_holds_what_was_drawn_and_replaces_no_whole_one() {
    let script = r#"
        mkdir scratch; set -m
        stopped() {
          rm -f trace.jsonl
          TMPDIR=$PWD/scratch worldtree film --seconds 9000 --size 64x36 --trace trace.jsonl --out $1 2> log & film=$!
          await traced status 8; kill -INT -- -$film; wait $film || echo $?
        }
        stopped film.mp4; cp film.mp4 first; stopped film.mp4; cmp film.mp4 first
        ffprobe -v error -show_entries stream=codec_name -of csv=p=0 film.1.mp4; ls scratch; grep -o 'stopped at' log
        worldtree film --seconds 0.1 --fps 10 --size 64x36 --out frames; stopped frames; ls -A frames"#;
    assert_eq!(
        Hall::new().script(&["with-x.sh"], script),
        "1\n1\nh264\naac\nstopped at\n1\nframe-000000.png\nstopped.1.frames\n"
    );
}

#[test]
fn without_ffmpeg_it_says_what_to_install_before_it_starts() {
    let hall = Hall::new();
    hall.write("film.mp4", "an earlier film");
    let mut film = hall.command(PROGRAM);
    let refused = film
        .env("PATH", "")
        .args(["film", "--demo", "--out", "film.mp4"])
        .output()
        .unwrap();
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("apt install ffmpeg"));
    assert_eq!(hall.read("film.mp4"), "an earlier film");
    assert!(
        hall.refusal(&["film", "--demo", "--out", "film.mov"])
            .contains("in .mp4")
    );
}
