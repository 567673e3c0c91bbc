//! What holds for the sample in any dialect: the options, and the opening lines that are no records.

use crate::options::Options;
use crate::source::Position;
use crate::source::csv::scan::Dialect;
use crate::source::csv::scan::split::count_breaks;
use crate::source::csv::{RowFormat, Window};
use crate::source::record::RawRecord;

/// About this many bytes are sampled, if they hold enough records.
pub const MAX_SAMPLE_BYTES: usize = 24 << 10;
/// A record with this many cells more than `limits.columns` is not split further.
const MAX_SPARE_CELLS: usize = 100_000;
/// Only so many opening comments are sampled. The last may be the header.
const MAX_SAMPLED_COMMENTS: usize = 32;

pub struct SniffContext<'a> {
    pub sample: Window<'a>,
    pub options: &'a Options,
    pub count_names: &'a dyn Fn(&RawRecord) -> usize,
    /// The delimiter that the options give, or that a `sep=` line names.
    pub delimiter: Option<String>,
    /// The first line that is sampled.
    pub start: Position,
}

impl<'a> SniffContext<'a> {
    pub fn new(
        mut sample: Window<'a>,
        options: &'a Options,
        count_names: &'a dyn Fn(&RawRecord) -> usize,
    ) -> Self {
        let is_tolerant = !options.is_strict();
        sample.text = sample
            .text
            .strip_suffix(b"\x1a")
            .filter(|_| sample.is_last && is_tolerant)
            .unwrap_or(sample.text);
        let (delimiter, start) = (options.delimiter.clone(), Position { at: 0, line: 1 });
        let mut context = Self { sample, options, count_names, delimiter, start };
        let (text, format) = (sample.text, context.create_format(","));
        while let at = context.start.at
            && let (end, next) = (format.dialect.find_line_end(text, at), format.find_next_line(text, at))
            && end < next
        {
            let line_starts = std::iter::successors(Some(at), |&at| Some(format.find_next_line(text, at)));
            let is_early_comment =
                line_starts.take(MAX_SAMPLED_COMMENTS).all(|at| text.get(at) == Some(&b'#'))
                    && text[at..].starts_with(b"# ");
            let named = parse_delimiter_line(&text[at..end]).filter(|_| is_tolerant);
            let is_markup = is_early_comment || matches!(&text[at..end], b"```" | b"```csv" | b"```tsv");
            let is_skipped = match options.get_header_lines().first() {
                Some(&header_line) => context.start.line < header_line,
                None => {
                    at == end
                        || named.is_some()
                        || is_tolerant && is_markup
                        || format.starts_comment(&text[at..])
                }
            };
            if !is_skipped {
                break;
            }
            context.delimiter = context.delimiter.or(named);
            context.start = Position { at: next, line: context.start.line + count_breaks(&text[at..next]) };
        }
        context
    }

    /// Whether the options give `delimiter` another meaning.
    pub fn is_reserved(&self, delimiter: &str) -> bool {
        let Options { quote, escape, comment, .. } = self.options;
        [quote, escape, comment].iter().any(|given| given.as_deref() == Some(delimiter))
    }

    /// The bytes in which to look for delimiters.
    pub fn get_search_text(&self) -> &'a [u8] {
        &self.sample.truncate(self.start.at + MAX_SAMPLE_BYTES).text[self.start.at..]
    }

    /// The options' dialect with `delimiter`.
    pub fn create_format(&self, delimiter: &str) -> RowFormat {
        let options = self.options;
        let get_byte = |text: &Option<String>| text.as_ref().and_then(|text| text.bytes().next());
        let is_usable =
            |quote: &u8| options.process_quotes != Some(false) && !delimiter.as_bytes().contains(quote);
        let quote = get_byte(&options.quote).or(Some(b'"')).filter(is_usable);
        let dialect = Dialect {
            delimiter: delimiter.to_owned(),
            quote,
            escape: get_byte(&options.escape).filter(|&escape| Some(escape) != quote && escape != b'"'),
            has_null_marker: false,
            comment: options.comment.clone(),
            line_end: options.line_end,
            max_cells: options.limits().columns.saturating_add(MAX_SPARE_CELLS),
        };
        RowFormat { dialect, ..RowFormat::default() }
    }
}

pub fn contains(text: &[u8], part: impl AsRef<[u8]>) -> bool {
    memchr::memmem::find(text, part.as_ref()).is_some()
}

/// Whether `text` has a delimiter that is not the punctuation of a sentence.
pub fn has_unspaced_delimiter(text: &[u8]) -> bool {
    text.windows(3).any(|it| b",;\t|#~^\x01\x1f".contains(&it[1]) && it[0] != b' ' && it[2] != b' ')
}

/// The delimiter in a line such as `sep=;`, which a spreadsheet may have quoted or padded.
fn parse_delimiter_line(line: &[u8]) -> Option<String> {
    let (prefix, rest) = str::from_utf8(line).ok()?.trim_start_matches('"').split_at_checked(4)?;
    let mut rest =
        prefix.eq_ignore_ascii_case("sep=").then_some(if rest == "\\t" { "\t" } else { rest })?.chars();
    let delimiter = rest.next().filter(|&it| it != '"' && !it.is_alphanumeric())?;
    rest.all(|it| it == delimiter || "\",; ".contains(it)).then(|| delimiter.into())
}
