//! Dates, times and date-times.
//!
//! A cell is parsed in two steps. `free_form` or a `pattern` finds its `Layout`, the byte range of each part. That
//! step ignores the values of digits, so `layout_cache` can reuse the layout for every cell that differs only in
//! its digits. Then `fast_path`, or else `DateTimeFields`, computes the value.

mod clock;
mod cursor;
mod example;
mod fast_path;
mod fields;
mod format_stats;
mod free_form;
mod layout;
mod layout_cache;
mod names;
mod order_stats;
mod pattern;
mod reader;
mod serial;
mod value;
mod value_format;
mod week;
mod year_stats;
mod zone;

#[cfg(test)]
mod tests;

pub use format_stats::FormatStats;
pub use free_form::parse_year_month;
pub use pattern::{convert_java_to_strptime, get_java_pattern_type};
pub use reader::Reader;
pub use serial::{SerialEpoch, parse_serial};
pub use value::{compare, format_offset, get_key, has_offset, to_local_time};
pub use value_format::ValueFormat;

use crate::values::FieldType;

/// The type of a cell that is a date, time or date-time even without a schema.
pub fn infer_type(cell: &[u8]) -> Option<FieldType> {
    let layout = free_form::parse_layout(cell)?;
    let fields = fields::DateTimeFields::parse(&layout, cell);
    (fields.is_inferable() && fields.is_valid()).then(|| layout.get_type())
}
