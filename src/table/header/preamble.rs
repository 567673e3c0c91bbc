//! Finds the table's first line, below any titles, comments and details of the export.
//!
//! The table starts on the first line, unless a later one has the expected names or wins as a `start_candidate`.

use super::presence::HeaderEvidence;
use super::start_candidate::{MAX_DETAIL_LINES, StartCandidate};
use super::{ExpectedColumns, HeaderContext};
use crate::core::error::Result;
use crate::core::report::codes::header as codes;
use crate::core::report::{Choice, Diagnostic, Questions};
use crate::source::record::RawRecord;

/// The index in `rows` of the table's first line, and the issue that stands for an open question about it.
pub fn find_start(
    rows: &[RawRecord],
    context: &HeaderContext,
    questions: &mut Questions,
) -> Result<(usize, Option<Diagnostic>)> {
    let is_fixed = context.options.is_strict() || !context.options.get_header_lines().is_empty();
    if let Some(index) = if is_fixed { Some(0) } else { find_expected_names(rows, context.expected) } {
        return Ok((index, None));
    }
    let (mut start, mut alternative) = (0, None::<usize>);
    for (index, row) in rows.iter().enumerate().skip(1) {
        match StartCandidate::find(&rows[start..index], row, &rows[index + 1..])
            .map_or(Some(false), |it| it.decide())
        {
            Some(true) => (start, alternative) = (index, None),
            None if alternative.is_none_or(|it| rows[it].filled_count < row.filled_count) => {
                alternative = Some(index)
            }
            _ => {}
        }
    }
    // A first line that could be this table's header is never skipped unasked.
    let first = &rows[0];
    if start > 0
        && first.has_only_text()
        && !first.is_separator()
        && first.value_count() == rows[start].width()
        && first.width() == rows[start].width()
    {
        (start, alternative) = (0, Some(start));
    }
    let Some(alternative) = alternative else { return Ok((start, None)) };
    let [first, other] = [&rows[start], &rows[alternative]];
    let choices = [first, other].map(|it| {
        Choice::new(it.start.line.to_string(), format!("Line {}", it.start.line), it.format_preview())
    });
    let subject =
        Diagnostic::new(&codes::WHICH_START).line(first.start.line).detail("other", other.start.line);
    let (choice, unanswered) = questions.require(subject, choices.into())?;
    Ok(([start, alternative][choice], unanswered))
}

/// The first row that has most of the expected names, unless it was sorted in among the table's rows.
fn find_expected_names(rows: &[RawRecord], expected: &ExpectedColumns) -> Option<usize> {
    let index = rows.iter().position(|row| {
        let count = expected.count_matches(row.cells());
        count >= expected.column_count.clamp(1, 2) && count * 2 > row.filled_count.min(expected.column_count)
    })?;
    let (above, row, below) = (&rows[..index], &rows[index], &rows[index + 1..]);
    let is_like_row =
        |it: &&RawRecord| it.width() == row.width() && it.filled_count >= row.filled_count && !it.has_label();
    let is_among_rows = match above.iter().rev().take_while(is_like_row).count() {
        1 => HeaderEvidence::collect(&above[index - 1], below).is_like_rows(),
        count => count > 1,
    };
    (row.follows_blank && index <= MAX_DETAIL_LINES || !is_among_rows).then_some(index)
}
