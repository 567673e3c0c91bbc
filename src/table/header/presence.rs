//! Decides whether the table's first line is the header. It is, unless it looks like the rows below it.

use super::{HeaderContext, create_choice};
use crate::core::error::Result;
use crate::core::report::codes::header as codes;
use crate::core::report::{Diagnostic, Questions};
use crate::core::suggest;
use crate::options::{Columns, Header};
use crate::source::record::{RawRecord, get_column_type};
use crate::table::names::get_positional_name;
use crate::values::cell_type::{CellType, is_placeholder};

/// How the cells of a line compare with the columns below it. Text above text counts for nothing.
#[derive(Debug, Clone, Copy, Default)]
pub struct HeaderEvidence {
    /// Cells that lack their column's type, cells that have it, and cells that may be either.
    pub name_count: usize,
    pub value_count: usize,
    pub ambiguous_count: usize,
}

impl HeaderEvidence {
    pub fn collect(row: &RawRecord, below: &[RawRecord]) -> Self {
        let (rows, columns) = (row.get_aligned_rows(below), 0..row.types().len());
        let count_rows =
            |is_counted: &dyn Fn(&RawRecord) -> bool| rows.iter().filter(|it| is_counted(it)).count();
        let year_count = columns.clone().filter(|&column| is_year(row, column)).count();
        let is_series = is_series(row, &rows, year_count);
        let are_sorted_years = year_count > 2 && !rows.is_empty() && is_sorted(&get_steps(row, row));
        let (mut evidence, mut other_type_count, mut placeholder_count) = (Self::default(), 0, 0);
        for column in columns {
            let (own, below) = (row.cell_type(column), get_column_type(&rows, column));
            let is_lone_year = is_year(row, column) && count_rows(&|it| is_year(it, column)) * 2 < rows.len();
            let is_integer =
                |it: &RawRecord| parse_number(it, column).is_some() && !it.cell(column).contains(&b'.');
            let get_notation = |it: &RawRecord| (is_integer(it), it.cell(column).ends_with(b"%"));
            let has_own_notation = rows.len() > 1
                && row.cell(column) != b"0"
                && count_rows(&|it| get_notation(it) == get_notation(row)) == 0;
            *match (own, below) {
                _ if row.cell(column).is_empty() => continue,
                _ if below.is_value() && is_placeholder(row.cell(column)) => &mut placeholder_count,
                (CellType::Empty, _) => continue,
                (_, CellType::Text | CellType::Empty) if !own.is_value() => continue,
                (CellType::Number, _) if are_sorted_years => &mut evidence.name_count,
                (CellType::Address, _) | (_, CellType::Empty) => &mut evidence.value_count,
                _ if is_lone_year && (year_count > 1 || count_rows(&is_integer) * 2 < rows.len()) => {
                    &mut evidence.name_count
                }
                (CellType::Number, _) if is_lone_year || is_series || has_own_notation => {
                    &mut evidence.ambiguous_count
                }
                _ if own == below => &mut evidence.value_count,
                _ if !own.is_value() => &mut evidence.name_count,
                (_, CellType::Text | CellType::Code) => &mut evidence.ambiguous_count,
                _ => &mut other_type_count,
            } += 1;
        }
        // One date above numbers may be a bad value. Several are the names of a cross table.
        evidence.name_count += if other_type_count > 1 { other_type_count } else { 0 };
        evidence.ambiguous_count += usize::from(other_type_count == 1);
        evidence.ambiguous_count += if evidence.value_count == 0 { placeholder_count } else { 0 };
        evidence
    }

    pub fn is_header(self) -> bool {
        self.name_count > self.value_count
    }

    pub fn is_like_rows(self) -> bool {
        self.name_count == 0 && self.value_count > self.ambiguous_count
    }
}

/// Sizes, levels and years head their columns in order or in equal steps, which few rows do.
fn is_series(line: &RawRecord, rows: &[&RawRecord], year_count: usize) -> bool {
    let steps = get_steps(line, line);
    let count_rows =
        |test: &dyn Fn(&[f64]) -> bool| rows.iter().filter(|it| test(&get_steps(it, line))).count();
    let has_equal_steps = match steps[..] {
        [1.0] => year_count == 2,
        [first, _, ..] => first != 0.0 && steps.iter().all(|&step| step == first),
        _ => false,
    };
    steps.len() > 1 && is_sorted(&steps) && count_rows(&is_sorted) * 3 < rows.len()
        || has_equal_steps && rows.len() > 1 && count_rows(&|it| it == steps) * 2 < rows.len()
}

/// The differences between the numbers of `row`, in the columns where `line` has numbers.
fn get_steps(row: &RawRecord, line: &RawRecord) -> Vec<f64> {
    let columns = (0..line.types().len()).filter(|&column| parse_number(line, column).is_some());
    let numbers = Vec::from_iter(columns.filter_map(|column| parse_number(row, column)));
    numbers.array_windows().map(|[left, right]| right - left).collect()
}

fn is_sorted(steps: &[f64]) -> bool {
    steps.iter().all(|&step| step > 0.0) || steps.iter().all(|&step| step < 0.0)
}

fn parse_number(row: &RawRecord, column: usize) -> Option<f64> {
    str::from_utf8(row.cell(column)).ok().filter(|_| row.cell_type(column) == CellType::Number)?.parse().ok()
}

fn is_year(row: &RawRecord, column: usize) -> bool {
    matches!(
        row.cell(column),
        [b'1', b'9', b'0'..=b'9', b'0'..=b'9'] | [b'2', b'0', b'0'..=b'9', b'0'..=b'9']
    )
}

/// Also returns the issue that stands for an open question. The line is then read as a row, so that nothing is lost.
pub fn has_header(
    table: &[RawRecord],
    context: &HeaderContext,
    questions: &mut Questions,
) -> Result<(bool, Option<Diagnostic>)> {
    let (first, below) = (&table[0], &table[1..]);
    if let Some(is_header) = decide(first, below, context) {
        return Ok((is_header, None));
    }
    let choices = [
        create_choice("data", "It is a row of data", table),
        create_choice("names", "It names the columns", below),
    ];
    let subject = Diagnostic::new(&codes::HAS_HEADER).line(first.start.line).value(&first.text);
    let (choice, mut unanswered) = questions.require(subject, choices.into())?;
    // This issue cannot be skipped, as matching fields by position could deliver values under wrong names.
    if unanswered.is_some() && !context.validators.is_empty() {
        let names = suggest::format_list(context.validators.iter().map(|it| it.field().name.as_str()));
        unanswered =
            Some(Diagnostic::new(&codes::UNCLEAR_HEADER).line(first.start.line).detail("columns", names));
    }
    Ok((choice == 1, unanswered))
}

/// `None` if that takes a question.
fn decide(first: &RawRecord, below: &[RawRecord], context: &HeaderContext) -> Option<bool> {
    let HeaderContext { options, validators, expected, .. } = *context;
    let has_list = matches!(options.columns, Some(Columns::Names(_)));
    let (evidence, match_count) =
        (HeaderEvidence::collect(first, below), expected.count_matches(first.cells()));
    let is_positional =
        validators.iter().enumerate().all(|(index, it)| it.field().name == get_positional_name(index));
    match options.header {
        Some(Header::Present(is_present)) => Some(is_present),
        Some(_) => Some(true),
        None if options.is_strict() => Some(!has_list),
        None if match_count * 2 > first.filled_count
            || match_count > evidence.value_count.max(has_list.into()) =>
        {
            Some(true)
        }
        None if has_list => (evidence.name_count + match_count == 0
            || evidence.value_count > evidence.name_count)
            .then_some(false),
        None if options.columns.is_some() || validators.is_empty() => decide_by_rows(first, below, evidence),
        None if is_positional => Some(evidence.is_header()),
        None => decide_by_schema(first, evidence, context),
    }
}

fn decide_by_rows(first: &RawRecord, below: &[RawRecord], evidence: HeaderEvidence) -> Option<bool> {
    let rows = first.get_aligned_rows(below);
    let has_empty_corner = first.has_empty_corner() && rows.iter().all(|row| !row.cell(0).is_empty());
    // `,0,1` is how pandas heads columns that have no names.
    let is_numbered = first.cells().skip(1).enumerate().all(|(index, it)| it == index.to_string().as_bytes());
    if evidence.is_header() || has_empty_corner && is_numbered {
        return Some(true);
    }
    if evidence.value_count + evidence.ambiguous_count > 0 {
        return (evidence.is_like_rows() && !has_empty_corner).then_some(false);
    }
    // In a table of text, a name neither recurs in its column nor shares the digit pattern of all its values.
    let get_pattern = |cell: &[u8]| {
        let runs = cell.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
        Vec::from_iter(runs.map(|run| run[0].is_ascii_digit()))
    };
    let is_like_column = |(column, cell): (usize, &[u8])| {
        let (pattern, mut cells) = (get_pattern(cell), rows.iter().map(|row| row.cell(column)));
        !cell.is_empty() && cells.clone().any(|it| it == cell)
            || pattern.contains(&true) && rows.len() > 1 && cells.all(|it| get_pattern(it) == pattern)
    };
    (!first.cells().take(first.types().len()).enumerate().any(is_like_column)).then_some(true)
}

/// Without any of the schema's names, columns are matched by position only if the first line passes its types.
fn decide_by_schema(first: &RawRecord, evidence: HeaderEvidence, context: &HeaderContext) -> Option<bool> {
    let checked =
        first.cells().zip(context.validators).filter(|(cell, it)| it.is_selective() && !cell.is_empty());
    let (passed, failed): (Vec<_>, Vec<_>) = checked.partition(|(cell, validator)| validator.fits(cell));
    if !passed.is_empty() && passed.len() >= failed.len() && !evidence.is_header() {
        return (first.extent..=first.width()).contains(&context.validators.len()).then_some(false);
    }
    let is_text = first.has_only_text() && evidence.value_count == 0;
    let has_similar_names = || context.expected.count_similar(first) * 2 >= first.filled_count.min(4);
    (passed.is_empty() && evidence.is_header()
        || is_text && (failed.len() > passed.len() || has_similar_names()))
    .then_some(true)
}
