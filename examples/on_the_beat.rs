//! `worldtree` with one more heuristic, which rewards strokes near the music's beat.

use std::process::ExitCode;

use worldtree::{Heuristic, Micros, Playing};

struct OnTheBeat;

impl Heuristic for OnTheBeat {
    fn rate(&mut self, playing: &Playing<'_>) -> f32 {
        let Some(beat) = playing.music() else {
            return 0.0;
        };
        let since = playing.now() - Micros::from_seconds(4.0);
        let (mut hits, mut strokes) = (0.0, 0.0);
        for stroke in playing.strokes().iter().filter(|it| it.time > since) {
            let count = beat.count_at(stroke.time);
            hits += f32::from((count - count.round()).abs() < 0.1);
            strokes += 1.0;
        }
        // The added stroke keeps one lucky hit from earning full merit.
        hits / (strokes + 1.0)
    }
}

fn main() -> ExitCode {
    worldtree::run_with(&[("on-the-beat", || Box::new(OnTheBeat))])
}
