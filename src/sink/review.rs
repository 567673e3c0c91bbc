//! Every record of a batch as typed, with its errors, warnings and repair: a page of the review grid.

use super::encode::{write_json, write_span, write_string};
use super::{SinkOutput, TableSink};
use crate::core::batch::Text;
use crate::core::error::Result;
use crate::core::protocol::{Cause, Page, Request};
use crate::core::report::Issue;
use crate::validate::{Record, ValidatedBatch};
use crate::values::cast::Cast;

pub struct ReviewSink;

impl TableSink for ReviewSink {
    fn write_batch(&mut self, checked: ValidatedBatch, output: &mut SinkOutput) -> Result<()> {
        output.requests.extend(create_page(checked, false).map(Request::Page));
        Ok(())
    }
}

/// The rejected records as `{ file, rows }`, which is the input of the workbook writer in `crates/writers`.
pub struct RejectedPageSink;

impl TableSink for RejectedPageSink {
    fn write_batch(&mut self, checked: ValidatedBatch, output: &mut SinkOutput) -> Result<()> {
        if let Some(page) = create_page(checked, true).filter(|page| page.records > 0) {
            let out = &mut output.bytes;
            out.push(b"{\"file\":");
            write_string(out, checked.file.unwrap_or_default().as_bytes());
            for part in [b",\"rows\":", &page.bytes[..], b"}"] {
                out.push(part);
            }
        }
        Ok(())
    }
}

/// `None` if the batch has no records.
fn create_page(checked: ValidatedBatch, omits_accepted: bool) -> Option<Page> {
    let (batch, mut out) = (checked.batch, Text::default());
    let line = checked.line(checked.records().next()?);
    let mut page = Page { file: checked.file.map(str::to_owned), line, ..Page::default() };
    let mut repairs = batch.repairs.iter().peekable();
    let mut remaining_warnings = checked.warnings;
    for record in checked.records() {
        if omits_accepted && matches!(record, Record::Row(_, [])) {
            continue;
        }
        let line = checked.line(record);
        out.push(if page.records == 0 { b"[{\"line\":" } else { b",{\"line\":" });
        page.records += 1;
        write_json(&mut out, &line);
        out.push(b",\"text\":");
        write_raw_record(&mut out, checked, record);
        let issues: Vec<_> =
            checked.diagnostics(record).map(|diagnostic| diagnostic.into_issue(None)).collect();
        if !issues.is_empty() {
            page.errors += 1;
            out.push(b",\"issues\":");
            write_issues(&mut out, &issues);
            if let Record::Row(row, _) = record {
                write_parsed_values(&mut out, checked, row);
            }
        }
        for (index, issue) in issues.iter().enumerate() {
            let has_same_cause =
                |code: &str, column: &Option<String>| code == issue.code && *column == issue.column;
            if issues[..index].iter().any(|earlier| has_same_cause(earlier.code, &earlier.column)) {
                continue;
            }
            match page.causes.iter_mut().find(|cause| has_same_cause(cause.code, &cause.column)) {
                Some(cause) => cause.count += 1,
                None => page.causes.push(Cause { code: issue.code, column: issue.column.clone(), count: 1 }),
            }
        }
        if let Record::Row(row, _) = record
            && let count @ 1.. = remaining_warnings.iter().take_while(|it| it.row as usize == row).count()
        {
            let warnings = remaining_warnings.split_off(..count).unwrap_or_default().iter();
            let warnings: Vec<_> = warnings.map(|it| checked.describe_warning(it).into_issue(None)).collect();
            page.warnings += 1;
            out.push(b",\"warnings\":");
            write_issues(&mut out, &warnings);
        }
        if let Some(repair) = std::iter::from_fn(|| repairs.next_if(|repair| repair.line <= line)).last() {
            page.repaired += 1;
            out.push(b",\"repair\":{\"code\":");
            write_json(&mut out, repair.code.id);
            out.push(b",\"after\":");
            write_string(&mut out, batch.text.get(repair.after));
            out.push(b"}");
        }
        out.push(b"}");
    }
    out.push(b"]");
    page.bytes = out.bytes().to_vec();
    Some(page)
}

/// The canonical value of each number, date, time and boolean that was parsed from its cell's own text, and else `null`.
fn write_parsed_values(out: &mut Text, checked: ValidatedBatch, row: usize) {
    for (column, (rules, cells)) in checked.rules.fields.iter().zip(checked.columns).enumerate() {
        out.push(if column == 0 { b",\"values\":[" } else { b"," });
        let is_parsed = matches!(rules.cast(), Cast::Number(_) | Cast::Temporal(_) | Cast::Boolean(_))
            && !rules.has_converter
            && !matches!(cells.kind_overrides.get(row), Some(Some(_)))
            && !cells.spans[row].is_missing();
        if is_parsed {
            write_string(out, checked.batch.text.get(cells.spans[row]));
        } else if let Some(number) = checked.get_typed_number(row, column) {
            // As text it would be read with the field's decimal mark.
            write_string(out, number);
        } else {
            out.push(b"null");
        }
    }
    out.push(b"]");
}

/// Writing to a `Vec` shares the serializer's code with the report.
fn write_issues(out: &mut Text, issues: &[Issue]) {
    out.push(&serde_json::to_vec(issues).expect("an issue has only string keys"));
}

/// The record's text, then its cells.
fn write_raw_record(out: &mut Text, checked: ValidatedBatch, record: Record) {
    let batch = checked.batch;
    let row = match record {
        Record::Row(row, _) => row,
        Record::Malformed(record) => {
            write_string(out, batch.text.get(record.raw));
            out.push(b",\"cells\":null");
            return;
        }
    };
    write_span(out, &batch.text, batch.rows[row].raw);
    for (column, index) in checked.indexes.iter().enumerate() {
        out.push(if column == 0 { b",\"cells\":[" } else { b"," });
        match index.map(|index| batch.inner_span(batch.rows[row], index)) {
            Some((cell, false)) => write_span(out, &batch.text, cell),
            _ => {
                let computed = checked.get_computed_cell(row, column);
                write_string(out, &computed.unwrap_or_else(|| checked.get_raw_cell(row, column)));
            }
        }
    }
    out.push(b"]");
}
