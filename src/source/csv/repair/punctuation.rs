//! Splits a record by its punctuation: a delimiter before a space is prose, and a quote in the middle of a cell is
//! text. This takes one pass and repairs most malformed records.

use super::candidate::{CellEncoding, CellRange, RepairKind};
use super::profile::TableProfile;
use crate::source::cells::{Cell, CellSplit, Quoting};
use crate::source::csv::scan::Dialect;
use crate::source::csv::scan::dump::QUOTE_NULL;
use crate::source::stats::char_classes;
use crate::values::cell_type::CellType;
use memchr::memchr_iter;

/// Fills `ranges` with the cells, however many. `false` if `record` needs the full search.
pub fn split_record(
    text: &[u8],
    record: &CellSplit,
    dialect: &Dialect,
    profile: &TableProfile,
    ranges: &mut Vec<CellRange>,
) -> bool {
    ranges.clear();
    for &cell in &record.cells {
        let raw = &text[cell.start..cell.end];
        let is_plain = cell.is_quoted || record.quoting == Quoting::Valid;
        let Some(range) =
            (if is_plain { Some(cell.into()) } else { parse_misquoted_cell(text, cell, dialect) })
        else {
            return false;
        };
        match ranges.last_mut() {
            Some(last) if profile.continues_prose(raw) => {
                let is_sentence = last.encoding == CellEncoding::Unquoted
                    && last.start < last.end
                    && text[last.end - 1] != b'\\';
                // A number after a space may as well be the next column's.
                if !is_sentence || raw.iter().all(|byte| b" 0123456789.-".contains(byte)) {
                    return false;
                }
                (last.end, last.repair) = (range.end, RepairKind::JoinedCells);
            }
            _ => ranges.push(range),
        }
    }
    record.quoting <= Quoting::Stray
        || ranges.iter_mut().all(|range| strip_outer_quotes(text, range, dialect))
}

/// The range of an unquoted or misquoted `cell`. `None` if a quote in it may be escaped, or open a cell after spaces.
fn parse_misquoted_cell(text: &[u8], cell: Cell, dialect: &Dialect) -> Option<CellRange> {
    let raw = &text[cell.start..cell.end];
    let mut quotes = memchr_iter(dialect.quote?, raw);
    let Some(first) = quotes.next() else { return Some(cell.into()) };
    match &raw[..first] {
        b"=" => (quotes.next() == Some(raw.len() - 1))
            .then(|| Cell { start: cell.start + 1, end: cell.end, is_quoted: true }.into()),
        before @ [_, ..] if before.trim_ascii().is_empty() => None,
        _ if raw.contains(&b'\\') => None,
        _ => Some(CellRange { repair: RepairKind::KeptQuote, ..cell.into() }),
    }
}

/// Removes the outer quotes from a `range` whose inner quotes are not doubled. `false` if the quote is not closed.
fn strip_outer_quotes(text: &[u8], range: &mut CellRange, dialect: &Dialect) -> bool {
    if range.encoding != CellEncoding::Unquoted
        || range.start == range.end
        || !dialect.is_quote_at(text, range.start)
    {
        return true;
    }
    let is_closed = range.end - range.start > 2 && dialect.is_quote_at(text, range.end - 1);
    *range = CellRange {
        start: range.start + 1,
        end: range.end - 1,
        encoding: CellEncoding::Quoted,
        repair: RepairKind::DoubledQuotes,
    };
    is_closed && !range.has_two_quotations(text, dialect)
}

/// Whether each repaired range is plausible in its column.
pub fn fits_columns(text: &[u8], ranges: &[CellRange], dialect: &Dialect, profile: &TableProfile) -> bool {
    ranges.iter().zip(&profile.columns).filter(|(range, _)| range.repair != RepairKind::None).all(
        |(range, column)| {
            let cell = &text[range.start..range.end];
            let may_lack_opening = range.encoding == CellEncoding::Unquoted
                && dialect.is_quote_at(text, range.end - 1)
                && column.is_quoted(true);
            !may_lack_opening && (!column.is_selective() || column.accepts(cell))
        },
    )
}

/// Whether `ranges` are a row with extra empty cells only at its end, after a number or a date that fits its column
/// and is not the rest of an amount.
pub fn has_extra_trailing_cells(text: &[u8], ranges: &[CellRange], profile: &TableProfile) -> bool {
    let get_cell = |range: &CellRange| &text[range.start..range.end];
    let filled_count = ranges.iter().take_while(|range| range.start < range.end).count();
    let (filled, empty) = ranges.split_at(filled_count);
    let ([.., before, last], Some(column)) = (filled, profile.columns.get(filled_count.wrapping_sub(1)))
    else {
        return false;
    };
    ranges.len() > profile.columns.len()
        && empty.iter().all(|range| range.start == range.end)
        && (column.is_unknown() || column.cell_type() != CellType::Text)
        && CellType::parse(get_cell(last)).is_value()
        && CellType::parse(get_cell(before)) != CellType::Number
        && filled
            .iter()
            .zip(&profile.columns)
            .all(|(range, column)| column.is_unknown() || column.accepts(get_cell(range)))
}

/// Whether the record has MySQL's `QUOTE_NULL`, and no other misplaced quote.
pub fn has_only_quote_nulls(text: &[u8], record: &CellSplit) -> bool {
    let mut unquoted = record.cells.iter().filter(|it| !it.is_quoted).map(|it| it.inner(text));
    unquoted.clone().any(|it| it == QUOTE_NULL) && unquoted.all(|it| it == QUOTE_NULL || !it.contains(&b'"'))
}

/// Joins the ranges that make up an amount such as `1,250.00`.
pub fn join_amounts(text: &[u8], ranges: &mut Vec<CellRange>) {
    // From the right, since only its last digit group distinguishes an amount from two integers.
    ranges.reverse();
    ranges.dedup_by(|before, amount| {
        let is_unquoted =
            before.encoding == CellEncoding::Unquoted && amount.encoding == CellEncoding::Unquoted;
        let is_amount = amount.repair == RepairKind::JoinedNumber
            || char_classes::is_last_group(&text[amount.start..amount.end]);
        let joins = is_unquoted
            && is_amount
            && amount.end - before.start < 32
            && char_classes::is_grouped(&text[before.start..amount.end]);
        if joins {
            (amount.start, amount.repair) = (before.start, RepairKind::JoinedNumber);
        }
        joins
    });
    ranges.reverse();
}
