//! A whole schema, compiled.

use super::cells::{CellError, ErrorDetail};
use super::derivation::Derivation;
use super::field::FieldRules;
use super::json_rules::{JsonRules, has_json_schema};
use super::value_map::ValueMap;
use crate::core::error::{Error, Result};
use crate::core::protocol::{Call, Module};
use crate::core::report::codes::values::FOREIGN_KEY;
use crate::core::report::{Severity, quote_text};
use crate::core::suggest;
use crate::options::Options;
use crate::schema::{Field, FieldsMatch, ForeignKey, Names, Schema};
use crate::source::CellValidator;
use crate::values::cast::ParseContext;
use indexmap::IndexMap;
use serde_json::Value;
use std::rc::Rc;

#[derive(Default)]
pub struct Rules {
    pub fields: Vec<Rc<FieldRules>>,
    pub fields_match: Option<FieldsMatch>,
    /// Sets of columns that must be unique together.
    pub unique_keys: Vec<Vec<usize>>,
    /// How many of `unique_keys` reject a duplicate. The others are `warnings`.
    enforced_key_count: usize,
    /// Each after those that it depends on.
    pub derivations: Vec<Derivation>,
    /// The columns that refer, and those that they refer to.
    pub foreign_keys: Vec<[Vec<usize>; 2]>,
    pub external_keys: Vec<ExternalKey>,
    pub json_rules: JsonRules,
}

/// A foreign key that refers to another table.
pub struct ExternalKey {
    pub columns: Vec<usize>,
    pub resource: String,
    /// The other table's field names, one for each of `columns`.
    pub names: Vec<String>,
}

impl Rules {
    /// The host modules that must be loaded before `new`.
    pub fn get_required_modules(schema: &Schema) -> impl Iterator<Item = Module> {
        let fields = schema
            .fields
            .iter()
            .flat_map(|field| std::iter::successors(Some(field), |field| field.get_array_item()));
        let modules = fields.flat_map(|field| {
            let constraints = || field.constraints.iter().chain(&field.warnings);
            [
                constraints().any(|it| it.pattern.is_some()).then_some(Module::Patterns),
                constraints().any(|it| it.json_schema.is_some()).then_some(Module::JsonSchema),
                has_json_schema(&field.source).then_some(Module::JsonSchema),
                (field.format.as_deref() == Some("phone")).then_some(Module::Phone),
                (field.format.as_deref() == Some("country")).then_some(Module::Countries),
            ]
            .into_iter()
            .flatten()
        });
        modules.chain(has_json_schema(&schema.source).then_some(Module::JsonSchema))
    }

    pub fn new(
        schema: &Schema,
        options: &Options,
        value_maps: Option<&IndexMap<String, Value>>,
        call: &Call,
        parse_context: &ParseContext,
    ) -> Result<Self> {
        let primary = schema.primary_key.as_ref().map(|names| resolve_names(schema, "primaryKey", names));
        let primary = primary.transpose()?.unwrap_or_default();
        let mut unique_keys = vec![primary.clone()];
        for names in schema.unique_keys.iter().flatten() {
            unique_keys.push(resolve_names(schema, "uniqueKeys", names)?);
        }
        let (mut foreign_keys, mut external_keys) = (Vec::new(), Vec::new());
        for ForeignKey { fields, reference } in schema.foreign_keys.iter().flatten() {
            let (columns, names) =
                (resolve_names(schema, "foreignKeys", fields)?, reference.fields.as_slice());
            if columns.is_empty() || columns.len() != names.len() {
                return Err(Error::schema(
                    "A foreign key must list as many fields as its reference does, and at least one.",
                ));
            }
            match reference.resource.clone().filter(|name| !name.is_empty()) {
                Some(resource) => {
                    external_keys.push(ExternalKey { columns, resource, names: names.to_vec() })
                }
                None => {
                    foreign_keys.push([columns, resolve_names(schema, "foreignKeys", &reference.fields)?])
                }
            }
        }
        let mut fields = Vec::with_capacity(schema.fields.len());
        for (index, field) in schema.fields.iter().enumerate() {
            let java_pattern = options.date_patterns.as_ref().and_then(|patterns| patterns.get(&field.name));
            let rules = FieldRules::new(
                field,
                schema.missing_values.as_deref(),
                java_pattern.map(String::as_str),
                parse_context,
            );
            let mut rules = rules.map_err(|problem| field.create_error(&problem))?;
            rules.is_required |= primary.contains(&index) && field.default.is_none();
            if rules.is_derived() && call.converts.contains(&field.name) {
                let problem =
                    format!("names {}, which is derived. Convert its operands.", quote_text(&field.name));
                return Err(Error::option("converters", problem));
            }
            rules.has_converter =
                call.converts_all && !rules.is_derived() || call.converts.contains(&field.name);
            if let Some(entries) = value_maps.and_then(|value_maps| value_maps.get(&field.name)) {
                rules.value_map = Some(Box::new(ValueMap::new(entries, &rules)?));
            }
            fields.push(rules);
            if field.constraints.as_ref().is_some_and(|it| it.unique == Some(true)) && primary != [index] {
                unique_keys.push(vec![index]);
            }
        }
        unique_keys.retain(|key| !key.is_empty());
        let enforced_key_count = unique_keys.len();
        for (index, field) in schema.fields.iter().enumerate() {
            if field.warnings.as_ref().is_some_and(|it| it.unique == Some(true)) {
                unique_keys.push(vec![index]);
            }
        }
        if !schema.fields.is_empty() && !schema.fields.iter().any(Field::is_output) {
            return Err(Error::schema("Every field has output: false, so there is nothing to write."));
        }
        let derivations = Derivation::compile_all(&fields)?;
        for (column, rules) in fields.iter_mut().enumerate() {
            rules.is_operand = derivations.iter().any(|derivation| derivation.depends_on[column]);
        }
        let (fields, fields_match) = (fields.into_iter().map(Rc::new).collect(), schema.fields_match);
        let json_rules = JsonRules::new(&schema.source, &*parse_context.host)
            .map_err(|problem| Error::schema(format!("The schema is wrong: {problem}")))?;
        Ok(Self {
            fields,
            fields_match,
            unique_keys,
            enforced_key_count,
            derivations,
            foreign_keys,
            external_keys,
            json_rules,
        })
    }

    /// Whether the row or any of its cells is checked by `JsonRules::schema`.
    pub fn has_json_schemas(&self) -> bool {
        self.json_rules.schema.is_some() || self.fields.iter().any(|rules| rules.json_rules.schema.is_some())
    }

    /// The fields that are read from a column, which are all but the derived ones.
    pub fn iterate_inputs(&self) -> impl Iterator<Item = &Rc<FieldRules>> {
        self.fields.iter().filter(|rules| !rules.is_derived())
    }

    /// Each column, after the operands of its derivation.
    pub fn iterate_in_dependency_order(&self) -> impl Iterator<Item = (usize, Option<&Derivation>)> {
        let inputs = (0..self.fields.len()).filter(|&column| !self.fields[column].is_derived());
        inputs.map(|column| (column, None)).chain(self.derivations.iter().map(|it| (it.column, Some(it))))
    }

    /// Whether a derived field parses text in a number or date format.
    pub fn derives_formatted_text(&self) -> bool {
        self.derivations
            .iter()
            .any(|it| it.count_text_inputs() > 0 && self.fields[it.column].has_value_format())
    }

    /// Whether `error` rejects nothing, because of its code or because its key is among a field's `warnings`.
    pub fn is_warning(&self, error: &CellError) -> bool {
        match error.detail {
            ErrorDetail::Key { key, .. } if key >= self.enforced_key_count => error.code != &FOREIGN_KEY,
            _ => error.code.severity == Severity::Warning,
        }
    }

    pub fn get_names(&self) -> Vec<&str> {
        self.fields.iter().map(|rules| rules.field.name.as_str()).collect()
    }

    /// One for each of `iterate_inputs`.
    pub fn get_validators(&self) -> Vec<&dyn CellValidator> {
        self.iterate_inputs().map(|rules| &**rules as &dyn CellValidator).collect()
    }

    /// For each column, whether it is part of a key, or an operand from which one may be derived.
    pub fn get_key_flags(&self) -> Vec<bool> {
        let mut keyed: Vec<_> = self.fields.iter().map(|rules| rules.is_operand).collect();
        self.unique_keys
            .iter()
            .chain(self.foreign_keys.iter().flatten())
            .chain(self.external_keys.iter().map(|key| &key.columns))
            .flatten()
            .for_each(|&column| keyed[column] = true);
        keyed
    }
}

/// The column indices of `names`. `property` is the schema property, for the error message.
fn resolve_names(schema: &Schema, property: &str, names: &Names) -> Result<Vec<usize>> {
    let known: Vec<_> = schema.fields.iter().map(|field| field.name.as_str()).collect();
    let position = |name: &String| {
        known.iter().position(|field| field == name).ok_or_else(|| {
            let (advice, name) = (suggest::format_suggestion(name, &known), quote_text(name));
            Error::schema(format!("The schema's {property} names {name}, which is no field. {advice}"))
        })
    };
    names.as_slice().iter().map(position).collect()
}
