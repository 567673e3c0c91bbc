//! Finds the header in a sample: where the table starts (`preamble`), whether its first line names the columns
//! (`presence`), and whether more lines do (`multi_row`). Each step asks if the sample has two readings.

mod expected_names;
mod multi_row;
mod preamble;
mod presence;
mod start_candidate;

pub use expected_names::ExpectedColumns;

use crate::core::error::{Error, Result};
use crate::core::report::codes::header as codes;
use crate::core::report::{Choice, Diagnostic, Questions, format_count};
use crate::core::suggest;
use crate::options::{Columns, Header, Options};
use crate::source::cells::Quoting;
use crate::source::csv::RowFormat;
use crate::source::record::{RawRecord, format_example, get_dominant_width, get_first_block};
use crate::source::{CellValidator, TableBounds};

const MAX_PAGE_TITLES: u64 = 32;

#[derive(Debug, Clone, Default)]
pub struct Layout {
    pub bounds: TableBounds,
    /// The header's text for each column; `None` if there is no header.
    pub header: Option<Vec<String>>,
    /// The text from which each column's name is made. It is `header`, unless that has the same row twice.
    pub names: Vec<String>,
    /// Lines below the header that may be more of it, and whether the answer is to skip them.
    pub extra_header_lines: (Vec<u64>, bool),
    /// The header's rows, whose repeats are skipped.
    pub header_records: Vec<RawRecord>,
    /// The number of lines above the header. A printed report repeats them on each page.
    pub title_count: usize,
    /// Most sampled rows have as many cells as the header, including its blank ones.
    pub has_full_width_rows: bool,
    /// An error among these is a fault of the whole file.
    pub diagnostics: Vec<Diagnostic>,
    /// The `header` option that repeats this result; `None` if that depends on a question.
    pub setting: Option<Header>,
    /// A few different values of each column.
    pub examples: Vec<Vec<String>>,
}

pub struct HeaderContext<'a> {
    pub options: &'a Options,
    pub validators: &'a [&'a dyn CellValidator],
    pub expected: &'a ExpectedColumns,
    pub format: &'a RowFormat,
}

/// `rows` are the first records that are not blank. Unnamed last columns remain until `drop_empty_last_columns`.
pub fn detect_layout(
    rows: &[RawRecord],
    context: &HeaderContext,
    questions: &mut Questions,
) -> Result<Layout> {
    let (mut layout, open_count) = (Layout::default(), questions.open.len());
    let (start, unanswered_start) = preamble::find_start(rows, context, questions)?;
    let (has_header, unanswered_header) = presence::has_header(&rows[start..], context, questions)?;
    layout.diagnostics.extend(unanswered_start.into_iter().chain(unanswered_header));
    let body = match has_header {
        true => {
            let indexes = multi_row::find_header_rows(rows, start, context, questions, &mut layout)?;
            layout.title_count = (rows[indexes[0]].start.line - 1).min(MAX_PAGE_TITLES) as usize;
            read_header(rows, &indexes, context, &mut layout)
        }
        false => read_without_header(rows, start, context, &mut layout),
    };
    let max_columns = context.options.limits().columns;
    if layout.bounds.width > max_columns {
        return Err(Error::limit(format!(
            "The file has more than {}. Check that its rows end in line breaks, or raise limits.columns.",
            format_count(max_columns, "column")
        ))
        .with_limit("columns", max_columns));
    }
    layout.examples =
        (0..layout.bounds.width).map(|column| get_examples(body, column, layout.bounds.width)).collect();
    layout.has_full_width_rows =
        body.iter().filter(|row| row.width() >= layout.bounds.width).count() * 2 >= body.len();
    let is_settled = questions.open.len() == open_count && layout.extra_header_lines.0.is_empty();
    layout.setting = is_settled.then(|| match &layout.bounds.header_rows[..] {
        [] => Header::Present(false),
        [only] if only.start == 1 && context.options.get_header_lines().is_empty() => Header::Present(true),
        [only] => Header::Line(only.start),
        several => Header::Lines(several.iter().map(|lines| lines.start).collect()),
    });
    Ok(layout)
}

impl Layout {
    /// The line of the header, or else of the first row.
    pub fn get_first_line(&self) -> u64 {
        self.bounds.header_rows.first().map_or(self.bounds.body.line, |lines| lines.start)
    }

    /// The columns that have neither a name nor any value in `examples`.
    pub fn get_empty_columns(&self) -> Vec<usize> {
        let is_empty =
            |&column: &usize| self.names[column].trim().is_empty() && self.examples[column].is_empty();
        (0..self.names.len()).filter(is_empty).collect()
    }

    /// Treats empty columns at the end as trailing delimiters.
    pub fn drop_empty_last_columns(&mut self) {
        let mut empty_columns = self.get_empty_columns();
        while self.bounds.width > 1 && empty_columns.pop() == Some(self.bounds.width - 1) {
            self.bounds.width -= 1;
            self.bounds.trailing_cell_count += 1;
        }
        self.names.truncate(self.bounds.width);
        self.header.iter_mut().for_each(|header| header.truncate(self.bounds.width));
    }
}

/// Reads the header from the rows at `indexes`, and returns the rows below it.
fn read_header<'a>(
    rows: &'a [RawRecord],
    indexes: &[usize],
    context: &HeaderContext,
    layout: &mut Layout,
) -> &'a [RawRecord] {
    let is_strict = context.options.is_strict();
    let header = Vec::from_iter(indexes.iter().map(|&index| &rows[index]));
    let (line, mut last) = (header[0].start.line, indexes[indexes.len() - 1]);
    last += usize::from(!is_strict && rows.get(last + 1).is_some_and(is_underline));
    let body = &rows[last + 1..];
    layout.bounds.header_rows = header.iter().map(|row| row.start.line..row.next.line).collect();
    layout.bounds.body = rows[last].next;
    layout.header_records = header.iter().map(|&row| row.clone()).collect();

    let edits = context.options.edits.iter().flatten().filter(|edit| edit.line == line && header.len() == 1);
    let edited = edits.filter_map(|edit| edit.text.as_deref()).next_back();
    let mut edited = edited.map(|text| context.format.parse(text.as_bytes()));
    edited.iter_mut().for_each(|row| context.format.unescape_cells(row, is_strict));
    let header = edited.as_ref().map_or(header, |edited| vec![edited]);
    let naming_rows = multi_row::get_naming_rows(&header, context.expected);
    let mut cells = multi_row::join_rows(naming_rows);
    if is_strict {
        let malformed = header.iter().find(|row| row.split.quoting != Quoting::Valid);
        layout
            .diagnostics
            .extend(malformed.map(|row| Diagnostic::new(&codes::HEADER_QUOTING).line(line).value(&row.text)));
    } else {
        let fitted = fit_to_rows(&cells, body, &context.format.dialect.delimiter);
        if fitted.is_some() || header[0].is_resplit {
            cells = fitted.unwrap_or(cells);
            let listed =
                suggest::format_list(cells.iter().map(|cell| str::from_utf8(cell).unwrap_or_default()));
            layout
                .diagnostics
                .push(Diagnostic::new(&codes::MENDED_HEADER).line(line).detail("columns", listed));
        }
        // That is usually a trailing delimiter, but a header that has lost a delimiter looks the same.
        let is_longer = |row: &RawRecord| row.logical_width() > cells.len() && row.extent <= cells.len();
        if body.len() > 1 && get_first_block(body).iter().all(is_longer) {
            layout.diagnostics.push(Diagnostic::new(&codes::SHORT_HEADER).line(line));
        }
    }
    let undecodable = cells.iter().find(|cell| str::from_utf8(cell).is_err());
    layout
        .diagnostics
        .extend(undecodable.map(|cell| Diagnostic::new(&codes::HEADER_ENCODING).line(line).value(cell)));
    let decode =
        |cells: &[Vec<u8>]| Vec::from_iter(cells.iter().map(|it| String::from_utf8_lossy(it).into_owned()));
    let is_repeated =
        naming_rows.iter().all(|row| row.has_same_cells(header[0])) && cells.len() == header[0].width();
    layout.names = decode(&if is_repeated { multi_row::join_rows(&header[..1]) } else { cells.clone() });
    (layout.bounds.width, layout.header) = (cells.len(), Some(decode(&cells)));
    body
}

/// Whether `row` is a separator with the same stroke in each cell. In Markdown, one dash in each cell is enough.
fn is_underline(row: &RawRecord) -> bool {
    let is_drawn_with = |stroke: u8| {
        let is_stroke = |cell: &[u8]| cell.contains(&stroke) || cell.is_empty();
        row.cells().all(is_stroke)
    };
    row.is_separator() && b"-=_*".iter().copied().any(is_drawn_with)
        || row.text.contains(&b'|') && row.text.iter().all(|byte| b"|-: ".contains(byte))
}

/// The names without blank ones, or with prose joined, if that gives them the width that all rows have.
fn fit_to_rows(names: &[Vec<u8>], body: &[RawRecord], delimiter: &str) -> Option<Vec<Vec<u8>>> {
    let rows = get_first_block(body);
    let width = rows.get(1)?.width();
    let is_named = |name: &Vec<u8>| !name.trim_ascii().is_empty();
    if width > names.iter().rposition(is_named)? || rows.iter().any(|row| row.width() != width) {
        return None;
    }
    let named = Vec::from_iter(names.iter().filter(|name| is_named(name)).cloned());
    let joined = Vec::from_iter(
        names.chunk_by(|_, name| name.starts_with(b" ")).map(|it| it.join(delimiter.as_bytes())),
    );
    [named, joined].into_iter().find(|fitted| fitted.len() == width && (width > 1 || names.len() == 1))
}

fn read_without_header<'a>(
    rows: &'a [RawRecord],
    start: usize,
    context: &HeaderContext,
    layout: &mut Layout,
) -> &'a [RawRecord] {
    let (titles, body) = rows.split_at(start);
    let titles = titles.iter().filter(|row| !row.text.starts_with(b"#") && !row.is_separator());
    layout.diagnostics.extend(
        titles.map(|row| Diagnostic::new(&codes::TITLE_SKIPPED).line(row.start.line).value(&row.text)),
    );
    let is_strict = context.options.is_strict();
    let width = if is_strict { body[0].width() } else { get_dominant_width(body) };
    let expected_width = match &context.options.columns {
        Some(Columns::Names(names)) => names.len(),
        Some(Columns::Mapping(_)) => 0,
        None => context.validators.len(),
    };
    let ends_blank = body.iter().all(|row| row.width() != width || row.extent <= expected_width);
    let trailing_cell_count = if ends_blank && !is_strict { width.saturating_sub(expected_width) } else { 0 };
    // If a third of the rows suit the caller's list, the others are the malformed ones.
    let suits_list = context.options.columns.is_some()
        && body.iter().filter(|row| row.width() == expected_width).count() * 3 >= body.len();
    let width = if trailing_cell_count > 0 || suits_list { expected_width } else { width };
    layout.bounds = TableBounds { width, trailing_cell_count, header_rows: Vec::new(), body: body[0].start };
    body
}

fn get_examples(rows: &[RawRecord], column: usize, width: usize) -> Vec<String> {
    const MAX_EXAMPLES: usize = 3;
    // In a wider row the cells may be shifted, unless the spare ones are blank.
    let is_aligned =
        |row: &&RawRecord| row.width() <= width || row.extent <= width && row.continuation_count == 0;
    let cells = rows.iter().filter(is_aligned).map(|row| row.cell(column)).filter(|cell| !cell.is_empty());
    indexmap::IndexSet::<&[u8]>::from_iter(cells).into_iter().take(MAX_EXAMPLES).map(format_example).collect()
}

/// A choice whose example is the first of `rows`.
fn create_choice(id: &str, label: &str, rows: &[RawRecord]) -> Choice {
    Choice::new(id, label, rows.first().map(RawRecord::format_preview).unwrap_or_default())
}
