//! The one score by which dialect candidates are ranked.

use super::context::has_unspaced_delimiter;
use super::{COMMON_DELIMITERS, Candidate, Context};
use crate::source::cells::Quoting;
use crate::source::record::{MAX_TYPED_COLUMNS, RawRecord, get_column_type, get_dominant_width};
use crate::values::cell_type::CellType;

/// More unsplit lines than this, above rows without an evident header, are a column of values.
const MAX_TITLES: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Ambiguity {
    None,
    MayBeOneColumn,
    LikelyOneColumn,
}

pub struct Score {
    pub value: f32,
    /// The delimiter splits every line into the same number of cells.
    pub is_uniform: bool,
    pub ambiguity: Ambiguity,
}

impl Score {
    pub fn ties_with(&self, lower: &Self) -> bool {
        self.value - lower.value < 0.005
    }
}

/// `None` if the delimiter is punctuation inside the values of one column.
pub fn get_score(context: &Context, candidate: &Candidate) -> Option<Score> {
    let (rows, delimiter) = (candidate.get_table_rows(), candidate.format.dialect.delimiter.as_str());
    let (lines, first) = (candidate.get_uncommented_rows(), rows.first().filter(|it| it.width() > 1)?);
    let titles = &lines[..lines.iter().take_while(|row| row.width() == 1).count()];
    // One name may be a coincidence, so the search goes on.
    let mut name_count = 0;
    for row in rows {
        name_count = if name_count < 2 { name_count.max((context.count_names)(row)) } else { break };
    }
    let is_prose = matches!(delimiter, ", " | "; ") || rows.iter().all(|row| row.logical_width() == 1);
    let is_rare = !COMMON_DELIMITERS.iter().any(|common| delimiter.contains(common));
    let ambiguity = match name_count {
        2.. => Ambiguity::None,
        _ if (context.count_names)(&RawRecord::from_cells([&lines[0].text])) > 0 && name_count == 0 => {
            return None;
        }
        _ if is_rare => check_rare(candidate, titles)?.max(check_shape(candidate, titles, is_prose)?),
        _ => check_shape(candidate, titles, is_prose)?,
    };
    let is_uniform = titles.is_empty() && rows.iter().all(|row| row.width() == first.width());
    // These titles are rows in another dialect.
    let split_title_count = titles.iter().filter(|title| has_unspaced_delimiter(&title.text)).count();
    let terms = [
        (true, get_consistency(candidate) + 0.5 * get_purity(rows) + 2.0 * name_count as f32),
        (is_uniform, 0.05),
        (delimiter == "\t", 0.04),
        (is_rare, -0.03),
        (is_prose, -0.15),
        (!titles.is_empty(), -0.1),
        (split_title_count > 0, -0.3 - 0.6 * split_title_count as f32 / lines.len() as f32),
        (context.options.array_separator.as_deref() == Some(delimiter), -0.3),
    ];
    let value = terms.iter().filter(|(applies, _)| *applies).map(|(_, term)| term).sum();
    Some(Score { value, is_uniform, ambiguity })
}

/// From 0 to 1: how far the rows have one width and sound quotes.
pub fn get_consistency(candidate: &Candidate) -> f32 {
    let rows = candidate.get_table_rows();
    let width = get_dominant_width(rows.iter().filter(|row| row.width() > 1));
    let get_credit = |row: &RawRecord| {
        let of_width = match row.width() {
            own if own == width => 1.0,
            1 if !row.is_separator() => 0.0,
            own if row.logical_width() == width || (row.extent..=own).contains(&width) => 0.9,
            _ => 0.5,
        };
        match row.split.quoting {
            Quoting::Valid | Quoting::Padded => of_width,
            Quoting::Stray => of_width * 0.98,
            Quoting::Broken | Quoting::Unclosed => of_width * 0.6,
        }
    };
    rows.iter().map(get_credit).sum::<f32>() / rows.len().max(1) as f32
}

/// From 0 to 1: the share of the first rows' cells in which no other delimiter is left.
fn get_purity(rows: &[RawRecord]) -> f32 {
    let cells = rows.iter().take(8).flat_map(|row| row.cells().zip(&row.split.cells).take(MAX_TYPED_COLUMNS));
    let pure = cells
        .clone()
        .filter(|(text, cell)| cell.is_quoted || !has_unspaced_delimiter(text) || is_value(text));
    pure.count() as f32 / cells.count() as f32
}

/// Whether `text` is one number, date or time, whatever delimiters it seems to hold.
pub fn is_value(text: &[u8]) -> bool {
    CellType::parse(text.trim_ascii()).is_value()
}

/// Tells a table, with or without `titles`, from one column whose values hold the delimiter.
fn check_shape(candidate: &Candidate, titles: &[RawRecord], is_prose: bool) -> Option<Ambiguity> {
    let (rows, delimiter) = (candidate.get_table_rows(), candidate.format.dialect.delimiter.as_str());
    let (first, width) = (&rows[0], get_dominant_width(rows));
    let unsplit_share = candidate.get_share(|row| row.width() == 1 && !row.is_separator());
    let are_values =
        (unsplit_share > 0.0 || !titles.is_empty()) && rows.iter().all(|row| is_value(&row.text));
    if are_values || is_prose && unsplit_share > 0.2 {
        return None;
    }
    let ask_unless = |is_table: bool| if is_table { Ambiguity::None } else { Ambiguity::MayBeOneColumn };
    if titles.is_empty() {
        let is_table = delimiter == "," || first.width() > 2;
        return (is_table || unsplit_share < 0.5).then(|| ask_unless(is_table || unsplit_share < 0.3));
    }
    if (0..rows.len()).any(|it| rows[it].width() > 1 && rows[it].count_named_values(&rows[it + 1..]) > 0) {
        return (unsplit_share < 0.5).then_some(Ambiguity::None);
    }
    let even = Vec::from_iter(rows.iter().filter(|row| row.width() == width || row.logical_width() == width));
    let is_even =
        width > 1 && even.len() * 10 >= rows.len() * 7 && even.iter().any(|row| row.value_count() > 1);
    let max_titles = if first.follows_blank { MAX_TITLES } else { MAX_TITLES.min(rows.len()) };
    let signals = [
        matches!(delimiter, "," | "\t"),
        width > 2,
        // The lists in one column vary in length.
        width > 2 && rows.len() > 2 && even.len() == rows.len(),
        first.follows_blank || titles[0].text.starts_with(b"#"),
        (1..width.min(MAX_TYPED_COLUMNS)).any(|it| get_column_type(&even, it) != get_column_type(&even, 0)),
        even.iter().any(|row| row.count_quoted() > 0),
    ];
    let signal_count = signals.iter().filter(|&&signal| signal).count();
    (is_even && !is_prose && titles.len() <= max_titles).then(|| ask_unless(signal_count >= 2))
}

/// A rare delimiter has to split nearly every line equally. One that is usual in text needs more evidence.
fn check_rare(candidate: &Candidate, titles: &[RawRecord]) -> Option<Ambiguity> {
    let (first, below) = candidate.get_table_rows().split_first().filter(|(it, _)| it.value_count() > 1)?;
    let is_quoted = |row: &RawRecord| row.count_quoted() > 0 && row.split.quoting == Quoting::Valid;
    if first.count_quoted() > 1 && candidate.get_share(is_quoted) > 0.8 {
        return Some(Ambiguity::None);
    }
    let is_single =
        |row: &RawRecord| is_value(&row.text) || CellType::classify(&row.text) == CellType::Address;
    let is_even = !below.is_empty() && candidate.get_share(|row| row.width() == first.width()) >= 0.9;
    let (named_count, is_wide) = (first.count_named_values(below), first.width() > 2);
    let is_delimiter = match candidate.format.dialect.delimiter.as_str() {
        _ if !is_even || first.width() < 4 && candidate.get_share(is_single) >= 0.5 => false,
        " " if !is_wide || named_count < 2 || !titles.is_empty() => false,
        // Each line may be one phone or card number.
        " " if below.iter().flat_map(|row| &row.text).all(|it| !it.is_ascii_alphabetic() && *it != b'.') => {
            return Some(Ambiguity::LikelyOneColumn);
        }
        ":" | "::" | "!" if named_count == 0 => {
            is_wide && titles.is_empty() && candidate.get_share(RawRecord::has_only_text) == 1.0
        }
        "#" => is_wide || named_count > 0,
        _ => true,
    };
    is_delimiter.then_some(Ambiguity::None)
}
