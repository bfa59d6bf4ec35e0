//! A season's music: its mode, its chords and its instruments. Chords count up the mode from 1.

use serde::Deserialize;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Mode {
    Major = 0,
    Dorian = 1,
    Phrygian = 2,
    Lydian = 3,
    Mixolydian = 4,
    Minor = 5,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BandInstrument {
    Celesta,
    Clarinet,
    Dulcimer,
    Flute,
    Glass,
    Guitar,
    Harp,
    Kalimba,
    Marimba,
    #[serde(rename = "music box")]
    MusicBox,
    Ocarina,
    #[serde(rename = "steel pan")]
    SteelPan,
    Vibraphone,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SeasonBand {
    mode: Mode,
    /// The chords that a progression may start on. The likelier are there twice.
    pub openings: Vec<usize>,
    /// For each chord, those that may follow.
    pub moves: [Vec<usize>; 7],
    /// The three chords that lead home to the first.
    pub cadence: [usize; 3],
    /// It muses, answers and sweeps.
    pub strings: BandInstrument,
    /// Those that play broken chords, and those that play tunes.
    pub plucked: Vec<BandInstrument>,
    pub singing: Vec<BandInstrument>,
}

impl SeasonBand {
    /// A chord's root, as a degree from 0 of the major scale that has the mode's notes.
    pub fn degree_of(&self, chord: usize) -> usize {
        (self.mode as usize + chord - 1) % 7
    }
}

#[cfg(test)]
mod tests {
    use crate::config::Season;

    #[test]
    fn every_chord_of_a_season_leads_on_and_none_is_diminished() {
        for Season { name, band, .. } in Season::all() {
            assert!(
                !(band.openings.is_empty() || band.plucked.is_empty() || band.singing.is_empty()),
                "{name}"
            );
            for chord in band
                .moves
                .iter()
                .flatten()
                .chain(&band.openings)
                .chain(&band.cadence)
            {
                assert!(
                    !band.moves[chord - 1].is_empty() && band.degree_of(*chord) != 6,
                    "{name}: {chord}"
                );
            }
        }
    }
}
