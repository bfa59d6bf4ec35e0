//! A value as it is written into a file that did not have it.

use toml::Value;

pub fn inline(value: &Value) -> toml_edit::Value {
    match value {
        Value::String(text) => text.into(),
        Value::Integer(number) => (*number).into(),
        Value::Float(number) => (*number).into(),
        Value::Boolean(flag) => (*flag).into(),
        Value::Datetime(moment) => (*moment).into(),
        Value::Array(entries) => entries.iter().map(inline).collect(),
        Value::Table(table) => table
            .iter()
            .map(|(key, value)| (key, inline(value)))
            .collect(),
    }
}
