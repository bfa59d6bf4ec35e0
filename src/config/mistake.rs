//! A setting that cannot be used, and the checks that find one.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::model::Fault;

/// What is wrong with one key. The reader adds the file and line.
#[derive(Clone, Debug, PartialEq)]
pub struct Mistake {
    /// A path such as `plaza.props[2].places`, with lists indexed from 0.
    pub key: String,
    pub cause: String,
    pub remedy: String,
}

impl Mistake {
    pub fn new(key: impl Display, cause: impl Display, remedy: impl Display) -> Self {
        Self {
            key: key.to_string(),
            cause: cause.to_string(),
            remedy: remedy.to_string(),
        }
    }

    /// The mistake of a name that is none of the `known` ones.
    pub fn unknown(key: impl Display, what: &str, found: &str, known: &[&str]) -> Self {
        let remedy = match (closest_match(found, known), known.join(", ")) {
            (Some(meant), all) => format!("did you mean `{meant}`? Known: {all}"),
            (None, all) => format!("use one of {all}"),
        };
        Self::new(key, format!("unknown {what} {found:?}"), remedy)
    }
}

/// The one name of which `typed` is a slip of the fingers or the beginning. A far guess misleads.
fn closest_match<'a>(typed: &str, known: &[&'a str]) -> Option<&'a str> {
    let typed = typed.trim().to_lowercase();
    let length = typed.chars().count();
    let distance = |name: &str| {
        let name = name.to_lowercase();
        let slips = strsim::damerau_levenshtein(&name, &typed);
        let is_near = slips <= length / 4 && (slips < 2 || name.get(..2) == typed.get(..2));
        (is_near || (length >= 3 && name.starts_with(&typed))).then_some(if is_near {
            slips
        } else {
            length
        })
    };
    let least = known.iter().filter_map(|name| distance(name)).min()?;
    let mut nearest = known.iter().filter(|name| distance(name) == Some(least));
    nearest.next().copied().filter(|_| nearest.next().is_none())
}

/// Refuses a value outside `range`, which includes NaN.
pub fn check_range<T: PartialOrd + Display>(
    key: impl Display,
    value: T,
    range: RangeInclusive<T>,
) -> Result<(), Mistake> {
    if range.contains(&value) {
        return Ok(());
    }
    Err(Mistake::new(
        key,
        format!("{value} is out of range"),
        format!("use a value from {} to {}", range.start(), range.end()),
    ))
}

/// Refuses a list with too few or too many entries.
pub fn check_count(
    key: impl Display,
    count: usize,
    range: RangeInclusive<usize>,
) -> Result<(), Mistake> {
    if range.contains(&count) {
        return Ok(());
    }
    Err(Mistake::new(
        key,
        format!("the list has {count} entries"),
        format!("give it {} to {}", range.start(), range.end()),
    ))
}

/// Refuses a point outside the largest world.
pub fn check_point(key: impl Display, point: glam::Vec2) -> Result<(), Mistake> {
    const REACH_M: f32 = 200.0;
    check_range(&key, point.x, -REACH_M..=REACH_M)?;
    check_range(&key, point.y, -REACH_M..=REACH_M)
}

impl From<&Mistake> for Fault {
    fn from(mistake: &Mistake) -> Self {
        // People count entries from 1, as they do stations.
        let mut parts = mistake.key.split('[');
        let mut key = parts.next().unwrap_or_default().escape_debug().to_string();
        for part in parts {
            let entry = part.split_once(']');
            key += &match entry.and_then(|(index, rest)| Some((index.parse::<u32>().ok()?, rest))) {
                Some((index, rest)) => {
                    format!("[#{}]{}", u64::from(index) + 1, rest.escape_debug())
                }
                None => format!("[{}", part.escape_debug()),
            };
        }
        Self::new(&mistake.cause, &mistake.remedy).about(key)
    }
}
