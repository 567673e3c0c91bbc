//! Finds unknown properties that were probably meant as rules. The standard allows any extra property.

use super::serialize::serialize_properties;
use super::{Constraints, Field, Schema};
use crate::core::report::codes::values as codes;
use crate::core::report::{Diagnostic, quote_text};
use crate::core::suggest;
use serde_json::{Map, Value};
use std::sync::LazyLock;

static FIELD_PROPERTIES: LazyLock<Map<String, Value>> =
    LazyLock::new(|| serialize_properties(&Field::default()));
static CONSTRAINTS: LazyLock<Map<String, Value>> =
    LazyLock::new(|| serialize_properties(&Constraints::default()));

pub(super) struct IgnoredProperty {
    pub name: String,
    /// The path of the property that was probably meant.
    pub suggestion: String,
}

impl Schema {
    pub fn collect_warnings(&self) -> Vec<Diagnostic> {
        let describe = |diagnostic: Diagnostic, ignored: IgnoredProperty| {
            diagnostic
                .detail("property", quote_text(&ignored.name))
                .detail("suggestion", quote_text(&ignored.suggestion))
        };
        let misspelled = find_misspellings(&self.source, &serialize_properties(&Self::default()));
        let mut warnings: Vec<_> = misspelled
            .into_iter()
            .map(|ignored| describe(Diagnostic::new(&codes::SCHEMA_PROPERTY_IGNORED), ignored))
            .collect();
        for field in &self.fields {
            for ignored in field.find_ignored_properties() {
                warnings.push(describe(
                    Diagnostic::new(&codes::FIELD_PROPERTY_IGNORED).column(&field.name),
                    ignored,
                ));
            }
        }
        warnings
    }
}

impl Field {
    /// Misspelled properties, and constraints outside `constraints`, unless the intended property is also given.
    pub(super) fn find_ignored_properties(&self) -> Vec<IgnoredProperty> {
        let is_misplaced = |name: &&String| {
            CONSTRAINTS.contains_key(*name)
                && !self.constraints.as_ref().is_some_and(|given| given.source.contains_key(*name))
        };
        let mut ignored = find_misspellings(&self.source, &FIELD_PROPERTIES);
        for name in self.source.keys().filter(is_misplaced) {
            ignored.push(IgnoredProperty { name: name.clone(), suggestion: format!("constraints.{name}") });
        }
        for nested in self.get_array_item().into_iter().flat_map(Self::find_ignored_properties) {
            let [name, suggestion] = [nested.name, nested.suggestion].map(|path| format!("arrayItem.{path}"));
            ignored.push(IgnoredProperty { name, suggestion });
        }
        ignored
    }
}

fn find_misspellings(source: &Map<String, Value>, known: &Map<String, Value>) -> Vec<IgnoredProperty> {
    let find_intended = |name: &String| {
        let is_similar = |known: &&String| match known.as_str() {
            // Too many unrelated words are one edit away from these.
            "$schema" | "as" | "example" | "rdfType" => false,
            "name" | "title" => name.eq_ignore_ascii_case(known),
            _ => suggest::get_edit_distance(name, known) <= 1,
        };
        let suggestion = known.keys().filter(|known| !source.contains_key(*known)).find(is_similar)?.clone();
        Some(IgnoredProperty { name: name.clone(), suggestion })
    };
    source.keys().filter(|name| !known.contains_key(*name)).filter_map(find_intended).collect()
}
