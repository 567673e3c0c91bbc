//! What the field properties `warnings` and `messages` make of a constraint's issue.

use crate::core::report::codes::values as codes;
use crate::core::report::{Code, Severity, quote_text};
use crate::core::suggest;
use crate::schema::Field;

/// The key of `messages` for a cell that cannot be parsed.
pub const TYPE_KEY: &str = "type";

/// Each constraint's name, and its code as a warning.
static CONSTRAINTS: [(&str, Code); 12] = [
    ("required", create_warning(&codes::REQUIRED)),
    ("unique", create_warning(&codes::DUPLICATE)),
    ("unique", create_warning(&codes::DUPLICATE_ACROSS_FILES)),
    ("enum", create_warning(&codes::ENUM)),
    ("minLength", create_warning(&codes::MIN_LENGTH)),
    ("maxLength", create_warning(&codes::MAX_LENGTH)),
    ("minimum", create_warning(&codes::MINIMUM)),
    ("maximum", create_warning(&codes::MAXIMUM)),
    ("exclusiveMinimum", create_warning(&codes::EXCLUSIVE_MINIMUM)),
    ("exclusiveMaximum", create_warning(&codes::EXCLUSIVE_MAXIMUM)),
    ("pattern", create_warning(&codes::PATTERN)),
    ("jsonSchema", create_warning(&codes::JSON_SCHEMA)),
];

const fn create_warning(code: &Code) -> Code {
    Code { severity: Severity::Warning, ..*code }
}

fn find_constraint(code: &Code) -> Option<&'static (&'static str, Code)> {
    CONSTRAINTS.iter().find(|constraint| constraint.1.id == code.id)
}

/// The code of a constraint, with the severity of a warning. Any other code is unchanged.
pub fn to_warning_code(code: &'static Code) -> &'static Code {
    find_constraint(code).map_or(code, |constraint| &constraint.1)
}

/// The name of the constraint whose violation is `code`.
pub fn get_constraint_name(code: &Code) -> Option<&'static str> {
    find_constraint(code).map(|constraint| constraint.0)
}

/// The error is a user-facing message.
pub fn check_message_keys(field: &Field) -> Result<(), String> {
    for key in field.messages.iter().flat_map(|messages| messages.keys()) {
        let mut known: Vec<_> = CONSTRAINTS.iter().map(|constraint| constraint.0).chain([TYPE_KEY]).collect();
        known.dedup();
        if !known.contains(&key.as_str()) {
            let suggestion = suggest::format_suggestion(key, &known);
            return Err(format!("{} in messages is no constraint. {suggestion}", quote_text(key)));
        }
    }
    Ok(())
}
