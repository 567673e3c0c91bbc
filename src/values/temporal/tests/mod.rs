mod evidence;
mod patterns;
mod properties;
mod value_formats;

use super::value_format::YearSet;
use super::value_format::{Century, Order};
use super::{Reader, ValueFormat};
use crate::bindings::native_host::NativeHost;
use crate::core::batch::{Span, Text};
use crate::core::host::Host;
use crate::core::report::Diagnostic;
use crate::values::FieldType;
use crate::values::ParseError;
use std::rc::Rc;

const DAY_FIRST: ValueFormat = create_value_format(Order::DayFirst, Some(Century::TwentyFirst));

const fn create_value_format(order: Order, century: Option<Century>) -> ValueFormat {
    ValueFormat { order: Some(order), is_order_arbitrary: false, century, unseen_years: YearSet::EMPTY }
}

fn create_reader(
    field_type: FieldType,
    format: Option<&str>,
    java_pattern: Option<&str>,
    strict: bool,
) -> Result<Reader, String> {
    let host: Rc<dyn Host> = Rc::new(NativeHost::default());
    Reader::new(field_type, format, java_pattern, None, strict, &host)
}

/// A cell between digits, which must not be taken for a part of it.
fn create_cell(cell: &str) -> (Text, Span) {
    (Text::from(format!("9{cell}99").as_bytes()), Span::new(1, 1 + cell.len()))
}

/// The value, or the error code. The second parse uses the layout that the first one cached.
fn read(reader: &Reader, cell: &str, value_format: ValueFormat) -> String {
    let [first, second] = [(); 2].map(|()| {
        let (mut text, span) = create_cell(cell);
        match reader.read(&mut text, span, value_format) {
            Ok(value) => String::from_utf8_lossy(text.get(value)).into_owned(),
            Err(ParseError::Ambiguous) => "ambiguous".into(),
            Err(ParseError::Invalid(code) | ParseError::OtherFormat(code)) => {
                assert!(reader.describe(Diagnostic::new(code)).message().ends_with('.'));
                code.id.into()
            }
        }
    });
    assert_eq!(first, second, "{cell:?}");
    first
}
