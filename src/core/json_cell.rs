//! Converts JSON values to cell text.

use serde_json::Value;

/// The cell text for `value`. `None` if a list has a nested value, a null or an item that contains `list_delimiter`.
pub fn to_cell_text(value: &Value, list_delimiter: Option<&str>) -> Option<String> {
    match (value, list_delimiter) {
        (Value::String(text), _) => Some(text.clone()),
        (Value::Array(items), Some(delimiter)) => {
            let cell = |item: &Value| {
                to_cell_text(item, None).filter(|text| {
                    !item.is_array() && !item.is_object() && !item.is_null() && !text.contains(delimiter)
                })
            };
            Some(items.iter().map(cell).collect::<Option<Vec<_>>>()?.join(delimiter))
        }
        (Value::Object(_), Some(_)) => None,
        _ => Some(value.to_string()),
    }
}
