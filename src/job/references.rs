//! Foreign keys to other tables. The caller reads each table in a job of its own, with `Verb::Keys`.
//!
//! That job's output is a list of little-endian 128-bit integers: the hash of each key, then the count of rejected rows.

use super::context::Context;
use crate::core::error::{Error, Result};
use crate::core::protocol::{Destination, Request, Verb};
use crate::core::report::codes::values as codes;
use crate::core::report::{Diagnostic, quote_text};
use crate::core::suggest;
use crate::schema::{Field, Schema};
use crate::validate::{KeyIndex, Rules, create_canonical_field};

/// Adds the keys of the other tables to `keys`, and returns warnings about those tables.
pub async fn load_references(
    context: &Context,
    rules: &Rules,
    keys: &mut KeyIndex,
) -> Result<Vec<Diagnostic>> {
    let mut warnings = Vec::new();
    for (index, key) in rules.external_keys.iter().enumerate() {
        // The other table has the same types, so that values compare, but formats of its own.
        let mut schema = Schema::default();
        for (&column, name) in key.columns.iter().zip(&key.names) {
            let field = &rules.fields[column].field;
            let (name, time_zone) = (name.clone(), field.time_zone.clone());
            schema.fields.push(Field {
                name,
                time_zone,
                decimal_char: None,
                ..create_canonical_field(field)
            });
        }
        let options =
            format!(r#"{{"schema":{},"extraColumns":"ignore","onInvalid":"skip"}}"#, schema.to_json());
        let reply =
            context.channel.exchange(Request::Reference { resource: key.resource.clone(), options }).await;
        let resource = quote_text(&key.resource);
        let Some((rejected_count, hashes)) = reply.as_chunks().0.split_last() else {
            let message = format!(
                "A foreign key refers to the table {resource}. Give that table in the option \"references\"."
            );
            return Err(Error::schema(message).with_detail("option", "references"));
        };
        keys.add_external(index, hashes)?;
        if let count @ 1.. = u128::from_le_bytes(*rejected_count) as u64 {
            let columns = suggest::format_list(key.names.iter().map(String::as_str));
            let warning = Diagnostic::new(&codes::REFERENCE_ROWS_REJECTED).detail("resource", resource);
            warnings.push(warning.detail("columns", columns).detail("count", count));
        }
    }
    Ok(warnings)
}

/// Ends the output of `Verb::Keys`.
pub async fn finish_keys(context: &Context, rejected_count: u64) {
    if context.call.verb == Verb::Keys {
        let bytes = u128::from(rejected_count).to_le_bytes().to_vec();
        context.channel.send(Request::Write { to: Destination::Output, bytes }).await;
    }
}
