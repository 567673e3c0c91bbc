//! Builds Arrow arrays from the columns of a frame. The profile has established that every value fits its type.

use super::profile::{ColumnType, DECIMAL_PRECISION, Resolution, ScalarType};
use crate::description::ValueType;
use crate::frame::Column;
use crate::number::{Decimal, ShortNumber, parse_double};
use crate::temporal::{SECONDS_PER_DAY, Temporal};
use crate::{Error, Result};
use arrow_array::types::{
    Date32Type, Decimal128Type, Float64Type, Int64Type, Time64MicrosecondType, Time64NanosecondType,
    TimestampMicrosecondType, TimestampNanosecondType,
};
use arrow_array::{ArrayRef, ArrowPrimitiveType, BooleanArray, ListArray, PrimitiveArray, StringArray};
use arrow_buffer::{BooleanBuffer, NullBuffer, OffsetBuffer};
use arrow_schema::{DataType, Field, TimeUnit};
use std::collections::HashMap;
use std::sync::Arc;

/// A string is copied in blocks of this size, which is faster than a copy of its exact length.
const COPY_BYTES: usize = 32;

pub fn create_field(name: &str, column_type: &ColumnType) -> Field {
    match column_type.list_delimiter {
        Some(_) => Field::new_list(name, create_item_field(column_type.scalar), true),
        None => create_scalar_field(name, column_type.scalar),
    }
}

/// Parquet prescribes the name.
fn create_item_field(scalar: ScalarType) -> Field {
    create_scalar_field("element", scalar)
}

fn create_scalar_field(name: &str, scalar: ScalarType) -> Field {
    let field = Field::new(name, get_data_type(scalar), true);
    match scalar {
        // Arrow's times have no zone. The Parquet writer turns this key into `isAdjustedToUTC`.
        ScalarType::Time(Resolution { is_utc: true, .. }) => {
            field.with_metadata(HashMap::from([("adjusted_to_utc".to_owned(), String::new())]))
        }
        _ => field,
    }
}

fn get_data_type(scalar: ScalarType) -> DataType {
    let get_unit =
        |it: Resolution| if it.has_nanoseconds { TimeUnit::Nanosecond } else { TimeUnit::Microsecond };
    match scalar {
        ScalarType::Text => DataType::Utf8,
        ScalarType::Boolean => DataType::Boolean,
        ScalarType::Integer => DataType::Int64,
        ScalarType::Double => DataType::Float64,
        ScalarType::Decimal { scale } => DataType::Decimal128(DECIMAL_PRECISION, scale as i8),
        ScalarType::Date => DataType::Date32,
        ScalarType::Time(it) => DataType::Time64(get_unit(it)),
        ScalarType::Timestamp(it) => DataType::Timestamp(get_unit(it), it.is_utc.then(|| "UTC".into())),
    }
}

pub fn build_array(column: &Column, column_type: &ColumnType) -> Result<ArrayRef> {
    let Some(delimiter) = &column_type.list_delimiter else {
        return build_scalars(column, column_type.scalar);
    };
    let (items, lengths) = column.split_lists(delimiter);
    let items = Column { name: "".into(), slots: &items, kinds: &[], ..*column };
    Ok(Arc::new(ListArray::try_new(
        Arc::new(create_item_field(column_type.scalar)),
        OffsetBuffer::from_lengths(lengths),
        build_scalars(&items, column_type.scalar)?,
        build_nulls(column),
    )?))
}

fn build_nulls(column: &Column) -> Option<NullBuffer> {
    let missing_slot = column.get_missing_slot();
    column.slots.contains(&missing_slot).then(|| {
        BooleanBuffer::collect_bool(column.slots.len(), |row| column.slots[row] != missing_slot).into()
    })
}

fn build_scalars(column: &Column, scalar: ScalarType) -> Result<ArrayRef> {
    let parse_ticks = |text: &[u8], value_type, resolution: Resolution| {
        let value = Temporal::parse(text, value_type)?;
        Some(match resolution.has_nanoseconds {
            true => value.seconds * 1_000_000_000 + i64::from(value.nanoseconds),
            false => value.seconds * 1_000_000 + i64::from(value.nanoseconds / 1000),
        })
    };
    match scalar {
        ScalarType::Text => build_strings(column),
        ScalarType::Boolean => {
            let is_true =
                |row| column.get_text(column.slots[row]).is_some_and(|text| text.len() == "true".len());
            let values = BooleanBuffer::collect_bool(column.slots.len(), is_true);
            Ok(Arc::new(BooleanArray::new(values, build_nulls(column))))
        }
        ScalarType::Integer if column.has_short_numbers => Ok(finish_primitives::<Int64Type>(
            column,
            scalar,
            map_short_numbers(column, ShortNumber::get_coefficient),
        )),
        ScalarType::Double if column.has_short_numbers => Ok(finish_primitives::<Float64Type>(
            column,
            scalar,
            map_short_numbers(column, ShortNumber::to_double),
        )),
        ScalarType::Decimal { scale } if column.has_short_numbers => {
            let rescale = |number: ShortNumber| {
                i128::from(number.get_coefficient())
                    * 10_i128.pow(u32::from(scale).saturating_sub(number.get_scale() as u32))
            };
            Ok(finish_primitives::<Decimal128Type>(column, scalar, map_short_numbers(column, rescale)))
        }
        ScalarType::Integer => parse_primitives::<Int64Type>(column, scalar, |text| {
            Decimal::parse(text)?.rescale(0)?.try_into().ok()
        }),
        ScalarType::Double => parse_primitives::<Float64Type>(column, scalar, parse_double),
        ScalarType::Decimal { scale } => {
            parse_primitives::<Decimal128Type>(column, scalar, |text| Decimal::parse(text)?.rescale(scale))
        }
        // A `Date` from a callback has a time after these ten bytes.
        ScalarType::Date => parse_primitives::<Date32Type>(column, scalar, |text| {
            Some((Temporal::parse(text.get(..10)?, ValueType::Date)?.seconds / SECONDS_PER_DAY) as i32)
        }),
        ScalarType::Time(it) | ScalarType::Timestamp(it) => {
            let is_time = matches!(scalar, ScalarType::Time(_));
            let value_type = if is_time { ValueType::Time } else { ValueType::Datetime };
            let ticks = parse_values(column, |text| parse_ticks(text, value_type, it))?;
            Ok(match (is_time, it.has_nanoseconds) {
                (true, true) => finish_primitives::<Time64NanosecondType>(column, scalar, ticks),
                (true, false) => finish_primitives::<Time64MicrosecondType>(column, scalar, ticks),
                (false, true) => finish_primitives::<TimestampNanosecondType>(column, scalar, ticks),
                (false, false) => finish_primitives::<TimestampMicrosecondType>(column, scalar, ticks),
            })
        }
    }
}

/// A missing value becomes zero.
#[inline(never)]
fn map_short_numbers<T>(column: &Column, convert: impl Fn(ShortNumber) -> T) -> Vec<T> {
    column.slots.iter().map(|&slot| convert(ShortNumber(i64::from_le_bytes(slot).max(0) as u64))).collect()
}

#[inline(never)]
fn parse_values<T: Default + Clone>(column: &Column, parse: impl Fn(&[u8]) -> Option<T>) -> Result<Vec<T>> {
    let mut values = vec![T::default(); column.slots.len()];
    for (value, &slot) in values.iter_mut().zip(column.slots) {
        if let Some(text) = column.get_text(slot) {
            *value = parse(text).ok_or_else(|| Error::internal("a value does not have its column's type"))?;
        }
    }
    Ok(values)
}

fn parse_primitives<T: ArrowPrimitiveType>(
    column: &Column,
    scalar: ScalarType,
    parse: impl Fn(&[u8]) -> Option<T::Native>,
) -> Result<ArrayRef> {
    Ok(finish_primitives::<T>(column, scalar, parse_values(column, parse)?))
}

fn finish_primitives<T: ArrowPrimitiveType>(
    column: &Column,
    scalar: ScalarType,
    values: Vec<T::Native>,
) -> ArrayRef {
    Arc::new(
        PrimitiveArray::<T>::new(values.into(), build_nulls(column)).with_data_type(get_data_type(scalar)),
    )
}

#[inline(never)]
fn build_strings(column: &Column) -> Result<ArrayRef> {
    if column.has_short_numbers {
        let texts =
            column.slots.iter().map(|&slot| ShortNumber::from_slot(slot).map(|number| number.to_string()));
        return Ok(Arc::new(StringArray::from_iter(texts)));
    }
    let size: usize = column.slots.iter().map(|&slot| Column::get_range(slot).len()).sum();
    let (mut bytes, mut offsets, mut end) = (vec![0; size + COPY_BYTES], vec![0; column.slots.len() + 1], 0);
    for (offset, &slot) in offsets[1..].iter_mut().zip(column.slots) {
        let range = Column::get_range(slot);
        let length = range.len();
        match column.text.get(range.start..).and_then(<[u8]>::first_chunk::<COPY_BYTES>) {
            Some(block) if length <= COPY_BYTES => bytes[end..][..COPY_BYTES].copy_from_slice(block),
            _ => bytes[end..][..length].copy_from_slice(column.text.get(range).unwrap_or_default()),
        }
        end += length;
        *offset = end as i32;
    }
    bytes.truncate(size);
    Ok(Arc::new(StringArray::try_new(OffsetBuffer::new(offsets.into()), bytes.into(), build_nulls(column))?))
}
