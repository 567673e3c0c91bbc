//! The field property `derive`.

use serde::Deserialize;
use tsify::Tsify;

/// How a field is computed from other fields. It has exactly one of `add`, `subtract`, `coalesce`, `join` and `split`.
#[derive(Debug, Clone, Default, Deserialize, Tsify)]
#[serde(deny_unknown_fields, default)]
pub struct Derive {
    /// The exact sum. A missing operand is zero, unless all are missing.
    #[tsify(type = "readonly string[]")]
    pub add: Option<Vec<String>>,
    /// The first operand minus the others.
    #[tsify(type = "readonly string[]")]
    pub subtract: Option<Vec<String>>,
    /// The first operand that has a value.
    #[tsify(type = "readonly string[]")]
    pub coalesce: Option<Vec<String>>,
    /// The operands that have a value, with `separator` between them.
    #[tsify(type = "readonly string[]")]
    pub join: Option<Vec<String>>,
    /// The field of which this one is a `part`.
    pub split: Option<String>,
    /// For `join` and `split`. A space by default.
    pub separator: Option<String>,
    pub part: Option<SplitPart>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Tsify)]
#[serde(rename_all = "lowercase")]
pub enum SplitPart {
    First,
    Last,
    /// All but the first.
    Rest,
    /// All but the last.
    Initial,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Operation {
    Add,
    Subtract,
    Coalesce,
    Join { separator: String },
    Split { separator: String, part: SplitPart },
}

impl Derive {
    pub fn is_sum(&self) -> bool {
        self.add.is_some() || self.subtract.is_some()
    }

    /// The operation and the names of its operands. The error is a user-facing message.
    pub fn get_operation(&self) -> Result<(Operation, &[String]), &'static str> {
        let separator = self.separator.as_deref().unwrap_or(" ").to_owned();
        let (operation, names) = match (&self.add, &self.subtract, &self.coalesce, &self.join, &self.split) {
            (Some(names), None, None, None, None) => (Operation::Add, &names[..]),
            (None, Some(names), None, None, None) => (Operation::Subtract, &names[..]),
            (None, None, Some(names), None, None) => (Operation::Coalesce, &names[..]),
            (None, None, None, Some(names), None) => (Operation::Join { separator }, &names[..]),
            (None, None, None, None, Some(name)) => {
                let part = self.part.ok_or("split needs a part: first, last, rest or initial.")?;
                if separator.is_empty() {
                    return Err("the separator of split needs at least one character.");
                }
                (Operation::Split { separator, part }, std::slice::from_ref(name))
            }
            _ => return Err("derive needs exactly one of add, subtract, coalesce, join and split."),
        };
        if self.split.is_none() && (self.part.is_some() || self.separator.is_some() && self.join.is_none()) {
            return Err("part applies only to split, and separator only to split and join.");
        }
        if names.is_empty() {
            return Err("derive needs the name of at least one field.");
        }
        Ok((operation, names))
    }
}
