//! A record with any number of cells, as detection and recovery inspect it.

use super::Position;
use super::cells::{Cell, CellSplit};
use crate::values::cell_type::CellType;
use std::cell::OnceCell;

/// Cell types are compared in this many columns. More would add time and no evidence.
pub const MAX_TYPED_COLUMNS: usize = 200;

#[derive(Debug, Clone, Default)]
pub struct RawRecord {
    pub start: Position,
    /// The offset of its line end, if `is_terminated`.
    pub end: usize,
    pub next: Position,
    pub is_terminated: bool,
    pub text: Vec<u8>,
    pub split: CellSplit,
    /// Cells that are not blank, and cells up to the last of those.
    pub filled_count: usize,
    pub extent: usize,
    /// Cells that continue the previous one, as prose does after a comma and a space.
    pub continuation_count: usize,
    pub follows_blank: bool,
    /// The source had to split the line differently from the rows below it.
    pub is_resplit: bool,
    types: OnceCell<Vec<CellType>>,
}

impl RawRecord {
    pub fn from_cells(cells: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Self {
        let mut record = Self { text: Vec::with_capacity(256), ..Self::default() };
        record.split.cells.reserve(16);
        record.set_cells(cells);
        record
    }

    pub fn set_cells(&mut self, cells: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        self.text.clear();
        self.split.cells.clear();
        for cell in cells {
            self.text.extend((!self.split.cells.is_empty()).then_some(b','));
            let start = self.text.len();
            self.text.extend_from_slice(cell.as_ref());
            self.split.cells.push(Cell { start, end: self.text.len(), is_quoted: false });
        }
        self.update_counts();
    }

    /// Must follow each change of `text` or `split`.
    pub fn update_counts(&mut self) {
        let is_prose =
            |cell: &&Cell| matches!(self.text[cell.start..cell.end], [b' ', next, ..] if next != b' ');
        self.continuation_count = self.split.cells.iter().skip(1).filter(is_prose).count();
        self.filled_count = self.cells().filter(|cell| !cell.is_empty()).count();
        self.extent =
            (0..self.width()).rfind(|&column| !self.cell(column).is_empty()).map_or(0, |last| last + 1);
        self.types.take();
    }

    pub fn width(&self) -> usize {
        self.split.cells.len()
    }

    /// The width with continuations joined to their cells.
    pub fn logical_width(&self) -> usize {
        self.width() - self.continuation_count
    }

    /// The filled cells with continuations joined to their cells; at least 1.
    pub fn value_count(&self) -> usize {
        self.filled_count.saturating_sub(self.continuation_count).max(1)
    }

    pub fn count_quoted(&self) -> usize {
        self.split.cells.iter().filter(|cell| cell.is_quoted).count()
    }

    /// A cell without its wrapping quotes and the spaces around it; empty if the record is too short.
    pub fn cell(&self, column: usize) -> &[u8] {
        self.split.cells.get(column).map_or(&[], |cell| cell.inner(&self.text).trim_ascii())
    }

    pub fn cells(&self) -> impl ExactSizeIterator<Item = &[u8]> + Clone {
        (0..self.width()).map(|column| self.cell(column))
    }

    /// The column in which the merged cell that covers `column` starts; `column` itself if there is none.
    pub fn find_merge_start(&self, column: usize) -> usize {
        (1..=column).rfind(|&it| self.split.cells.get(it) != Some(&Cell::MERGED)).unwrap_or(0)
    }

    pub fn has_same_cells(&self, other: &Self) -> bool {
        self.extent == other.extent && self.cells().zip(other.cells()).all(|(own, other)| own == other)
    }

    pub fn types(&self) -> &[CellType] {
        self.types.get_or_init(|| self.cells().take(MAX_TYPED_COLUMNS).map(CellType::classify).collect())
    }

    pub fn cell_type(&self, column: usize) -> CellType {
        self.types().get(column).copied().unwrap_or(CellType::Empty)
    }

    /// Whether every cell could be a column name.
    pub fn has_only_text(&self) -> bool {
        // Most rows have a plain number, which spares classifying their cells.
        let is_number = |cell: &[u8]| cell.iter().all(|&it| it.is_ascii_digit() || it == b'.');
        let mut numbers = self.cells().take(MAX_TYPED_COLUMNS).filter(|cell| is_number(cell));
        !numbers.any(|cell| CellType::classify(cell).is_value())
            && !self.types().iter().any(|it| it.is_value())
    }

    /// How many of its cells stand above a column of values in `below`; 0 unless it has only text.
    pub fn count_named_values(&self, below: &[Self]) -> usize {
        let rows = if self.has_only_text() { self.get_aligned_rows(below) } else { Vec::new() };
        let is_named = |&column: &usize| self.cell_type(column) != CellType::Empty;
        (0..self.types().len()).filter(is_named).filter(|&it| get_column_type(&rows, it).is_value()).count()
    }

    /// Whether it has as many cells as `other`, apart from blank ones at the end.
    pub fn is_aligned_with(&self, other: &Self) -> bool {
        self.extent.max(other.extent) <= self.width().min(other.width())
    }

    /// The first rows of `below` whose cells stand under this record's.
    pub fn get_aligned_rows<'a>(&self, below: &'a [Self]) -> Vec<&'a Self> {
        let is_row =
            |row: &&Self| row.is_aligned_with(self) && !row.has_same_cells(self) && !row.is_separator();
        get_first_block(below).iter().filter(is_row).collect()
    }

    /// Whether it starts like `Account:,12345`.
    pub fn has_label(&self) -> bool {
        self.cell(0).ends_with(b":") && !self.cell(1).ends_with(b":")
    }

    /// Whether only its first cell is blank.
    pub fn has_empty_corner(&self) -> bool {
        self.cell(0).is_empty() && self.filled_count + 1 == self.width()
    }

    /// `#12` and `#ff0000` are values.
    pub fn is_comment(&self) -> bool {
        matches!(self.text[..], [b'#'] | [b'#', b' ' | b'#', ..])
    }

    /// Whether it is a line of dashes. Fewer characters may be a placeholder or a rating.
    pub fn is_separator(&self) -> bool {
        let bytes = || self.cells().flatten();
        bytes().all(|byte| b"-=_+:` ".contains(byte)) && self.cells().any(|cell| cell.len() >= 3)
            || bytes().all(|&byte| byte == b'*') && bytes().count() >= 20
    }

    /// The first cells, as the example of a question's choice.
    pub fn format_preview(&self) -> String {
        Vec::from_iter(self.cells().take(6).map(format_example)).join(" │ ")
    }
}

pub fn format_example(cell: &[u8]) -> String {
    String::from_utf8_lossy(cell).chars().take(40).collect()
}

/// The first of `rows`, up to a blank or separator line, which may precede a footer or another table.
pub fn get_first_block(rows: &[RawRecord]) -> &[RawRecord] {
    const MAX_ROWS: usize = 20;
    let rows = &rows[..rows.len().min(MAX_ROWS)];
    let is_end = |&index: &usize| match &rows[index] {
        row if index > 1 => row.follows_blank || row.is_separator(),
        row => row.follows_blank && row.filled_count == 1,
    };
    &rows[..(1..rows.len()).find(is_end).unwrap_or(rows.len())]
}

/// The type of at least three in five of a column's filled cells, or `Text` if they have none in common.
pub fn get_column_type(rows: &[&RawRecord], column: usize) -> CellType {
    let types = rows.iter().map(|row| row.cell_type(column)).filter(|&it| it != CellType::Empty);
    let count = types.clone().count();
    let dominant = types.clone().find(|&own| types.clone().filter(|&it| it == own).count() * 5 >= count * 3);
    dominant.unwrap_or(if count == 0 { CellType::Empty } else { CellType::Text })
}

/// The width that most `rows` have, with or without their continuations. A tie goes to the earlier row.
pub fn get_dominant_width<'a>(rows: impl IntoIterator<Item = &'a RawRecord, IntoIter: Clone>) -> usize {
    const MAX_CANDIDATES: usize = 50;
    let rows = rows.into_iter();
    let count = |is_counted: &dyn Fn(&&RawRecord) -> bool| rows.clone().filter(is_counted).count();
    let get_support = |&width: &usize| {
        (
            count(&|row| row.width() == width || row.logical_width() == width),
            count(&|row| row.width() == width),
        )
    };
    let widths = rows.clone().take(MAX_CANDIDATES).map(RawRecord::width);
    widths.min_by_key(|width| std::cmp::Reverse(get_support(width))).unwrap_or(1)
}
