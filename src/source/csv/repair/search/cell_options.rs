//! Enumerates the possible cells that start at a given token, with their costs.

use super::tokens::Token;
use crate::source::csv::repair::TableProfile;
use crate::source::csv::repair::candidate::{CellEncoding, CellRange, RepairKind};
use crate::source::csv::scan::Dialect;
use crate::source::csv::scan::split::find_closing_quote;
use crate::source::stats::ColumnStats;
use crate::source::stats::char_classes::{self, BRACKET, BREAK, CharClassSet, DOT, LETTER, SPACE};
use crate::source::stats::cost::{AMBIGUITY_MARGIN, Cost};
use crate::values::cell_type::CellType;

/// An error that does not move the cell's boundaries: spaces outside its quotes, a backslash, a literal quote.
const MINOR_ERROR: Cost = Cost::new(1);
/// A quote that was not doubled, or not closed.
const BAD_QUOTE: Cost = Cost::new(2);
/// In prose, a comma and a space are followed by a number less often than by words.
const NUMBER_IN_PROSE: Cost = Cost::new(3);
/// A cell that starts after a delimiter and a space: in a selective column, and in any other column.
const INDENTED_VALUE: Cost = Cost::new(3);
const INDENTED_TEXT: Cost = Cost::implausible(6);
/// Any other evidence that rules a candidate out.
const UNLIKELY: Cost = Cost::implausible(AMBIGUITY_MARGIN);
/// The maximum number of delimiters inside a number or a date.
const MAX_VALUE_DELIMITERS: usize = 8;

/// Which errors a search allows in a record.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SearchMode {
    Any,
    /// The record spans several lines. To limit further repairs, only delimiters in prose may be part of a cell.
    LineBreaks,
    /// Only the quoting is wrong, so cells that need no repair are not checked against their columns.
    Quotes,
}

#[derive(Debug, Clone, Copy)]
pub struct CellOption {
    pub range: CellRange,
    /// The token at which the next cell starts.
    pub next: usize,
    pub cost: Cost,
}

pub struct CellEnumerator<'a> {
    pub text: &'a [u8],
    pub tokens: &'a [Token],
    pub dialect: &'a Dialect,
    pub profile: &'a TableProfile,
    pub mode: SearchMode,
}

/// The tokens `from..=to`, and their combined character classes and counts.
#[derive(Clone, Copy, Default)]
struct TokenRun {
    from: usize,
    to: usize,
    classes: CharClassSet,
    quote_count: usize,
    escaped_quotes: usize,
    /// Inner delimiters that are not prose, and those that follow a backslash.
    unspaced_delimiters: usize,
    escaped_delimiters: usize,
}

impl CellEnumerator<'_> {
    /// Adds to `options` the cells that start at token `from` and end by token `limit`. Returns the work, in bytes.
    pub fn add_options(
        &self,
        from: usize,
        limit: usize,
        column: &ColumnStats,
        options: &mut Vec<CellOption>,
    ) -> usize {
        let head = self.tokens[from];
        let closed = self.find_quoted_cell(from);
        let mut run = TokenRun { from, ..TokenRun::default() };
        let mut work = closed.map_or(0, |(to, _)| self.tokens[to].end - head.start);
        for (to, token) in self.tokens[..=limit].iter().enumerate().skip(from) {
            let is_inside = closed.is_some_and(|(last, _)| to <= last);
            if to > from && !is_inside && !self.extend_run(&mut run, to, closed.is_some(), column) {
                break;
            }
            run.to = to;
            run.classes |= token.classes | if token.is_prose && to > from { SPACE } else { 0 };
            run.quote_count += token.quote_count;
            run.escaped_quotes += token.escaped_quotes;
            work += 16;
            let mut emit = |range: CellRange, cost: Cost| {
                work += if column.is_selective() { 32 + range.end - range.start } else { 0 };
                if let Some(fit_cost) = self.get_fit_cost(run, range, column) {
                    options.push(CellOption { range, next: to + 1, cost: cost + fit_cost });
                }
            };
            match closed {
                Some((last, range)) if to == last => {
                    emit(range, MINOR_ERROR.only_if(range.repair != RepairKind::None))
                }
                Some(_) if is_inside => {}
                _ if head.starts_with_quote => {
                    self.emit_misquoted_cell(run, closed.map(|(last, _)| last), column, &mut emit)
                }
                Some(_) => break,
                None => self.emit_unquoted_cell(run, column, &mut emit),
            }
        }
        work
    }

    /// The last token and the range of the correctly quoted cell at token `from`. Allows outer spaces and an `=`.
    fn find_quoted_cell(&self, from: usize) -> Option<(usize, CellRange)> {
        let head = self.tokens[from];
        let is_formula = head.quote_count > 0 && self.text[head.text_start] == b'=';
        let opening = head.text_start + usize::from(is_formula);
        if head.quote_count == 0 || !self.dialect.is_quote_at(self.text, opening) {
            return None;
        }
        let closing = find_closing_quote(self.text, opening, self.dialect)?;
        let to = from + self.tokens[from..].partition_point(|token| token.end <= closing);
        let is_spaced = head.start < head.text_start || self.tokens[to].end > closing + 1;
        let repair = if is_spaced { RepairKind::TrimmedAroundQuotes } else { RepairKind::None };
        let range = CellRange { start: opening + 1, end: closing, encoding: CellEncoding::Quoted, repair };
        (self.tokens[to].text_end == closing + 1).then_some((to, range))
    }

    /// Adds the delimiter before token `to` to `run`. `false` if a cell of `column` cannot contain it.
    fn extend_run(&self, run: &mut TokenRun, to: usize, was_closed: bool, column: &ColumnStats) -> bool {
        let (before, token) = (self.tokens[to - 1], self.tokens[to]);
        let starts_quoted = self.tokens[run.from].starts_with_quote;
        if self.text[before.start..before.end].ends_with(b"\\") && !starts_quoted {
            run.escaped_delimiters += 1;
            return true;
        }
        run.unspaced_delimiters += usize::from(!token.is_prose);
        // The closing quote of `"a,"` is also the first byte of its token.
        let starts_cell = token.starts_with_quote
            && token.text_end - token.text_start > 1
            && (!token.is_prose || was_closed);
        let is_between_digits = || {
            let is_digit = |at: usize| self.text.get(at).is_some_and(u8::is_ascii_digit);
            is_digit(token.start) && is_digit(before.end.wrapping_sub(1))
        };
        let is_type_mismatch = match column.cell_type() {
            CellType::Text => false,
            _ if to - run.from > MAX_VALUE_DELIMITERS => true,
            CellType::Number => !is_between_digits(),
            _ => !token.is_prose && !self.profile.is_spaced && !column.has_delimiters(),
        };
        let may_join = starts_quoted
            || !token.is_blank && !before.is_blank && (token.is_prose || self.mode == SearchMode::Any);
        may_join && !starts_cell && !is_type_mismatch
    }

    /// Emits the option for a `run` that starts with a quote but is not a correctly quoted cell.
    fn emit_misquoted_cell(
        &self,
        run: TokenRun,
        closed: Option<usize>,
        column: &ColumnStats,
        emit: &mut impl FnMut(CellRange, Cost),
    ) {
        let (head, tail) = (self.tokens[run.from], self.tokens[run.to]);
        let is_quoted = column.is_quoted(run.to > run.from || run.classes & BREAK != 0);
        let is_closed_before_cell = closed.is_some_and(|last| !self.tokens[last + 1].is_prose);
        let inner = CellRange {
            start: head.text_start + 1,
            end: tail.end,
            encoding: CellEncoding::Quoted,
            repair: RepairKind::CompletedQuotes,
        };
        if tail.ends_with_quote && tail.text_end - head.text_start > 1 {
            let inner = CellRange { end: tail.text_end - 1, ..inner };
            let closing_backslash = usize::from(self.text[inner.end - 1] == b'\\');
            if run.quote_count > 2 && run.escaped_quotes == run.quote_count - 2 + closing_backslash {
                return emit(
                    CellRange {
                        encoding: CellEncoding::BackslashEscaped,
                        repair: RepairKind::Unescaped,
                        ..inner
                    },
                    MINOR_ERROR,
                );
            }
            if is_quoted || !inner.has_two_quotations(self.text, self.dialect) {
                let cost = BAD_QUOTE + UNLIKELY.only_if(is_closed_before_cell);
                return emit(CellRange { repair: RepairKind::DoubledQuotes, ..inner }, cost);
            }
        }
        let Some(join_cost) = self.get_join_cost(run, column).filter(|_| !is_closed_before_cell) else {
            return;
        };
        if run.quote_count % 2 == 1 && is_quoted && closed.is_none() {
            emit(inner, BAD_QUOTE + join_cost);
        } else {
            emit(self.get_unquoted_range(run, column), BAD_QUOTE + join_cost + UNLIKELY.only_if(is_quoted));
        }
    }

    /// Emits the options for a `run` that does not start with a quote.
    fn emit_unquoted_cell(
        &self,
        run: TokenRun,
        column: &ColumnStats,
        emit: &mut impl FnMut(CellRange, Cost),
    ) {
        let Some(join_cost) = self.get_join_cost(run, column) else { return };
        let (range, tail) = (self.get_unquoted_range(run, column), self.tokens[run.to]);
        let is_unopened =
            tail.ends_with_quote && run.quote_count % 2 == 1 && range.encoding == CellEncoding::Unquoted;
        let is_inches =
            is_unopened && self.text[range.start..tail.text_end - 1].last().is_some_and(u8::is_ascii_digit);
        // Such a cell is the second half of a quoted one that lost the delimiter before it.
        let is_fragment = is_unopened && !is_inches && self.tokens[run.from].is_prose;
        let cost = join_cost + MINOR_ERROR.only_if(run.quote_count > 0) + UNLIKELY.only_if(is_fragment);
        let lacks_opening =
            is_unopened && run.quote_count == 1 && column.is_quoted(run.to > run.from && !is_inches);
        if lacks_opening {
            emit(CellRange { end: tail.text_end - 1, repair: RepairKind::CompletedQuotes, ..range }, cost);
        }
        if !lacks_opening || is_inches && column.cell_type() == CellType::Text {
            emit(range, cost);
        }
    }

    fn get_unquoted_range(&self, run: TokenRun, column: &ColumnStats) -> CellRange {
        let is_backslashed =
            run.escaped_delimiters > 0 || run.quote_count > 0 && run.quote_count == run.escaped_quotes;
        let repair = match () {
            () if run.classes & BREAK != 0 => RepairKind::JoinedLines,
            () if is_backslashed => RepairKind::Unescaped,
            () if run.to > run.from && column.cell_type() == CellType::Number => RepairKind::JoinedNumber,
            () if run.to > run.from => RepairKind::JoinedCells,
            () if run.quote_count > 0 => RepairKind::KeptQuote,
            () => RepairKind::None,
        };
        let encoding = if is_backslashed { CellEncoding::BackslashEscaped } else { CellEncoding::Unquoted };
        CellRange { start: self.tokens[run.from].start, end: self.tokens[run.to].end, encoding, repair }
    }

    /// The cost of reading the delimiters and line breaks in an unquoted run as text.
    fn get_join_cost(&self, run: TokenRun, column: &ColumnStats) -> Option<Cost> {
        if run.classes & BREAK != 0 && column.cell_type() != CellType::Text
            || run.unspaced_delimiters > 0 && self.mode != SearchMode::Any
        {
            return None;
        }
        if run.from == run.to {
            return Some(Cost::ZERO);
        }
        let (head, tail) = (self.tokens[run.from], self.tokens[run.to]);
        if run.unspaced_delimiters == 0 {
            return Some(
                NUMBER_IN_PROSE
                    .only_if(tail.classes & (LETTER | BRACKET) == 0 && column.cell_type() == CellType::Text),
            );
        }
        let cell = &self.text[head.text_start..tail.text_end];
        let is_number = || {
            run.classes & LETTER == 0
                && run.unspaced_delimiters < MAX_VALUE_DELIMITERS
                && char_classes::is_grouped(cell)
        };
        if column.cell_type() == CellType::Number || column.is_unknown() && is_number() {
            return Some(column.get_number_cost(cell))
                .filter(|cost| run.unspaced_delimiters == 1 || !cost.is_implausible);
        }
        let is_ruled_out = |token: Token| column.rules_out_part(token.classes);
        let cost = column.get_delimiter_cost(self.profile.is_spaced);
        let is_list = cost.weight <= AMBIGUITY_MARGIN;
        let is_misplaced = tail.is_blank || !is_list && (is_ruled_out(head) || is_ruled_out(tail));
        Some(cost + UNLIKELY.only_if(is_misplaced))
    }

    fn get_fit_cost(&self, run: TokenRun, range: CellRange, column: &ColumnStats) -> Option<Cost> {
        let (head, tail) = (self.tokens[run.from], self.tokens[run.to]);
        if self.mode == SearchMode::Quotes
            && range.repair <= RepairKind::TrimmedAroundQuotes
            && range.repair != RepairKind::KeptQuote
        {
            return Some(Cost::ZERO);
        }
        let quote = self.dialect.quote.filter(|_| run.quote_count > 0);
        let cell = char_classes::strip_stray_quote(self.text[range.start..range.end].trim_ascii(), quote);
        let mut cost = column.get_classified_cost(cell, run.classes)?;
        let new_value_cost = column.new_value_cost();
        if new_value_cost != Cost::ZERO && !cell.is_empty() {
            // A list of known values is as likely in their column as in the next.
            let is_known = |token: Token| column.has_category(&self.text[token.text_start..token.text_end]);
            cost += new_value_cost.only_if(!(column.has_category(cell) || is_known(head) && is_known(tail)));
        }
        // An amount with no decimals, followed by a possible last digit group, is probably a split amount.
        let is_before_group = |next: &Token| char_classes::is_last_group(&self.text[next.start..next.end]);
        if column.has_only_decimals() && run.classes & DOT == 0 && !cell.is_empty() {
            cost +=
                Cost::new(AMBIGUITY_MARGIN).only_if(self.tokens.get(run.to + 1).is_some_and(is_before_group));
        }
        if head.is_prose && range.start == head.start && self.mode != SearchMode::Quotes {
            cost += if column.is_selective() { INDENTED_VALUE } else { INDENTED_TEXT };
        }
        Some(cost)
    }
}
