//! A line below the first that may start the table. The lines above it are then titles or details of the export.

use super::multi_row::groups_columns;
use super::presence::HeaderEvidence;
use crate::source::record::{RawRecord, get_column_type, get_first_block};
use crate::values::cell_type::CellType;

/// More lines of several values than this are a table, whatever they look like.
pub const MAX_DETAIL_LINES: usize = 40;

pub struct StartCandidate<'a> {
    above: &'a [RawRecord],
    row: &'a RawRecord,
    below: &'a [RawRecord],
    evidence: HeaderEvidence,
    /// It has more values than each line above, apart from comments, separators and labelled lines.
    is_wider: bool,
    /// A blank line, a separator or a section's title precedes it.
    is_set_apart: bool,
}

impl<'a> StartCandidate<'a> {
    /// `None` unless `row` breaks with the lines `above`, and has the width of those `below`.
    pub fn find(above: &'a [RawRecord], row: &'a RawRecord, below: &'a [RawRecord]) -> Option<Self> {
        let (first, previous) = (&above[0], &above[above.len() - 1]);
        let is_wider = above.iter().all(|it| {
            it.value_count() < row.value_count() || it.is_separator() || it.is_comment() || it.has_label()
        });
        let is_set_apart = row.follows_blank
            || previous.is_separator()
            || previous.follows_blank && previous.filled_count == 1;
        // Between two lines of one width, a line of another is a damaged row.
        let starts_width =
            row.width() != previous.width() && below.first().is_none_or(|it| it.width() != first.width());
        let is_break = is_wider || is_set_apart || starts_width;
        // pandas and R leave the first column unnamed.
        let has_unnamed_index =
            first.width() == row.width() && first.has_empty_corner() && !row.follows_blank;
        let is_below_header = above.len() == 1 && (has_unnamed_index || groups_columns(first, row));
        let is_excluded =
            row.is_separator() || row.has_label() || row.has_same_cells(first) || is_below_header;
        ((is_break || above.len() == 1 && first.value_count() == 1) && !is_excluded && heads_rows(row, below))
            .then(|| Self {
                above,
                row,
                below,
                evidence: HeaderEvidence::collect(row, below),
                is_wider,
                is_set_apart,
            })
    }

    /// Whether the table starts here. `None` if that takes a question.
    pub fn decide(&self) -> Option<bool> {
        let Self { above, row, below, evidence, is_wider, is_set_apart } = *self;
        let (first, is_header) = (&above[0], evidence.is_header());
        // In one column, a title cannot be told from a header.
        if row.width() == 1 {
            let follows_title = is_set_apart || above[above.len() - 1].is_comment();
            return (!(is_header && follows_title && first.width() == 1)).then_some(false);
        }
        if is_wider && above.iter().all(|it| self.is_unsplit_title(it)) {
            return Some(true);
        }
        let may_be_header =
            is_header || self.is_text() && (is_wider || is_set_apart && !first.has_only_text());
        if row.filled_count < 2 || !may_be_header || self.is_sparse_row() {
            return Some(false);
        }
        let has_header_above = self.fills_row(first)
            && first.has_only_text()
            && !(first.is_comment() && first.continuation_count > 0);
        let has_row_above =
            above.iter().any(|it| self.fills_row(it) && HeaderEvidence::collect(it, below).is_like_rows());
        if has_header_above && (has_row_above || first.cell(0).is_empty() && !is_set_apart) {
            return Some(false);
        }
        // Of two tables the first is read, unless it is shorter and so may be a summary.
        if let Some(row_count) = count_table_rows(above, row) {
            let may_be_summary = below.len() > row_count && above.len() <= MAX_DETAIL_LINES;
            return (!(may_be_summary && (is_wider || is_set_apart))).then_some(false);
        }
        match has_header_above {
            true => (!is_header && !is_set_apart).then_some(false),
            false => ((is_wider || is_header && !has_row_above) && !self.may_continue_text()).then_some(true),
        }
    }

    fn is_text(&self) -> bool {
        self.row.has_only_text() && !self.evidence.is_like_rows()
    }

    fn fills_row(&self, line: &RawRecord) -> bool {
        line.is_aligned_with(self.row) && line.filled_count * 2 > self.row.filled_count && !line.has_label()
    }

    /// A line that the delimiter does not split is a title, even above rows without a header.
    fn is_unsplit_title(&self, line: &RawRecord) -> bool {
        let (row, is_text) = (self.row, self.is_text());
        let is_padded = line.width() > 1 && line.is_aligned_with(row) && !line.is_comment();
        line.logical_width() == 1
            && (!is_padded || row.follows_blank && is_text)
            && (is_text || row.follows_blank || line.has_only_text())
    }

    /// Whether only its width tells the line from a row under a header with blank names.
    fn lacks_evidence(&self) -> bool {
        let first = &self.above[0];
        !self.evidence.is_header() && !self.is_set_apart && first.has_only_text() && !first.has_label()
    }

    fn has_sparse_rows(&self) -> bool {
        get_first_block(self.below).iter().any(|it| it.filled_count == 1)
    }

    fn follows_phrase(&self) -> bool {
        self.above[0].value_count() == 1 && self.above[0].cell(0).contains(&b' ')
    }

    /// Below `name,` the line `Ada,late` is a row if other rows have only one cell too.
    fn is_sparse_row(&self) -> bool {
        self.lacks_evidence()
            && self.has_sparse_rows()
            && !self.follows_phrase()
            && self.above[0].is_aligned_with(self.row)
    }

    /// Whether the lines above may be the header and the first rows of the same columns of text.
    fn may_continue_text(&self) -> bool {
        let Self { above, row, below, .. } = *self;
        let rows = row.get_aligned_rows(below);
        let is_word = |it: &RawRecord| it.is_aligned_with(row) && !it.text.contains(&b' ');
        let is_above_text = |it: &RawRecord| {
            let is_text_row =
                it.value_count() > 1 && it.has_only_text() && !it.has_label() && !it.is_comment();
            is_text_row && (0..it.extent).all(|column| get_column_type(&rows, column) == CellType::Text)
        };
        let is_unlike_title = above[0].value_count() > 1
            || above.len() > 1 && above.iter().all(is_word)
            || row.filled_count == 2 && (self.has_sparse_rows() || !self.follows_phrase());
        self.lacks_evidence() && is_unlike_title
            || !self.is_set_apart && above.len() > 1 && above.iter().all(is_above_text)
    }
}

/// Whether most of the next lines have the width of `row`. A header may also be the last line.
fn heads_rows(row: &RawRecord, below: &[RawRecord]) -> bool {
    let rows = get_first_block(below).iter().filter(|it| !it.is_separator());
    let is_row =
        |it: &&RawRecord| it.is_aligned_with(row) && it.width() > 1 || it.logical_width() == row.width();
    match rows.clone().count() {
        0 => row.has_only_text() && (row.follows_blank || row.value_count() > 2),
        count => rows.filter(is_row).count() * 2 >= count,
    }
}

/// The number of rows in the lines `above`, if they are a table and not a list of details. Details are pairs of a
/// name and a value, or one row of values under fewer names than `next` has.
fn count_table_rows(above: &[RawRecord], next: &RawRecord) -> Option<usize> {
    let mut lines = above.iter().filter(|it| it.value_count() > 1 && !it.has_label() && !it.is_comment());
    let first = lines.next()?;
    let rows =
        Vec::from_iter(lines.filter(|it| it.is_aligned_with(first) || it.logical_width() == first.width()));
    let is_uniform = |at| {
        rows.iter().all(|row| row.cell_type(at) == rows[0].cell_type(at) && row.cell_type(at).is_value())
    };
    let is_table = match rows.len() {
        0 => false,
        1 => first.has_only_text() && first.filled_count >= next.filled_count,
        count if first.filled_count > 2 || count > MAX_DETAIL_LINES || is_uniform(0) => true,
        count if count > 2 && first.has_only_text() && rows.iter().all(|row| row.has_only_text()) => true,
        count => is_uniform(1) && (first.has_only_text() || count > 3),
    };
    is_table.then_some(rows.len())
}
