//! Reads a value as the person who typed it meant it, guided by what the setting takes.

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{Deserializer, IntoDeserializer, Visitor};
use serde::forward_to_deserialize_any;
use toml::de::Error;
use toml::{Table, Value};

use super::Mistake;

/// Lists of lists, with how deep they go. One point or one polygon may stand for the whole.
const NESTED_LISTS: [(&str, usize); 3] = [("gates", 2), ("frame_on", 2), ("obstacles", 3)];

/// Puts every key in lower case, as all of ours are. `place` is where the value stands.
pub(super) fn with_lowercase_keys(table: Table, place: &str) -> Result<Table, Mistake> {
    let mut plain = Table::new();
    for (typed, value) in table {
        let key = typed.to_lowercase();
        let place = match place {
            "" => key.clone(),
            outer => format!("{outer}.{key}"),
        };
        let mut value = lowercase_keys_in(value, &place)?;
        if NESTED_LISTS.contains(&(&key, depth_of(&value) + 1)) && depth_of(&value) > 0 {
            value = Value::Array(vec![value]);
        }
        if plain.insert(key, value).is_some() {
            let cause = "it stands twice, in upper and lower case";
            return Err(Mistake::new(place, cause, "keep only one of the two"));
        }
    }
    Ok(plain)
}

fn lowercase_keys_in(value: Value, place: &str) -> Result<Value, Mistake> {
    match value {
        Value::Table(table) => with_lowercase_keys(table, place).map(Value::Table),
        Value::Array(list) => (list.into_iter().enumerate())
            .map(|(index, entry)| lowercase_keys_in(entry, &format!("{place}[{index}]")))
            .collect::<Result<_, _>>()
            .map(Value::Array),
        other => Ok(other),
    }
}

/// How many lists lie round the first entry of `value`.
fn depth_of(value: &Value) -> usize {
    let first = value.as_array().and_then(|list| list.first());
    first.map_or(0, |first| 1 + depth_of(first))
}

pub(super) struct AsTyped(pub Value);

impl AsTyped {
    /// The value, with a number or a flag taken out of its quotes.
    fn unquoted(self) -> Value {
        let meant = (self.0.as_str()).and_then(|text| text.trim().to_lowercase().parse().ok());
        match meant {
            Some(meant @ (Value::Integer(_) | Value::Float(_) | Value::Boolean(_))) => meant,
            _ => self.0,
        }
    }

    fn whole(self) -> Value {
        match self.unquoted() {
            Value::Float(number) if number as i64 as f64 == number => Value::Integer(number as i64),
            other => other,
        }
    }

    fn text(self) -> Value {
        match self.0 {
            Value::Integer(number) => number.to_string().into(),
            Value::Datetime(moment) => moment.to_string().into(),
            other => other,
        }
    }
}

macro_rules! read_through {
    ($meaning:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            self.$meaning().$method(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for AsTyped {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::Array(list) => {
                SeqDeserializer::new(list.into_iter().map(Self)).deserialize_any(visitor)
            }
            Value::Table(table) => {
                let entries = table.into_iter().map(|(key, value)| (key, Self(value)));
                MapDeserializer::new(entries).deserialize_any(visitor)
            }
            other => other.deserialize_any(visitor),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        visitor.visit_some(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.0 {
            Value::Array(_) => self.deserialize_any(visitor),
            Value::String(text) if text.is_empty() => {
                Value::Array(Vec::new()).deserialize_any(visitor)
            }
            one => Self(Value::Array(vec![one])).deserialize_any(visitor),
        }
    }

    /// One number is both ends of a range.
    fn deserialize_tuple<V: Visitor<'de>>(
        self,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Error> {
        match self.0 {
            Value::Integer(_) | Value::Float(_) => Self(Value::Array(vec![self.0; length])),
            _ => self,
        }
        .deserialize_any(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        choices: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        let typed = self.0.as_str().unwrap_or_default().trim();
        let meant = choices.iter().find(|it| it.eq_ignore_ascii_case(typed));
        let value = meant.map_or(self.0, |&choice| choice.into());
        value.deserialize_enum(name, choices, visitor)
    }

    read_through!(whole: deserialize_u8 deserialize_u16 deserialize_u32 deserialize_u64 deserialize_i64);
    read_through!(unquoted: deserialize_f32 deserialize_f64 deserialize_bool);
    read_through!(text: deserialize_str deserialize_string);
    forward_to_deserialize_any! {
        i8 i16 i32 char bytes byte_buf unit unit_struct newtype_struct tuple_struct map struct
        identifier ignored_any
    }
}

impl IntoDeserializer<'_, Error> for AsTyped {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
