//! A film destroys no other file.

use crate::rig::Hall;

#[test]
fn a_film_replaces_all_frames_of_the_one_before_and_nothing_else() {
    let script = r#"
        film() { worldtree film --size 64x36 --fps 10 --out film "$@"; }
        film --seconds 0.4; touch film/frame-best.png film/notes.txt
        film --seconds 0.1 --trace none/a.jsonl && exit 1; ls film | wc -l
        film --seconds 0.2; ls film
    "#;
    assert_eq!(
        Hall::new().script(&["with-x.sh"], script),
        "6\nframe-000000.png\nframe-000001.png\nframe-best.png\nnotes.txt\n"
    );
}

#[test]
fn on_a_full_disk_every_earlier_output_stays_whole() {
    let script = r#"
        mkdir disk; mount -t tmpfs -o size=1m none disk
        runs=('report --out disk/a.html' 'film --size 64x36 --seconds 0.2 --out disk/a.mp4'
          'film --size 64x36 --seconds 0.1 --out disk/frames' 'simulate --seconds 1 --sound disk/a.wav')
        sums() { find disk -type f ! -name filler | sort | xargs md5sum; }
        for run in "${runs[@]}"; do worldtree $run; done; sums > before
        cat /dev/zero > disk/filler || true
        for run in "${runs[@]}"; do worldtree $run 2>&1 | grep -c 'No space'; done; sums | cmp before
    "#;
    assert_eq!(
        Hall::new().script(&["with-x.sh", "with-mounts.sh"], script),
        "1\n".repeat(4)
    );
}
