//! Decides which passes a call needs, and runs them.

use super::context::Context;
use super::file_set::FileSet;
use super::gates::apply_gates;
use super::inference::infer_schema;
use super::json_rules::apply_json_rules;
use super::output::list_writer_requests;
use super::pass::{Pass, PassMode};
use super::preview::read_preview;
use super::provisional_schema::ProvisionalSchema;
use super::references::{finish_keys, load_references};
use super::summary::create_report;
use crate::core::error::{Error, Result};
use crate::core::host::Host;
use crate::core::protocol::{Call, Channel, Request, Start, Verb};
use crate::core::report::quote_text;
use crate::core::suggest;
use crate::options::{ExtraColumns, Options};
use crate::schema::Schema;
use crate::validate::{KeyIndex, create_output_schema};
use std::rc::Rc;

pub async fn run(call: Call, options: &str, host: Rc<dyn Host>, channel: Channel) -> Result<Request> {
    let mut options = Options::from_json(options)?;
    let parse_context = options.create_parse_context(host);
    let mut schema =
        options.schema.as_ref().map(|json| Schema::from_json(json, parse_context.max_depth)).transpose()?;
    if let Some(schema) = &schema {
        apply_json_rules(schema, &call, &mut options)?;
    }
    if call.verb == Verb::ValidateRows {
        let input_schema = schema.ok_or_else(|| {
            Error::options("validateRows needs the option \"schema\".").with_detail("option", "schema")
        })?;
        for field in input_schema.fields.iter().filter(|field| !field.is_output()) {
            options.value_map.as_mut().and_then(|value_map| value_map.shift_remove(&field.name));
        }
        schema = Some(create_output_schema(input_schema, &parse_context)?);
        options.schema = schema.as_ref().map(Schema::to_json);
    }
    let mut context = Context { call, options, schema, parse_context, channel, has_multiple_files: false };
    let explicit_schema = match context.options.schema {
        Some(_) => Some(
            ProvisionalSchema::new(&context, &[], context.options.extra_columns != Some(ExtraColumns::Keep))
                .await?,
        ),
        None => None,
    };
    let start: Start = context.channel.request(Request::Start { limits: context.options.limits() }).await?;
    context.has_multiple_files = start.several;
    let has_references =
        explicit_schema.as_ref().is_some_and(|provisional| !provisional.rules.foreign_keys.is_empty());
    let infers = explicit_schema.is_none() && !context.keeps_text();
    context.channel.progress_mut().passes =
        1 + u32::from(has_references || infers && !needs_only_inference(&context));

    let mut source = FileSet::open(&context, explicit_schema).await?;
    for name in &context.call.converts {
        suggest::find_column_index("converters", name, &source.provisional.rules.get_names())?;
    }
    if let Some(name) = &context.options.source_column
        && source.provisional.rules.get_names().contains(&name.as_str())
    {
        return Err(Error::option(
            "sourceColumn",
            format!("names {}, which is a column already.", quote_text(name)),
        ));
    }
    match context.call.verb {
        Verb::Preview => run_preview(&context, &source).await,
        _ => run_passes(&context, &mut source).await,
    }
}

/// The report has the first file's settings, columns and questions, and no rows.
async fn run_preview(context: &Context, source: &FileSet) -> Result<Request> {
    let (file, ProvisionalSchema { rules, schema, .. }) = (&source.files[0], &source.provisional);
    context.channel.send(Request::Preview(read_preview(context, file, rules).await?)).await;
    let mut pass = Pass::new(context, rules.clone(), KeyIndex::new(rules.clone()), PassMode::Head);
    file.report_header_issues(&mut pass.collector);
    Ok(Request::Done {
        report: create_report(context, source, rules, schema.to_json(), pass)?,
        refusal: None,
    })
}

/// An inferred type fits every cell. So unless something else can reject a row or needs its values, the pass
/// that infers has found all there is to report.
fn needs_only_inference(Context { call, options, .. }: &Context) -> bool {
    let has_rules = options.fields.is_some()
        || options.keys.is_some()
        || options.value_map.is_some()
        || options.date_patterns.is_some()
        || options.answers.is_some()
        || options.edits.as_ref().is_some_and(|edits| !edits.is_empty())
        || options.files.is_some();
    matches!(call.verb, Verb::Infer | Verb::Validate) && !has_rules && !call.has_hooks()
}

async fn run_passes(context: &Context, source: &mut FileSet) -> Result<Request> {
    let (mut rules, mut schema) = (source.provisional.rules.clone(), source.provisional.schema.clone());
    let (mut warnings, mut inference_results, mut reported) = (Vec::new(), None, None);
    if source.provisional.is_untyped.contains(&true) {
        let is_inference_only = needs_only_inference(context);
        let mut collector = context.create_collector(is_inference_only);
        let result = infer_schema(context, source, &mut collector).await?;
        (schema, reported, warnings) = (result.schema, Some(result.reported), result.warnings);
        rules = context.compile(&schema).await?;
        inference_results =
            (is_inference_only && !result.has_error_cells).then_some((collector, result.missing));
    }
    let mut keys = KeyIndex::new(rules.clone());
    if context.call.verb.checks_keys() {
        warnings.extend(
            load_references(context, &rules, &mut keys).await?.into_iter().map(|warning| (0, warning)),
        );
    }
    if !rules.foreign_keys.is_empty() && context.call.verb.checks_keys() {
        let mut pass = Pass::new(context, rules.clone(), keys, PassMode::References);
        pass.run(source, &schema).await?;
        keys = pass.keys;
    }
    for request in list_writer_requests(context, &schema) {
        context.channel.send(request).await;
    }
    if inference_results.is_none() {
        let mut progress = context.channel.progress_mut();
        (progress.pass, progress.rows) = (progress.passes - 1, 0);
    }
    let mut pass = Pass::new(
        context,
        rules.clone(),
        keys,
        if inference_results.is_some() { PassMode::Head } else { PassMode::Full },
    );
    pass.run(source, &schema).await?;
    if let Some(inference_results) = inference_results {
        (pass.collector, pass.missing) = inference_results;
    }
    warnings.extend(context.schema.iter().flat_map(Schema::collect_warnings).map(|warning| (0, warning)));
    for (file, warning) in warnings {
        pass.collector.add_file_issue(source.files[file].get_id(), warning);
    }
    for (index, name, warning) in source.skipped_files.drain(..) {
        pass.collector.add_file_issue((index, name.as_deref()), warning);
    }
    apply_gates(context, source, &mut pass.collector);
    context.end_batch(&mut pass.collector).await;
    let refusal =
        pass.collector.get_refusal(pass.output.skips_rows).filter(|_| context.call.verb.has_output());
    if refusal.is_none() {
        pass.output.finish(&pass.column_batch.columns).await;
        finish_keys(context, pass.collector.counts.rejected).await;
    }
    Ok(Request::Done {
        report: create_report(context, source, &rules, reported.unwrap_or(schema).to_json(), pass)?,
        refusal,
    })
}
