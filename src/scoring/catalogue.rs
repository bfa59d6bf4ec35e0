//! The heuristics that config and `--heuristic` can name.

use super::activity::Activity;
use super::groove::Groove;
use super::heuristic::Maker;
use crate::config::Mistake;
use crate::model::Fault;

const BUILT_IN: &[(&str, Maker)] = &[
    ("activity", || Box::new(Activity)),
    ("groove", || Box::new(Groove::default())),
];

#[derive(Clone)]
pub struct Catalogue(Vec<(&'static str, Maker)>);

impl Default for Catalogue {
    fn default() -> Self {
        Self(BUILT_IN.to_vec())
    }
}

impl Catalogue {
    /// Ours and `more`. Names that differ only in case or outer spaces would be mixed up, so they clash.
    pub fn with(more: &[(&'static str, Maker)]) -> Result<Self, Fault> {
        let mut all = Self::default();
        for &(name, maker) in more {
            let refuse = |cause: String| {
                Fault::new(cause, "give it a name of its own in the call of `run_with`")
                    .about(format!("heuristic {name:?}"))
            };
            if plain(name).is_empty() {
                return Err(refuse("its name is blank".to_owned()));
            }
            if let Some(taken) = all.names().find(|known| plain(known) == plain(name)) {
                return Err(refuse(format!("there is already one called {taken:?}")));
            }
            all.0.push((name, maker));
        }
        Ok(all)
    }

    pub fn maker_of(&self, name: &str) -> Result<Maker, Mistake> {
        let found = self.0.iter().find(|(known, _)| plain(known) == plain(name));
        found.map(|&(_, maker)| maker).ok_or_else(|| {
            let known: Vec<_> = self.names().collect();
            Mistake::unknown("scoring.heuristic", "heuristic", name, &known)
        })
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|&(name, _)| name)
    }
}

fn plain(name: &str) -> String {
    name.trim().to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_that_clashes_or_is_blank_is_refused() {
        let with = |names: &[&'static str]| {
            let maker: Maker = || Box::new(Activity);
            let more: Vec<_> = names.iter().map(|&name| (name, maker)).collect();
            Catalogue::with(&more).err().map(|fault| fault.cause)
        };
        assert_eq!(with(&["mine", "yours"]), None);
        for (names, cause) in [
            (&["groove"][..], "called \"groove\""),
            (&["Activity "], "called \"activity\""),
            (&["mine", "mine"], "called \"mine\""),
            (&[" "], "blank"),
        ] {
            assert!(with(names).unwrap().ends_with(cause), "{names:?}");
        }
    }
}
