//! Lines that may hold totals. `Total` is also a company, a product name and a category, so most labels need a second
//! signal. No amounts are compared.

use super::RowClassifier;
use super::records::{Record, Records};
use crate::source::record::{MAX_TYPED_COLUMNS, RawRecord};
use crate::values::cell_type::CellType;
use std::borrow::Cow;

#[rustfmt::skip]
pub const WORDS: [&str; 12] =
    ["total", "totals", "sum", "summe", "gesamt", "totale", "totaal", "totalt", "summa", "razem", "Итого", "合計"];
#[rustfmt::skip]
pub const EXPLICIT_LABELS: [&str; 14] = [
    "grand total", "subtotal", "sub-total", "sub total", "sous-total", "total général", "gesamtbetrag",
    "gesamtsumme", "gesamtergebnis", "endsumme", "zwischensumme", "subtotaal", "eindtotaal", "小計",
];
/// The words with which a phrase starts or ends. `may_be_phrase` has their first and last four bytes.
const PHRASE_WORDS: [&str; 4] = ["total", "totals", "subtotal", "summe"];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Label {
    /// `Subtotal`, `Grand total`, `Total:`, `Total (EUR)`, `Total for May`.
    Explicit,
    /// `Total`, `Summe`.
    Word,
    /// `Total Care`, `East Total`, or SAP's `**`.
    Phrase,
}

impl RowClassifier {
    /// `is_block_end`: a blank line, closing text or the end of the file follows `record`.
    pub(super) fn may_hold_totals(&mut self, records: &Records, record: &Record, is_block_end: bool) -> bool {
        let (cells, (index, text)) = (&record.cells, find_label(&record.cells));
        let Some(column) = self.columns.get(index) else { return false };
        let gaps =
            cells.cells().zip(&self.columns).filter(|(cell, it)| cell.is_empty() && it.is_never_blank());
        let has_gap = gaps.clone().next().is_some();
        let gap_count = gaps.filter(|(_, it)| it.cell_type() != CellType::Number).count();
        let Some(label) = classify_label(text) else {
            let key = &self.columns[0];
            let lacks_date = gap_count > 0 && key.cell_type() == CellType::Temporal;
            let lacks_key = self.sampled_count > 2 && (gap_count > 1 || lacks_date);
            // A spreadsheet's sums have no label. A missing required cell has its own error.
            let lacks_label = index > 0 && key.cell_type() == CellType::Text && key.is_never_blank();
            let may_be_sums = lacks_date || lacks_label && cells.filled_count > 1 && !key.is_required();
            let ends_block = may_be_sums && *self.is_unlabelled_suspect.get_or_insert(is_block_end);
            return (lacks_key || ends_block && self.sampled_count > 1)
                && record.has_table_width
                && is_unlabelled(cells);
        };
        let others = || cells.cells().take(MAX_TYPED_COLUMNS).skip(index + 1).map(CellType::classify);
        let is_misplaced = !record.is_row
            || column.cell_type() != CellType::Text
                && others().all(|it| matches!(it, CellType::Number | CellType::Empty));
        let names_group = |above: Cow<[u8]>| {
            let rest = text.strip_prefix(above.trim_ascii()).or(text.strip_suffix(above.trim_ascii()));
            rest.is_some_and(|rest| is_one_of(rest.trim_ascii(), &PHRASE_WORDS))
        };
        match label {
            _ if !others().any(|it| it == CellType::Number) => false,
            _ if column.is_constrained() && column.accepts(text) => false,
            _ if is_misplaced => true,
            Label::Explicit => true,
            Label::Word => *self.is_total_suspect.get_or_insert(has_gap || is_block_end),
            Label::Phrase => {
                has_gap && is_block_end
                    || gap_count > 0 && (self.sampled_count > 3 || gap_count > 1 || text[0] == b'*')
                    || records.get_cell_above(record.line, index).is_some_and(names_group)
            }
        }
    }
}

/// The index and the text of the first filled cell.
pub fn find_label(cells: &RawRecord) -> (usize, &[u8]) {
    cells.cells().enumerate().find(|(_, cell)| !cell.is_empty()).unwrap_or_default()
}

pub fn has_label(cells: &RawRecord) -> bool {
    classify_label(find_label(cells).1).is_some()
}

/// Whether it has only numbers, after a blank first cell.
pub fn is_unlabelled(cells: &RawRecord) -> bool {
    let mut types = cells.cells().take(MAX_TYPED_COLUMNS).map(CellType::classify);
    cells.cell(0).is_empty() && types.all(|it| matches!(it, CellType::Number | CellType::Empty))
}

pub fn classify_label(cell: &[u8]) -> Option<Label> {
    let bare = cell.strip_suffix(b":").unwrap_or(cell).trim_ascii_end();
    let mut words = bare.split(|&byte| byte == b' ').map(|word| word.strip_suffix(b":").unwrap_or(word));
    let (first, second, last) =
        (words.next()?, words.clone().next().unwrap_or_default(), words.next_back().unwrap_or_default());
    let is_phrase = !last.is_empty() && [first, last].iter().any(|word| is_one_of(word, &PHRASE_WORDS));
    let is_explicit = cell.contains(&b':')
        || second.starts_with(b"(")
        || is_one_of(second, &["for", "für"])
        || [first, last].iter().any(|it| is_one_of(it, &PHRASE_WORDS[2..]));
    match is_one_of(bare, &WORDS) {
        true if bare.len() == cell.len() => Some(Label::Word),
        is_word if is_word || is_one_of(bare, &EXPLICIT_LABELS) || is_phrase && is_explicit => {
            Some(Label::Explicit)
        }
        _ => (is_phrase || !first.is_empty() && first.iter().all(|&it| it == b'*')).then_some(Label::Phrase),
    }
}

fn is_one_of(word: &[u8], words: &[&str]) -> bool {
    words.iter().any(|listed| word.eq_ignore_ascii_case(listed.as_bytes()))
}

/// True for the `first` and `last` four bytes of each phrase, and of few other cells. It has no branch.
#[inline]
pub fn may_be_phrase(first: [u8; 4], last: [u8; 4]) -> bool {
    let is =
        |bytes: [u8; 4], word: &[u8; 4]| u32::from_le_bytes(bytes) | 0x2020_2020 == u32::from_le_bytes(*word);
    is(first, b"tota")
        | is(first, b"subt")
        | is(first, b"summ")
        | is(last, b"otal")
        | is(last, b"tals")
        | is(last, b"tal:")
        | is(last, b"als:")
        | is(last, b"umme")
}
