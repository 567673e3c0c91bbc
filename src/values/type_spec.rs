//! The properties of a field that determine how its cells are parsed.

use serde::{Deserialize, Serialize};
use tsify::Tsify;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum FieldType {
    #[default]
    String,
    Number,
    Integer,
    Boolean,
    Object,
    Array,
    List,
    Datetime,
    Date,
    Time,
    Year,
    Yearmonth,
    Duration,
    Geopoint,
    Geojson,
    Any,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum ReadAs {
    Bigint,
    String,
    Date,
}

/// Each member has the meaning of the schema property of the same name.
#[derive(Debug, Clone, Copy)]
pub struct TypeSpec<'a> {
    /// The type of the value or, in a list, of its items.
    pub scalar_type: FieldType,
    /// `None` unless the field is a list.
    pub list_delimiter: Option<&'a str>,
    pub format: Option<&'a str>,
    pub decimal_char: Option<&'a str>,
    pub group_char: Option<&'a str>,
    pub bare_number: Option<bool>,
    pub true_values: Option<&'a [String]>,
    pub false_values: Option<&'a [String]>,
    pub time_zone: Option<&'a str>,
    pub region: Option<&'a str>,
    pub read_as: Option<ReadAs>,
}
