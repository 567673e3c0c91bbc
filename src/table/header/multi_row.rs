//! Headers of several rows. Another row is header only if the expected names, or blank or repeated names, prove it.

use super::presence::HeaderEvidence;
use super::{ExpectedColumns, HeaderContext, Layout, create_choice};
use crate::core::error::{Error, Result};
use crate::core::report::codes::header as codes;
use crate::core::report::{Diagnostic, Questions};
use crate::source::record::{RawRecord, get_column_type};
use crate::values::cell_type::CellType;
use indexmap::{IndexMap, IndexSet};
use std::ops::Range;

const MAX_ROWS: usize = 4;

/// The indexes in `rows` of the header that the row at `start` belongs to.
pub fn find_header_rows(
    rows: &[RawRecord],
    start: usize,
    context: &HeaderContext,
    questions: &mut Questions,
    layout: &mut Layout,
) -> Result<Vec<usize>> {
    let (expected, mut header) = (context.expected, start..start + 1);
    let find_line = |&line: &u64| {
        rows.iter().position(|it| it.start.line == line).ok_or_else(|| Error::no_header_line(line))
    };
    match context.options.get_header_lines() {
        [] if context.options.is_strict() => return Ok(vec![0]),
        [] => {}
        lines => return lines.iter().map(find_line).collect(),
    }
    while header.len() < MAX_ROWS
        && header.start > 0
        && groups_columns(&rows[header.start - 1], &rows[header.start])
    {
        header.start -= 1;
    }
    let is_attached =
        |row: &RawRecord| !row.follows_blank && !row.is_separator() && row.is_aligned_with(&rows[start]);
    let has_no_key = |row: &RawRecord| row.cell(0).is_empty() && !row.types().contains(&CellType::Temporal);
    let candidates = rows[header.end..].iter().take(MAX_ROWS - header.len());
    let body_start = header.end
        + candidates.take_while(|it| is_attached(it) && (it.has_only_text() || has_no_key(it))).count();
    let continues = |header: &Range<usize>, index: usize| match index < body_start {
        true if index == header.end
            && names_merged_columns(&rows[header.end - 1], &rows[index], &rows[index + 1..]) =>
        {
            Some(true)
        }
        true => is_more_header(&rows[header.clone()], &rows[index], &rows[body_start..], expected),
        false => Some(false),
    };
    while continues(&header, header.end) == Some(true) {
        header.end += 1;
    }
    // Adjacent lines of text are the header if together they give more of the expected names.
    let count_matches = |it: &Range<usize>| {
        expected.count_matches(join_rows(get_naming_rows(&Vec::from_iter(&rows[it.clone()]), expected)))
    };
    let ranges = (start.saturating_sub(2)..=start)
        .flat_map(|first| (start + 1..=rows.len().min(first + 3)).map(move |end| first..end));
    for range in ranges.filter(|it| {
        expected.column_count > 0
            && rows[it.start + 1..it.end].iter().all(|row| !row.follows_blank && row.has_only_text())
    }) {
        header = if count_matches(&range) > count_matches(&header) { range } else { header };
    }
    let last_suspect = (header.end..body_start).rfind(|&index| continues(&header, index).is_none());
    let end = last_suspect.map_or(header.end, |index| index + 1);
    if let (suspects @ [first, ..], body) = (&rows[header.end..end], &rows[end..]) {
        let choices = [
            ("skip", "Leave it out", body),
            ("names", "It names the columns", body),
            ("data", "It is a row of data", suspects),
        ];
        let subject = Diagnostic::new(&codes::HEADER_GOES_ON).line(first.start.line).value(&first.text);
        match questions
            .ask(subject, choices.map(|(id, label, rows)| create_choice(id, label, rows)).into())?
        {
            Some(1) => header.end = end,
            Some(2) => {}
            answer => {
                layout.extra_header_lines =
                    (suspects.iter().map(|it| it.start.line).collect(), answer.is_some())
            }
        }
    }
    Ok(header.collect())
}

/// Whether `next` has a cell under each merged cell of a workbook's row `upper`, and no other.
fn fills_only_merged_columns(upper: &RawRecord, next: &RawRecord) -> bool {
    let is_merged = |at: usize| upper.find_merge_start(at) < at || upper.find_merge_start(at + 1) <= at;
    (0..next.width()).all(|at| is_merged(at) != next.cell(at).is_empty())
}

/// Whether `next` names the columns under the merged cells of `upper`, and lacks a cell that each row of `body` has.
fn names_merged_columns(upper: &RawRecord, next: &RawRecord, body: &[RawRecord]) -> bool {
    if !next.has_only_text() || !fills_only_merged_columns(upper, next) {
        return false;
    }
    let rows = next.get_aligned_rows(body);
    let is_gap = |at: usize| next.cell(at).is_empty() && rows.iter().all(|row| !row.cell(at).is_empty());
    (0..upper.extent).any(is_gap) && HeaderEvidence::collect(next, body).value_count == 0
}

/// Whether `next` is another row of the header. `None` if it may also be a row.
fn is_more_header(
    header: &[RawRecord],
    next: &RawRecord,
    body: &[RawRecord],
    expected: &ExpectedColumns,
) -> Option<bool> {
    let (upper, rows) = (&header[header.len() - 1], next.get_aligned_rows(body));
    if next.has_same_cells(upper) && next.width() > 1
        || expected.count_matches(next.cells()) >= next.filled_count.max(2)
    {
        return Some(true);
    }
    let is_gap = |at: usize| next.cell(at).is_empty() && rows.iter().all(|row| !row.cell(at).is_empty());
    let completes_names = count_unclear_names(header.iter().chain([next])) < count_unclear_names(header);
    let is_adjacent = next.start.line == upper.next.line;
    // Without a gap to prove it, text under merged cells may be names or values.
    let may_name_merged = completes_names && is_adjacent && fills_only_merged_columns(upper, next);
    if rows.is_empty() || !next.has_only_text() || HeaderEvidence::collect(next, body).value_count > 0 {
        // A survey's second row lists the answers, such as `18-29`, under questions that span several columns.
        let may_be_header = match rows.is_empty() {
            true => may_name_merged && next.has_only_text(),
            false => completes_names && is_gap(0),
        };
        return (!may_be_header).then_some(false);
    }
    let typed = Vec::from_iter((0..next.types().len()).filter(|&it| get_column_type(&rows, it).is_value()));
    let named = Vec::from_iter(typed.iter().copied().filter(|&it| next.cell_type(it) != CellType::Empty));
    let is_unclear = |&at: &usize| {
        upper.cell(at).is_empty() || upper.cells().filter(|&it| it == upper.cell(at)).count() > 1
    };
    if completes_names && named.len() + usize::from(is_gap(0)) >= typed.len() && named.iter().any(is_unclear)
    {
        return Some(true);
    }
    // One or two words among numbers, beside other text, are bad values.
    let word_count = IndexSet::<&[u8]>::from_iter(named.iter().map(|&column| next.cell(column))).len();
    let may_be_header = word_count > 2 && named.len() == typed.len()
        || word_count > 1 && (next.filled_count == named.len() || completes_names)
        || word_count > 0 && is_gap(0)
        || may_name_merged
        || named
            .iter()
            .any(|&it| matches!(next.cell(it), [b'(', .., b')'] | [b'[', .., b']'] | [b'{', .., b'}']))
        || completes_names && typed.iter().chain([&0]).any(|&column| is_gap(column));
    (!may_be_header).then_some(false)
}

/// The first rows of `header` that give the most expected names, or all of them.
pub fn get_naming_rows<'a>(header: &'a [&'a RawRecord], expected: &ExpectedColumns) -> &'a [&'a RawRecord] {
    &header[..(1..=header.len())
        .max_by_key(|&count| expected.count_matches(join_rows(&header[..count])))
        .unwrap_or(1)]
}

/// Whether `upper` tells blank or repeated names of `lower` apart, as merged cells do: `,May,,June,`.
pub fn groups_columns(upper: &RawRecord, lower: &RawRecord) -> bool {
    let is_title =
        upper.extent == 1 || upper.continuation_count > 0 || upper.has_label() || upper.is_separator();
    let is_attached = !lower.follows_blank && upper.width() <= lower.width() && lower.has_only_text();
    !is_title && is_attached && count_unclear_names([upper, lower]) < count_unclear_names([lower])
}

/// How many names are blank or repeat an earlier one.
fn count_unclear_names<'a>(rows: impl IntoIterator<Item = &'a RawRecord>) -> usize {
    let names = join_rows(&Vec::from_iter(rows));
    names.len() - IndexSet::<&Vec<u8>>::from_iter(names.iter().filter(|name| !name.is_empty())).len()
}

/// Each column's cells, joined with a space. A merged cell is carried over to the columns that it covers. CSV has it
/// in its first column only, so there it is carried over if the next names would otherwise repeat.
pub fn join_rows(rows: &[&RawRecord]) -> Vec<Vec<u8>> {
    let (last, uppers) = (rows[rows.len() - 1], &rows[..rows.len() - 1]);
    if uppers.is_empty() {
        let get_name = |column| last.split.cells[last.find_merge_start(column)].inner(&last.text).to_vec();
        return (0..last.width()).map(get_name).collect();
    }
    let (mut name_counts, mut carried) = (IndexMap::<&[u8], usize>::new(), vec![&b""[..]; uppers.len()]);
    last.cells().for_each(|name| *name_counts.entry(name).or_default() += 1);
    let join_column = |column| {
        let own = last.cell(column);
        for (upper, carried) in uppers.iter().zip(&mut carried) {
            let cell = upper.cell(upper.find_merge_start(column));
            if !cell.is_empty() || own.is_empty() || name_counts[own] == 1 {
                *carried = cell;
            }
        }
        Vec::from_iter(carried.iter().copied().chain([own]).filter(|it| !matches!(it, [] | [b'-'])))
            .join(&b' ')
    };
    (0..rows.iter().map(|row| row.width()).max().unwrap_or(0)).map(join_column).collect()
}
