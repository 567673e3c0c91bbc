//! The table's schema before any type is inferred: the given one, or else the first file's names.

use super::context::Context;
use crate::core::error::Result;
use crate::core::suggest;
use crate::options::Options;
use crate::schema::{DatePattern, Field, FieldType, Overlay, PROFILE, Schema};
use crate::validate::Rules;
use indexmap::IndexMap;
use std::rc::Rc;

pub struct ProvisionalSchema {
    /// With the options applied.
    pub schema: Schema,
    /// By column: whether its type is still to be inferred.
    pub is_untyped: Vec<bool>,
    pub rules: Rc<Rules>,
}

impl ProvisionalSchema {
    /// `extra_names` are the columns that no given schema describes. Unless `is_complete`, more may follow.
    pub async fn new(context: &Context, extra_names: &[String], is_complete: bool) -> Result<Self> {
        let mut base = (context.schema.clone())
            .unwrap_or_else(|| Schema { profile: Some(PROFILE.into()), ..Schema::default() });
        base.fields.extend(extra_names.iter().map(|name| Field::new(name)));
        let mut schema = create_overlay(&context.options)?.apply(base, is_complete)?;
        for name in context.options.value_map.iter().flat_map(IndexMap::keys).filter(|_| is_complete) {
            let names: Vec<_> = schema.fields.iter().map(|field| &field.name).collect();
            suggest::find_column_index("valueMap", name, &names)?;
        }
        for field in
            schema.fields.iter_mut().filter(|field| context.keeps_text() && field.field_type.is_none())
        {
            let has_converter = context.call.converts_all || context.call.converts.contains(&field.name);
            field.field_type = Some(if has_converter { FieldType::Any } else { FieldType::String });
            if field.default.is_none() {
                field.missing_values.get_or_insert_default();
            }
        }
        let is_untyped: Vec<_> = schema
            .fields
            .iter()
            .map(|field| context.schema.is_none() && field.field_type.is_none() && field.derive.is_none())
            .collect();
        // These properties cannot be compiled until the type is known.
        let mut compilable = schema.clone();
        for (field, _) in compilable.fields.iter_mut().zip(&is_untyped).filter(|(_, is_untyped)| **is_untyped)
        {
            (field.constraints, field.categories, field.read_as) = (None, None, None);
            (field.warnings, field.default) = (None, None);
        }
        Ok(Self { rules: context.compile(&compilable).await?, schema, is_untyped })
    }
}

fn create_overlay(options: &Options) -> Result<Overlay> {
    let mut fields = IndexMap::new();
    for (name, json) in options.fields.iter().flatten() {
        fields.insert(name.clone(), Field::from_partial_json(name, json, options.limits().depth)?);
    }
    let file_options = options.files.iter().flat_map(IndexMap::values).map(|options| (options, false));
    let mut date_patterns = IndexMap::<_, Vec<_>>::new();
    for (options, is_for_all_files) in [(options, true)].into_iter().chain(file_options) {
        for (name, source) in options.date_patterns.iter().flatten() {
            date_patterns
                .entry(name.clone())
                .or_default()
                .push(DatePattern { source: source.clone(), is_for_all_files });
        }
    }
    Ok(Overlay {
        fields,
        array_separator: options.array_separator.clone(),
        date_patterns,
        keys: options.keys.clone().unwrap_or_default(),
        implies_types: options.schema.is_none(),
    })
}
