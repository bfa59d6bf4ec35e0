//! A value as it is written into a file that did not have it.

use toml::Value;

pub fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::String(text) => text.into(),
        Value::Integer(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Boolean(flag) => (*flag).into(),
        Value::Datetime(moment) => (*moment).into(),
        Value::Array(entries) => list(entries).into(),
        Value::Table(table) => table
            .iter()
            .map(|(key, value)| (key, inline(value)))
            .collect(),
    }
}

/// An array, with a line for each entry if it is long.
fn list(entries: &[Value]) -> toml_edit::Array {
    const LONGEST_LINE: usize = 200;
    let mut list: toml_edit::Array = entries.iter().map(inline).collect();
    if list.to_string().len() > LONGEST_LINE && !entries.iter().all(Value::is_integer) {
        list.iter_mut()
            .for_each(|entry| entry.decor_mut().set_prefix("\n  "));
        list.set_trailing_comma(true);
        list.set_trailing("\n");
    }
    list
}
