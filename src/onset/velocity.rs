//! From a stroke's level to a MIDI velocity.

const ORDINARY_VELOCITY: f32 = 96.0;
/// General MIDI's curve: ten times the velocity is this much louder.
const DB_PER_DECADE: f32 = 40.0;
/// How far above an ordinary stroke velocity reaches 127.
const HEADROOM_DB: f32 = 5.0;
/// How quickly, stroke by stroke, an uncalibrated scale forgets a loud player.
const FORGETTING_DB: f32 = 0.25;

/// Without a calibration the scale follows the loudest recent strokes.
pub struct Velocities {
    calibrated_dbfs: Option<f32>,
    guessed_dbfs: Option<f32>,
}

impl Velocities {
    pub fn new(ordinary_dbfs: Option<f32>) -> Self {
        Self {
            calibrated_dbfs: ordinary_dbfs,
            guessed_dbfs: None,
        }
    }

    pub fn of(&mut self, level_dbfs: f32) -> u8 {
        let guess = self.guessed_dbfs.map_or(level_dbfs, |guess| {
            (guess - FORGETTING_DB).max(level_dbfs - HEADROOM_DB)
        });
        self.guessed_dbfs = Some(guess);
        let louder_db = level_dbfs - self.calibrated_dbfs.unwrap_or(guess);
        (ORDINARY_VELOCITY * 10_f32.powf(louder_db / DB_PER_DECADE))
            .round()
            .clamp(1.0, 127.0) as u8
    }
}
