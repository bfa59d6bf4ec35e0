//! `--crowd`: where people walk, in PedPy's text format.

use crate::model::STEPS_PER_SECOND;
use crate::show::{Failure, Output};
use crate::world::World;

const FRAMES_PER_SECOND: i64 = 10;
const STEPS_PER_FRAME: i64 = STEPS_PER_SECOND / FRAMES_PER_SECOND;

pub struct CrowdFile(Output);

impl CrowdFile {
    pub fn begin(mut output: Output) -> Result<Self, Failure> {
        output.line(format_args!(
            "# framerate: {FRAMES_PER_SECOND}\n# id frame x/m y/m"
        ))?;
        Ok(Self(output))
    }

    pub fn write(&mut self, world: &World) -> Result<(), Failure> {
        if world.steps() % STEPS_PER_FRAME != 0 {
            return Ok(());
        }
        let frame = world.steps() / STEPS_PER_FRAME;
        world.crowd.people().try_for_each(|person| {
            let [x, y] = person.position.to_array();
            self.0
                .line(format_args!("{} {frame} {x:.4} {y:.4}", person.id))
        })
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        self.0.flush()
    }
}
