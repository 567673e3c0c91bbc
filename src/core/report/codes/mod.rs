//! Every issue, repair and question that the engine can report, by the stage that finds it.

/// Declares codes as `NAME = "id", Severity, "sentence";` and lists them in `$all`.
macro_rules! codes {
    ($all:ident: $($name:ident = $id:literal, $severity:ident, $template:literal;)*) => {
        $(pub static $name: $crate::core::report::Code =
            $crate::core::report::Code { id: $id, severity: $crate::core::report::Severity::$severity, template: $template };)*
        pub static $all: &[&$crate::core::report::Code] = &[$(&$name),*];
    };
}

pub mod formats;
pub mod header;
pub mod input;
pub mod rows;
pub mod values;

use super::Code;

/// Every code with its English template, grouped as `"issues"`, `"repairs"` and `"questions"`.
pub fn get_codes() -> [(&'static str, Vec<&'static Code>); 3] {
    [
        ("issues", [input::ISSUES, header::ISSUES, rows::ISSUES, values::ISSUES, formats::ISSUES].concat()),
        ("repairs", rows::REPAIRS.to_vec()),
        (
            "questions",
            [input::QUESTIONS, header::QUESTIONS, rows::QUESTIONS, values::QUESTIONS, formats::QUESTIONS]
                .concat(),
        ),
    ]
}
