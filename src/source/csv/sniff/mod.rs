//! Finds the dialect from one sample: the first lines of the file.
//!
//! Each delimiter that occurs there gives one `candidate`, in the `variants` of quoting and spacing that suit it.
//! Each candidate gets one `score`. The highest wins, and a tie is a question.

mod candidate;
mod context;
mod score;
mod variants;

use super::{RowFormat, Window};
use crate::core::error::{Error, Result};
use crate::core::report::codes::header as codes;
use crate::core::report::{Choice, Diagnostic, Questions};
use crate::options::Options;
use crate::source::record::RawRecord;
use candidate::DialectCandidate as Candidate;
use context::{SniffContext as Context, contains};
use score::{Ambiguity, Score};

const COMMON_DELIMITERS: [&str; 4] = [",", ";", "\t", "|"];
const RARE_DELIMITERS: [&str; 11] = ["\x1f", "\x01", "¦", "§", "~", "^", "::", "#", "!", ":", " "];

pub struct SniffResult {
    pub format: RowFormat,
    /// The sampled records that are not blank, with their cells unescaped. There is at least one.
    pub rows: Vec<RawRecord>,
    /// The issue that stands for the question `delimiter`, while that is open.
    pub unanswered: Option<Diagnostic>,
}

/// `None` if the `sample` is too short. `count_names` counts the expected column names in a record.
pub fn sniff(
    sample: Window,
    options: &Options,
    count_names: &dyn Fn(&RawRecord) -> usize,
    questions: &mut Questions,
) -> Result<Option<SniffResult>> {
    let context = Context::new(sample, options, count_names);
    let (mut best, runner_up) = rank_candidates(&context);
    if best.is_truncated && sample.text.len() < options.limits().record_bytes {
        return Ok(None);
    }
    check_has_rows(&context, &best)?;
    let mut unanswered = None;
    if let Some(runner_up) = runner_up.filter(|runner_up| !runner_up.rows.is_empty()) {
        let subject = Diagnostic::new(&codes::WHICH_DELIMITER).line(best.get_table_rows()[0].start.line);
        let (choice, issue) = questions.require(subject, [&best, &runner_up].map(create_choice).into())?;
        (best, unanswered) = (if choice == 0 { best } else { runner_up }, issue);
    }
    let Candidate { mut format, mut rows, .. } = variants::resolve_dump(&context, best, questions)?;
    format.dialect.has_null_marker = format.dialect.escape == Some(b'\\');
    rows.iter_mut()
        .filter(|row| !row.is_resplit)
        .for_each(|row| format.unescape_cells(row, options.is_strict()));
    Ok(Some(SniffResult { format, rows, unanswered }))
}

/// The best candidate, and another if the sample fits both.
fn rank_candidates(context: &Context) -> (Candidate, Option<Candidate>) {
    if let Some(candidate) = variants::find_ascii_table(context) {
        return (candidate, None);
    }
    if let Some(delimiter) = &context.delimiter {
        return (variants::find_quoting(context, delimiter).resplit_first_row(context), None);
    }
    let mut ranking: Vec<(Score, Candidate)> = Vec::new();
    for delimiter in COMMON_DELIMITERS.into_iter().chain(RARE_DELIMITERS) {
        // To beat a delimiter that splits every line equally, another has to split the first line too.
        let uniform = ranking.first().filter(|(score, _)| score.is_uniform);
        let text = uniform.map_or(context.get_search_text(), |(_, best)| &best.get_table_rows()[0].text);
        let is_part = delimiter == ":" && uniform.is_some_and(|(_, it)| it.format.dialect.delimiter == "::");
        if !contains(text, delimiter) || context.is_reserved(delimiter) || is_part {
            continue;
        }
        let candidate = variants::find_long_form(context, variants::find_quoting(context, delimiter));
        if let Some(score) = score::get_score(context, &candidate) {
            ranking.insert(ranking.partition_point(|(it, _)| it.value >= score.value), (score, candidate));
        }
    }
    let mut ranking = ranking.into_iter();
    let Some((score, best)) = ranking.next() else { return (read_one_column(context), None) };
    if let Some((_, runner_up)) = ranking.next().filter(|(other, _)| score.ties_with(other)) {
        return (best, Some(runner_up));
    }
    let best = best.resplit_first_row(context);
    match score.ambiguity {
        Ambiguity::MayBeOneColumn if !best.rows[0].is_resplit => (best, Some(read_one_column(context))),
        Ambiguity::LikelyOneColumn => (read_one_column(context), Some(best)),
        _ => (best, None),
    }
}

/// Reads each line as one cell, with a delimiter that splits none of them.
fn read_one_column(context: &Context) -> Candidate {
    let by_comma = variants::find_quoting(context, ",");
    let is_split = !context.options.is_strict() && by_comma.rows.iter().any(|row| row.width() > 1);
    let unused =
        ["\t", "|", "\x1f"].into_iter().find(|it| is_split && !contains(context.get_search_text(), it));
    unused.map_or(by_comma, |delimiter| variants::find_quoting(context, delimiter))
}

fn check_has_rows(context: &Context, candidate: &Candidate) -> Result<()> {
    let Window { text, is_last } = context.sample;
    match context.options.get_header_lines().first() {
        _ if !candidate.rows.is_empty() => Ok(()),
        _ if !is_last => Err(Error::limit(format!(
            "No row ends within the file's first {} bytes. Check that it is a CSV file, or raise limits.recordBytes.",
            text.len()
        )).with_limit("recordBytes", context.options.limits().record_bytes)),
        Some(&line) if line > 1 && !text.trim_ascii().is_empty() => Err(Error::no_header_line(line)),
        _ => Err(Error::empty_file()),
    }
}

fn create_choice(candidate: &Candidate) -> Choice {
    let first = &candidate.get_table_rows()[0];
    let (id, label) = match candidate.format.dialect.delimiter.as_str() {
        _ if first.width() == 1 => ("none", "Nothing: there is one column"),
        " " => ("space", "Spaces"),
        "\t" => ("tab", "Tabs"),
        it if it.contains(',') => ("comma", "Commas"),
        it if it.contains(';') => ("semicolon", "Semicolons"),
        it if it.contains('|') => ("pipe", "Vertical bars"),
        other => (other, other),
    };
    Choice::new(id, label, first.format_preview())
}
