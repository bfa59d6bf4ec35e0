//! A value of the wrong shape, or a key that does not exist.

use toml::Table;

use super::secret::may_be_secret;
use super::{Mistake, default_table};

/// Turns serde's complaint into words for someone who has never seen Rust.
pub(super) fn shape_mistake(key: &str, message: &str) -> Mistake {
    let message = message.lines().next().unwrap_or_default();
    let quoted: Vec<&str> = message.split('`').skip(1).step_by(2).collect();
    match quoted.split_first() {
        Some((found, known)) if message.starts_with("unknown field") => {
            if is_beyond_a_preset(key) {
                let remedy = "set it outside the presets. A preset changes only sound, music, picture, scoring, attract, guide, games, roost and finale, and never a device, the hours or the network";
                return Mistake::new(key, "a preset cannot change this", remedy);
            }
            let mut mistake = Mistake::unknown(key, "key", found, known);
            if let Some(sections) = sections_for(found, &default_table()) {
                mistake.remedy = match key.starts_with("presets[") {
                    true => format!(
                        "in a preset, write its section before it, as in sound.volume. Elsewhere it belongs {sections}"
                    ),
                    false => format!("it belongs {sections}"),
                };
            }
            return mistake;
        }
        Some((found, known)) if message.starts_with("unknown variant") => {
            let found = if found.contains("://") { "…" } else { found };
            return Mistake::unknown(key, "choice", found, known);
        }
        Some((missing, _)) if message.starts_with("missing field") => {
            return Mistake::new(key, format!("`{missing}` is missing"), "add it");
        }
        _ => {}
    }
    let (found, expected) = message.rsplit_once(", expected ").unwrap_or((message, ""));
    let wanted = match expected {
        "f32" | "f64" => "a number, without quotes",
        "u8" | "u16" | "u32" | "u64" | "usize" | "i64" => {
            "a whole number, 0 or more and not too large"
        }
        "a boolean" => "true or false, without quotes",
        "a string" | "path string" | "string only" | "string or table" => "text in \"quotes\"",
        _ if expected.contains("Vec2") => "a point as [x, y]",
        _ if expected.starts_with("struct") => "a table, such as { key = value }",
        _ if expected.contains("array") || expected.contains("elements") => {
            "as many entries as docs/config.md shows"
        }
        _ => "it as docs/config.md shows",
    };
    // It would quote the value.
    let found = if may_be_secret(key) {
        "it is of the wrong kind"
    } else {
        found
    };
    Mistake::new(key, found, format!("write {wanted}"))
}

/// Whether an unknown key within a preset is a real setting.
fn is_beyond_a_preset(key: &str) -> bool {
    let setting = key
        .strip_prefix("presets[")
        .and_then(|it| it.split_once("]."));
    setting.is_some_and(|(_, setting)| {
        let defaults = toml::Value::Table(default_table());
        setting
            .split('.')
            .try_fold(&defaults, |table, name| table.get(name))
            .is_some()
    })
}

/// Where a key that stands in the wrong section should be.
fn sections_for(key: &str, defaults: &Table) -> Option<String> {
    if defaults.get(key).is_some() {
        let home = "at the top of the file, before any [section], or in brackets of its own";
        return Some(home.to_owned());
    }
    let sections = defaults.iter().filter_map(|(name, section)| {
        let listed = || {
            Some(format!("[[{name}]]"))
                .filter(|_| section.get(0).is_some_and(|it| it.get(key).is_some()))
        };
        section
            .get(key)
            .map(|_| format!("[{name}]"))
            .or_else(listed)
    });
    let sections: Vec<_> = sections.collect();
    (!sections.is_empty()).then(|| format!("under {}", sections.join(" or ")))
}
