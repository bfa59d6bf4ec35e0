//! A switch that takes some seconds: to black outside opening hours, or to the calm picture.

use crate::model::{Micros, smoothstep};

const CURTAIN_S: f32 = 3.0;

#[derive(Default)]
pub struct Fade {
    last: Option<(Micros, f32)>,
}

impl Fade {
    /// How far it is on at `time`, 0..1. The first frame does not fade.
    pub fn level(&mut self, time: Micros, is_on: bool) -> f32 {
        let target = f32::from(is_on);
        let (then, level) = self.last.unwrap_or((time, target));
        let stride = (time - then).seconds().abs() as f32 / CURTAIN_S;
        let level = target + (level - target).signum() * ((level - target).abs() - stride).max(0.0);
        self.last = Some((time, level));
        smoothstep(0.0, 1.0, level)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn closing_fades_to_black_alike_at_any_frame_rate() {
        let after = |millis: i64, frame_ms: usize| {
            let mut fade = Fade::default();
            let frames = (0..=millis).step_by(frame_ms);
            frames.fold(1.0, |_, at| fade.level(Micros::from_millis(at), at == 0))
        };
        assert!((after(1500, 5) - 0.5).abs() < 0.01 && (after(1500, 50) - 0.5).abs() < 0.01);
        assert_eq!(after(3100, 20), 0.0);
    }
}
