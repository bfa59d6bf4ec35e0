//! Settings that are allowed, but do nothing or likely not what was meant.

use super::hours::likely_end;
use super::{Config, Mistake, MusicSource};

impl Config {
    pub fn remarks(&self) -> Vec<Mistake> {
        let mut remarks = Vec::new();
        let (birds, most) = (self.flock.birds, self.flock.max_birds);
        if birds > most {
            remarks.push(Mistake::new(
                "flock.birds",
                format!("{birds} is above flock.max_birds, so only {most} birds fly"),
                "raise max_birds, or lower birds",
            ));
        }
        let weekly = (self.presets.iter().enumerate())
            .map(|(index, it)| (format!("presets[{index}].when"), &it.when))
            .chain([("hours.open".to_owned(), &self.hours.open)])
            .flat_map(|(list, periods)| {
                let numbered = periods.iter().enumerate();
                numbered.map(move |(index, it)| (format!("{list}[{index}]"), &it.from, &it.to))
            });
        let dated = (self.hours.exceptions.iter().enumerate()).filter_map(|(index, it)| {
            Some((
                format!("hours.exceptions[{index}]"),
                it.from.as_ref()?,
                it.to.as_ref()?,
            ))
        });
        for (key, from, to) in weekly.chain(dated) {
            remarks.extend(likely_end(from, to).map(|end| {
                Mistake::new(
                    format!("{key}.to"),
                    format!("{from} to {to} runs overnight, into the next day"),
                    format!("to close on the same day, write \"{end}\""),
                )
            }));
        }
        let plays_it =
            |it: Self| it.music.source == MusicSource::Track && it.music.track == self.music.track;
        if !self.variants().any(plays_it) && !self.music.track.as_os_str().is_empty() {
            remarks.push(Mistake::new(
                "music.track",
                "it is not played, as music.source says otherwise",
                "write source = \"track\", or remove the track",
            ));
        }
        for (index, station) in self.stations.iter().enumerate() {
            let has_only_a_mic = station.mic.is_some() && station.midi.is_empty();
            if !station.drum.is_auto() && !station.sounds(has_only_a_mic, &self.sound) {
                remarks.push(Mistake::new(
                    format!("stations[{index}].drum"),
                    "visitors do not hear it, as this station's strokes have no voice",
                    "give the station voice = true",
                ));
            }
        }
        if !self.osc.enabled && self.osc != Self::default().osc {
            remarks.push(Mistake::new(
                "osc",
                "its addresses are not used, as OSC is off",
                "write enabled = true under [osc]",
            ));
        }
        if !self.web.enabled && self.web != Self::default().web {
            remarks.push(Mistake::new(
                "web",
                "its settings are not used, as the staff page is off",
                "write enabled = true under [web]",
            ));
        }
        let mut names = self
            .records
            .folder
            .iter()
            .map(|name| name.to_string_lossy());
        if let Some(name) = names.find(|name| name.starts_with(['$', '%', '~'])) {
            remarks.push(Mistake::new(
                "records.folder",
                format!("{name:?} is taken as a folder's own name"),
                "write ~/ for the home folder, or the whole path",
            ));
        }
        remarks.extend(self.rules_that_never_win());
        remarks.extend(self.colours_alike());
        remarks
    }

    fn rules_that_never_win(&self) -> impl Iterator<Item = Mistake> {
        let stations = self.stations.iter().enumerate();
        stations.flat_map(move |(index, station)| {
            let rules = station.midi.iter().enumerate();
            rules.filter_map(move |(number, rule)| {
                let mut earlier = self.stations[..index].iter();
                let winner = earlier.position(|other| other.midi.contains(rule))? + 1;
                Some(Mistake::new(
                    format!("stations[{index}].midi[{number}]"),
                    format!("station {winner} has the same rule, and gets all its pads"),
                    "tell them apart by socket, serial, channel or notes",
                ))
            })
        })
    }
}
