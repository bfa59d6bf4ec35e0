//! `--birds`: a row for each bird at each step.

use crate::config::{Config, Species};
use crate::flock::BirdState;
use crate::model::{STEPS_PER_SECOND, StationId};
use crate::show::output::csv_file::{CsvOutput, as_text};
use crate::show::{Failure, Output};
use crate::world::World;

const COLUMNS: [&str; 9] = [
    "time_s", "id", "species", "state", "station", "x", "y", "z", "roll_deg",
];

pub struct BirdsFile {
    output: CsvOutput,
    species: Vec<String>,
}

impl BirdsFile {
    pub fn begin(output: Output, config: &Config) -> Result<Self, Failure> {
        Ok(Self {
            output: CsvOutput::begin(output, &COLUMNS)?,
            species: (config
                .species
                .iter()
                .chain([&Species::blossom(&config.species)]))
            .map(|one| as_text(&one.name))
            .collect(),
        })
    }

    pub fn write(&mut self, world: &World) -> Result<(), Failure> {
        let time = format!("{:.5}", world.steps() as f64 / STEPS_PER_SECOND as f64);
        world.flock.birds().try_for_each(|bird| {
            let state = match bird.state {
                BirdState::Seek => "seek",
                BirdState::Circle => "circle",
            };
            let station = bird.station.map_or(0, StationId::number);
            let flight = bird.position.extend(bird.roll.to_degrees()).to_array();
            let flight = flight.map(|number| format!("{number:.5}"));
            self.output.row((
                &time,
                bird.id,
                &self.species[bird.species],
                state,
                station,
                flight,
            ))
        })
    }

    pub fn finish(mut self) -> Result<(), Failure> {
        self.output.flush()
    }
}
