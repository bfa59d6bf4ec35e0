//! A three-way merge of settings, for changes that cross on their way to the file.

use toml::Value;

use crate::config::Config;
use crate::crowd;

/// `theirs`, with what `ours` has changed in `base`. Where both have changed one setting, or the
/// two changes cannot be used together, `theirs` stands.
pub fn merge(base: &Config, ours: &Config, theirs: &Config) -> Config {
    if theirs == base {
        return ours.clone();
    }
    let merged = || {
        let [base, ours, theirs] = [base, ours, theirs].map(|it| Value::try_from(it).ok());
        let merged = merge_values(base.as_ref(), ours.as_ref(), theirs.as_ref())?;
        let merged = Config::from_value(merged).ok()?;
        (merged.check().is_ok() && crowd::check(&merged).is_ok()).then_some(merged)
    };
    let has_own_change = ours != base && ours != theirs;
    (has_own_change.then(merged).flatten()).unwrap_or_else(|| theirs.clone())
}

/// `None` is a setting that is left out.
fn merge_values(
    base: Option<&Value>,
    ours: Option<&Value>,
    theirs: Option<&Value>,
) -> Option<Value> {
    use Value::{Array, Table};
    match (base, ours, theirs) {
        _ if theirs == base => ours.cloned(),
        (Some(Table(base)), Some(Table(ours)), Some(Table(theirs))) => {
            let entries = ours.keys().chain(theirs.keys()).filter_map(|key| {
                let value = merge_values(base.get(key), ours.get(key), theirs.get(key))?;
                Some((key.clone(), value))
            });
            Some(Table(entries.collect()))
        }
        // A list of tables, such as the stations, is merged entry by entry while it keeps its length.
        (Some(Array(base)), Some(Array(ours)), Some(Array(theirs)))
            if base.iter().all(Value::is_table)
                && [ours.len(), theirs.len()] == [base.len(); 2] =>
        {
            let entry = |at| merge_values(base.get(at), ours.get(at), theirs.get(at));
            Some(Array((0..base.len()).filter_map(entry).collect()))
        }
        _ => theirs.cloned(),
    }
}
