//! The parts of a dialect besides its delimiter. Each stays at its default unless the sample shows otherwise.

use super::context::contains;
use super::score::{get_consistency, is_value};
use super::{COMMON_DELIMITERS, Candidate, Context};
use crate::core::error::Result;
use crate::core::report::Questions;
use crate::core::report::codes::header::BACKSLASHES;
use crate::source::cells::Quoting;
use crate::source::csv::dump::{BackslashUsage, CHOICE_IDS, inspect_backslashes};
use crate::source::csv::scan::{Wrapping, dump, is_border};
use crate::source::record::RawRecord;

const LONG_DELIMITERS: [&str; 9] = ["|~|", "~|~", "||", " | ", " , ", " ; ", ", ", "; ", "| "];

/// The candidate for `delimiter`, with the quote, escape and wrapping that suit the sample.
pub fn find_quoting(context: &Context, delimiter: &str) -> Candidate {
    let default = Candidate::read(context, context.create_format(delimiter));
    if default.format.dialect.quote.is_none() || context.options.is_strict() || default.rows.is_empty() {
        return default;
    }
    let variants = [try_apostrophes, try_backslashes, try_unwrapping, try_no_quotes];
    variants.iter().fold(default, |best, try_variant| try_variant(context, &best).unwrap_or(best))
}

fn has_quotes(row: &RawRecord) -> bool {
    row.count_quoted() > 0
}

/// Apostrophes are quotes if they wrap several cells of the first row, or make the rows more consistent.
fn try_apostrophes(context: &Context, default: &Candidate) -> Option<Candidate> {
    let options = context.options;
    let is_inferred = options.quote.is_none()
        && options.process_quotes.is_none()
        && options.escape.as_deref() != Some("\"");
    let has_apostrophe = |row: &RawRecord| !has_quotes(row) && row.cells().any(|it| it.starts_with(b"'"));
    (is_inferred && default.rows.iter().any(has_apostrophe)).then_some(())?;
    let variant = default.read_variant(context, |format| format.dialect.quote = Some(b'\''))?;
    let gain = get_consistency(&variant) - get_consistency(default);
    let is_better = gain > 0.0 || variant.get_table_rows()[0].count_quoted() > 1 && gain > -0.1;
    (is_better && variant.get_share(has_quotes) > default.get_share(has_quotes)).then_some(variant)
}

/// A backslash is the escape if that makes the rows more consistent, or if they have MySQL's `\N` and escapes.
fn try_backslashes(context: &Context, default: &Candidate) -> Option<Candidate> {
    let dialect = &default.format.dialect;
    let text = &context.sample.text[context.start.at..default.rows.last()?.next.at];
    let escapable = [dialect.quote?, dialect.delimiter.as_bytes()[0], b'\n', b'\r', b'\\'];
    (context.options.escape.is_none() && escapable.iter().any(|&it| contains(text, [b'\\', it])))
        .then_some(())?;
    let variant = default.read_variant(context, |format| format.dialect.escape = Some(b'\\'))?;
    let has_null = default.rows.iter().flat_map(RawRecord::cells).any(|cell| cell == dump::NULL);
    let gain = get_consistency(&variant) - get_consistency(default);
    (gain > 0.0 || gain == 0.0 && has_null && dump::has_only_quoted_escapes(text)).then_some(variant)
}

/// Many programs write tab-separated text without quoting, so a cell may simply start with a quote.
fn try_no_quotes(context: &Context, default: &Candidate) -> Option<Candidate> {
    let is_inferred = context.options.process_quotes.is_none() && context.options.quote.is_none();
    let is_plain = default.format.dialect.delimiter == "\t" && default.format.dialect.escape.is_none();
    let broken_count = default.rows.iter().filter(|row| row.split.quoting >= Quoting::Broken).count();
    (is_inferred && is_plain && broken_count > 1 && !default.rows.iter().any(has_quotes)).then_some(())?;
    default
        .read_variant(context, |format| format.dialect.quote = None)
        .filter(|it| get_consistency(it) == 1.0)
}

/// A spreadsheet that held each line in one cell saves that cell in quotes, or pads it: `a,b,c;;`.
fn try_unwrapping(context: &Context, default: &Candidate) -> Option<Candidate> {
    let (dialect, rows) = (&default.format.dialect, default.get_uncommented_rows());
    let is_wrapped =
        |row: &&RawRecord| row.width() == 1 && has_quotes(row) && contains(&row.text, &dialect.delimiter);
    let (padding, first) = (
        Wrapping::Spreadsheet.get_outer_dialect(dialect).delimiter.as_bytes()[0],
        &default.get_table_rows()[0].text,
    );
    let is_padded = first
        .iter()
        .position(|&it| it == padding)
        .is_some_and(|at| first[at..].iter().all(|&it| it == padding));
    let are_padded =
        is_padded && rows.len() > 1 && default.get_share(|row| row.text.contains(&padding)) > 0.9;
    (are_padded || rows.iter().filter(is_wrapped).count() * 2 > rows.len()).then_some(())?;
    let variant = default.read_variant(context, |format| format.wrapping = Some(Wrapping::Spreadsheet))?;
    let (first, below) = variant.get_table_rows().split_first()?;
    // `"City, State"` names one column.
    let is_prose = dialect.delimiter.ends_with(' ') || first.logical_width() == 1;
    let is_header =
        are_padded || first.start == rows[0].start && !is_prose || first.count_named_values(below) > 0;
    (is_header && first.value_count() > 1 && !is_value(&first.text) && get_consistency(&variant) > 0.8)
        .then_some(variant)
}

/// Replaces a delimiter by a longer form such as `", "` or `||`, if the first row has only that and most others have
/// it too. A row that omits a space is then repaired, whereas the short form would leave one in every other cell.
pub fn find_long_form(context: &Context, short: Candidate) -> Candidate {
    let delimiter = short.format.dialect.delimiter.as_str();
    let is_used = |long: &&str| {
        long.contains(delimiter)
            && short.get_table_rows().first().is_some_and(|first| contains(&first.text, long))
            && short.get_share(|row| row.width() == 1 || contains(&row.text, long)) > 0.5
    };
    let is_better = |long: &Candidate| {
        let Some(first) = long.get_table_rows().first().filter(|first| first.width() > 1) else {
            return false;
        };
        let is_split = first
            .cells()
            .zip(&first.split.cells)
            .all(|(text, it)| it.is_quoted || !contains(text, delimiter));
        let is_even = long.get_share(|row| row.width() == first.width()) > 0.5;
        // The long form may occur only in a title and inside quoted cells.
        let get_quoted_share =
            |it: &Candidate| it.get_share(|row| has_quotes(row) && row.split.quoting == Quoting::Valid);
        is_split
            && get_quoted_share(long) + 0.25 > get_quoted_share(&short)
            && first.split.quoting < Quoting::Broken
            && (is_even || get_consistency(long) >= get_consistency(&short))
    };
    let is_allowed = !context.options.is_strict() && COMMON_DELIMITERS.contains(&delimiter);
    let long_forms = LONG_DELIMITERS.into_iter().filter(|long| is_allowed && is_used(long));
    let long = long_forms.map(|long| find_quoting(context, long)).find(is_better);
    long.unwrap_or(short)
}

/// A database may have written a file that has tabs and needs no quotes, or that quotes all its text. The former is a
/// dump if it has `\N` and no other backslashes than escapes. Otherwise only an answer makes a file one.
pub fn resolve_dump(context: &Context, mut candidate: Candidate, questions: &Questions) -> Result<Candidate> {
    let (options, dialect, rows) = (context.options, &candidate.format.dialect, candidate.get_table_rows());
    let is_inferred = !options.is_strict()
        && options.quote.is_none()
        && options.process_quotes != Some(true)
        && options.escape.as_deref().is_none_or(|escape| escape == "\\");
    let cells = || rows.iter().flat_map(|row| row.cells().zip(&row.split.cells));
    let needs_quotes =
        cells().any(|(text, cell)| cell.is_quoted && text.iter().any(|it| b"\t\n\r\"".contains(it)));
    let quoted_share = candidate.get_share(has_quotes);
    let is_plain = dialect.delimiter == "\t" && !needs_quotes && quoted_share <= 0.5;
    let is_text = |text: &[u8]| text.iter().any(u8::is_ascii_lowercase);
    let has_doubled_quote =
        |text: &[u8]| text.windows(3).any(|it| matches!(it, [before, b'"', b'"'] if *before != b'\\'));
    let is_enclosed = quoted_share > 0.5
        && !cells().any(|(text, _)| has_doubled_quote(text))
        && cells().skip(rows[0].width()).all(|(text, it)| it.is_quoted || !is_text(text));
    if !is_inferred
        || !is_plain && !is_enclosed
        || rows[0].width() == 1
        || candidate.format.wrapping.is_some()
    {
        return Ok(candidate);
    }
    let usage = inspect_backslashes(context.sample.text, context.sample.is_last, dialect);
    let is_dump = match (questions.answer(BACKSLASHES.id, None, &CHOICE_IDS)?, usage) {
        (Some(choice), _) => choice == 1,
        (None, BackslashUsage::Literal) => false,
        // A dump keeps quotes as text, so beside those `\N` alone is too little evidence.
        (None, BackslashUsage::Escapes { has_null: true, has_other_escapes, .. })
            if is_plain && (has_other_escapes || quoted_share == 0.0) =>
        {
            true
        }
        (None, _) => {
            candidate.format.may_have_escapes = dialect.escape.is_none();
            false
        }
    };
    let quote = candidate.format.dialect.quote.filter(|_| !is_plain);
    let dump = is_dump.then(|| {
        candidate.read_variant(context, |it| (it.dialect.quote, it.dialect.escape) = (quote, Some(b'\\')))
    });
    Ok(dump.flatten().unwrap_or(candidate))
}

/// A table with bars, whose first line is adjacent to a border, as in Markdown, database consoles and SAP lists.
pub fn find_ascii_table(context: &Context) -> Option<Candidate> {
    const MAX_LINES: usize = 10;
    // The upper border counts even if the header's line is given.
    let text = &context.sample.text[..context.start.at + context.get_search_text().len()];
    let lines = text.split(|byte| matches!(byte, b'\r' | b'\n')).map(<[u8]>::trim_ascii);
    let lines = Vec::from_iter(lines.filter(|line| !line.is_empty()).take(MAX_LINES));
    let find_bar = |line: &[u8]| ["│", "|"].into_iter().find(|bar| contains(line, bar) && !is_border(line));
    let (index, bar) = lines.iter().enumerate().find_map(|(index, line)| Some((index, find_bar(line)?)))?;
    let (first, next) = (lines[index], *lines.get(index + 1)?);
    let has_side_borders = first.starts_with(bar.as_bytes()) && first.ends_with(bar.as_bytes());
    let is_short_border = next.contains(&b'-') && next.iter().all(|byte| b"|-: ".contains(byte));
    let has_border = match has_side_borders {
        true => is_border(next) || is_short_border || index > 0 && is_border(lines[index - 1]),
        // Dashes without a joint may underline a title.
        false => {
            is_border(next)
                && [bar, "+", "┼"].iter().any(|it| contains(next, it))
                && contains(first, format!(" {bar}"))
        }
    };
    // A quoted cell of an ordinary file may hold such a table.
    let is_allowed = !context.options.is_strict() && !lines[..=index].iter().any(|line| line.contains(&b'"'));
    (has_border && is_allowed && context.delimiter.as_deref().is_none_or(|given| given == bar))
        .then_some(())?;
    let mut format = context.create_format(bar);
    format.wrapping = Some(Wrapping::AsciiTable { has_side_borders });
    let mut candidate = Candidate::read(context, format);
    let has_bar = |row: &RawRecord| contains(&context.sample.text[row.start.at..row.end], bar);
    candidate.rows.drain(..candidate.rows.iter().position(has_bar)?);
    // A box may also be a banner above the table.
    (candidate.rows.iter().filter(|row| has_bar(row)).count() * 2 > candidate.rows.len()).then_some(candidate)
}
