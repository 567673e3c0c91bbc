//! Deserializes a JSON value with structured errors: the path of the invalid value, and the cause as data.

use crate::core::suggest;
use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, IntoDeserializer, Visitor};
use serde_json::Value;
use serde_path_to_error::Segment;
use std::fmt::{self, Display};

pub struct DeserializeError {
    /// The top-level property whose value is invalid. `None` if the object itself is.
    pub property: Option<String>,
    /// Such as `edits[0].line`, if the invalid value is nested inside `property`.
    pub nested_path: Option<String>,
    pub cause: Cause,
}

impl DeserializeError {
    /// The end of an error message: the nested path if any, a colon, and a sentence.
    pub fn format_suffix(&self) -> String {
        let location = self.nested_path.as_ref().map(|path| format!(" at {path}")).unwrap_or_default();
        format!("{location}: {}", self.cause)
    }
}

#[derive(Debug)]
pub enum Cause {
    UnknownProperty { name: String, known: Vec<&'static str> },
    UnknownVariant { name: String, known: Vec<&'static str> },
    Other(String),
}

/// The error while it passes through serde. It is one pointer, which keeps the derived visitors small.
#[derive(Debug)]
struct BoxedCause(Box<Cause>);

impl BoxedCause {
    #[inline(never)]
    fn new(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

pub fn deserialize<T: DeserializeOwned>(json: &Value) -> Result<T, DeserializeError> {
    serde_path_to_error::deserialize(JsonDeserializer(json)).map_err(locate_error)
}

fn locate_error(error: serde_path_to_error::Error<BoxedCause>) -> DeserializeError {
    let path = error.path().clone();
    let cause = *error.into_inner().0;
    // The path of an unknown property ends in its name.
    let depth = path.iter().len().saturating_sub(matches!(cause, Cause::UnknownProperty { .. }).into());
    let property = match path.iter().next() {
        Some(Segment::Map { key }) if depth > 0 => Some(key.clone()),
        _ => None,
    };
    DeserializeError { property, nested_path: (depth > 1).then(|| path.to_string()), cause }
}

impl Display for Cause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::UnknownProperty { name, known } | Self::UnknownVariant { name, known } => {
                write!(formatter, "\"{name}\" is unknown. {}", suggest::format_suggestion(name, known))
            }
            Self::Other(clause) => write!(formatter, "{clause}."),
        }
    }
}

impl Display for BoxedCause {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for BoxedCause {}

impl de::Error for BoxedCause {
    #[inline(never)]
    fn custom<T: Display>(message: T) -> Self {
        Self::new(Cause::Other(message.to_string()))
    }

    #[inline(never)]
    fn missing_field(name: &'static str) -> Self {
        Self::new(Cause::Other(format!("the property \"{name}\" is missing")))
    }

    #[inline(never)]
    fn unknown_field(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(Cause::UnknownProperty { name: name.to_owned(), known: known.to_vec() })
    }

    #[inline(never)]
    fn unknown_variant(name: &str, known: &'static [&'static str]) -> Self {
        Self::new(Cause::UnknownVariant { name: name.to_owned(), known: known.to_vec() })
    }
}

/// `serde_json`'s own deserializer reports every cause as a string, with the names of Rust types.
///
/// Each typed method calls one method of its visitor, so that the others are not compiled into the download.
#[derive(Clone, Copy)]
struct JsonDeserializer<'a>(&'a Value);

impl JsonDeserializer<'_> {
    #[inline(never)]
    fn create_type_error(self, expected: &str) -> BoxedCause {
        let actual = match self.0 {
            Value::Array(_) => "an array".to_owned(),
            Value::Object(_) => "an object".to_owned(),
            Value::String(text) => crate::core::report::quote_text(text),
            scalar => scalar.to_string(),
        };
        BoxedCause::new(Cause::Other(format!("expected {expected}, but got {actual}")))
    }
}

macro_rules! deserialize_checked {
    ($($method:ident: $convert:expr, $visit:ident, $expected:literal;)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BoxedCause> {
            visitor.$visit($convert(self.0).ok_or_else(|| self.create_type_error($expected))?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for JsonDeserializer<'de> {
    type Error = BoxedCause;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BoxedCause> {
        match self.0 {
            Value::Null => visitor.visit_unit(),
            Value::Bool(value) => visitor.visit_bool(*value),
            Value::Number(number) => match (number.as_u64(), number.as_i64()) {
                (Some(unsigned), _) => visitor.visit_u64(unsigned),
                (_, Some(signed)) => visitor.visit_i64(signed),
                _ => visitor.visit_f64(number.as_f64().unwrap_or(f64::NAN)),
            },
            Value::String(text) => visitor.visit_borrowed_str(text),
            Value::Array(_) => self.deserialize_seq(visitor),
            Value::Object(_) => self.deserialize_map(visitor),
        }
    }

    deserialize_checked! {
        deserialize_bool: Value::as_bool, visit_bool, "true or false";
        deserialize_u64: Value::as_u64, visit_u64, "a non-negative integer";
        deserialize_string: Value::as_str, visit_borrowed_str, "a string";
        deserialize_seq: access_items, visit_seq, "an array";
        deserialize_map: access_members, visit_map, "an object";
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BoxedCause> {
        if self.0.is_null() { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, BoxedCause> {
        self.deserialize_map(visitor)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, BoxedCause> {
        visitor.visit_enum(
            self.0.as_str().ok_or_else(|| self.create_type_error("a string"))?.into_deserializer(),
        )
    }

    fn deserialize_ignored_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, BoxedCause> {
        visitor.visit_unit()
    }

    serde::forward_to_deserialize_any! {
        i8 i16 i32 i64 u8 u16 u32 f32 f64 char str bytes byte_buf unit unit_struct newtype_struct tuple tuple_struct
        identifier
    }
}

impl<'a> IntoDeserializer<'a, BoxedCause> for JsonDeserializer<'a> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

fn access_items(json: &Value) -> Option<impl de::SeqAccess<'_, Error = BoxedCause>> {
    Some(SeqDeserializer::new(json.as_array()?.iter().map(JsonDeserializer)))
}

fn access_members(json: &Value) -> Option<impl de::MapAccess<'_, Error = BoxedCause>> {
    let members = json.as_object()?.iter();
    Some(MapDeserializer::new(members.map(|(key, value)| (key.as_str(), JsonDeserializer(value)))))
}
