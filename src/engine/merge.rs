//! A three-way merge of settings, for changes that cross on their way to the file.

use toml::Value;

use crate::config::Config;
use crate::crowd;

/// `theirs`, with what `ours` has changed in `base`. A setting that both have changed is as in
/// `theirs`. If the result cannot be used, all of `ours` is given up.
pub fn merge(base: &Config, ours: &Config, theirs: &Config) -> Config {
    if theirs == base {
        return ours.clone();
    }
    if ours == base || ours == theirs {
        return theirs.clone();
    }
    let values = [base, ours, theirs].map(|it| Value::try_from(it).ok());
    let merged = merge_values(values[0].as_ref(), values[1].as_ref(), values[2].as_ref());
    let is_usable = |it: &Config| it.check().is_ok() && crowd::check(it).is_ok();
    let merged = merged.and_then(|it| Config::from_value(it).ok());
    merged.filter(is_usable).unwrap_or_else(|| {
        log::warn!("two changes of the settings cannot be used together, so one is taken back");
        theirs.clone()
    })
}

/// Whether two lists hold tables that stand for the same things in the same order.
fn have_same_entries(a: &[Value], b: &[Value]) -> bool {
    let is_same = |(a, b): (&Value, &Value)| a.is_table() && a.get("id") == b.get("id");
    a.len() == b.len() && a.iter().zip(b).all(is_same)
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
        (Some(Array(base)), Some(Array(ours)), Some(Array(theirs)))
            if have_same_entries(base, ours) && have_same_entries(base, theirs) =>
        {
            let entry = |at| merge_values(base.get(at), ours.get(at), theirs.get(at));
            Some(Array((0..base.len()).filter_map(entry).collect()))
        }
        _ => theirs.cloned(),
    }
}
