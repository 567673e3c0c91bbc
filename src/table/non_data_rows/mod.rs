//! Classifies parsed records that may not be rows: blank rows, repeated headers, totals, footers and other tables.
//!
//! A well-formed record is skipped unasked only if it is blank or repeats the header exactly. Any other suspicion is
//! a question (`suspects`), and until that is answered the suspect lines alone are rejected.

mod footer;
mod prefilter;
mod records;
mod second_table;
mod suspects;
mod totals;

pub use suspects::{SuspectKind, Suspects};

use super::header::Layout;
use super::names::normalize_name;
use crate::core::batch::SkipReason;
use crate::core::report::codes::rows as codes;
use crate::source::record::{MAX_TYPED_COLUMNS, RawRecord};
use crate::source::stats::ColumnStats;
use crate::source::{CellValidator, TableSource};
use footer::RowFit;
use prefilter::RowPrefilter;
use records::{Record, Records};
use second_table::SecondTable;
use std::rc::Rc;
use suspects::Verdict;

/// Column statistics are gathered from this many of the first rows.
const MAX_SAMPLE_ROWS: usize = 48;
/// A record is classified only once this many records after it are in the batch, or the file has ended.
const LOOKAHEAD_RECORDS: usize = 3;

pub struct RowClassifier {
    layout: Rc<Layout>,
    /// The header's normalized names.
    names: Vec<String>,
    suspects: Suspects,
    columns: Vec<ColumnStats>,
    sampled_count: usize,
    prefilter: RowPrefilter,
    second_table: Option<SecondTable>,
    /// Whether the first line with the label `Total`, and the first with no label, was suspect. Later ones go with it.
    is_total_suspect: Option<bool>,
    is_unlabelled_suspect: Option<bool>,
    /// The last records have exceeded the limit for closing text, and no row has followed yet.
    is_in_long_text: bool,
}

impl RowClassifier {
    pub fn new(layout: &Layout, validators: &[Option<Rc<dyn CellValidator>>], suspects: Suspects) -> Self {
        let validators = validators.iter().cloned().chain(std::iter::repeat(None));
        Self {
            layout: Rc::new(layout.clone()),
            names: layout.names.iter().take(MAX_TYPED_COLUMNS).map(|name| normalize_name(name)).collect(),
            suspects,
            columns: validators
                .take(layout.bounds.width.min(MAX_TYPED_COLUMNS))
                .map(ColumnStats::new)
                .collect(),
            sampled_count: 0,
            prefilter: RowPrefilter::new(&layout.header_records),
            second_table: None,
            is_total_suspect: None,
            is_unlabelled_suspect: None,
            is_in_long_text: false,
        }
    }

    fn width(&self) -> usize {
        self.layout.bounds.width
    }

    /// Skips or rejects the records of the source's batch that are not rows. Its last records, whose classification
    /// depends on what follows, are deferred to the next batch.
    pub fn classify_batch(&mut self, source: &mut dyn TableSource) {
        if self.sampled_count == 0 {
            self.sample_rows(&Records::new(source, self.width()));
        }
        let flagged_lines = self.flag_rows(source.batch_mut());
        let records = Records::new(source, self.width());
        let footer_line = self.find_footer(&records);
        // The row above closing text may be totals, or the first part of a broken cell.
        let last_lines =
            std::iter::successors(records.find_previous(footer_line), |&it| records.find_previous(it));
        let deferred_line =
            last_lines.take(LOOKAHEAD_RECORDS + 1).last().or(records.find_next(0).map(|it| it.0));
        let deferred_line = deferred_line.filter(|_| !records.is_last());
        let verdicts =
            self.classify_records(&records, flagged_lines, footer_line, deferred_line.unwrap_or(u64::MAX));
        if let Some((line, offset)) = deferred_line.and_then(|line| records.get_resume_position(line)) {
            source.batch_mut().defer_from(line, offset);
        }
        self.suspects.apply_verdicts(source.batch_mut(), verdicts);
    }

    /// Gathers statistics from the first rows, up to anything that may not be one.
    fn sample_rows(&mut self, records: &Records) {
        for record in records.iterate_from(0).take(MAX_SAMPLE_ROWS) {
            let (cells, fit) = (&record.cells, self.measure_fit(&record.cells));
            let may_end = record.follows_blank || fit.match_count == 0 && fit.conflict_count > 0;
            if may_end
                && self.sampled_count > 1
                && (self.sampled_count >= 8 || self.is_text_line(&record, true) || !self.fits_table(&record))
            {
                break;
            }
            if self.sampled_count > 1 && totals::has_label(cells) && fit.gap_count > 0 {
                break;
            }
            let may_be_totals =
                totals::has_label(cells) || totals::is_unlabelled(cells) && self.sampled_count > 1;
            let may_be_header =
                self.repeats_header(cells) || self.layout.extra_header_lines.0.contains(&record.line);
            if record.has_table_width
                && cells.filled_count >= self.width().min(2)
                && !may_be_totals
                && !may_be_header
            {
                self.columns
                    .iter_mut()
                    .zip(cells.cells())
                    .for_each(|(column, cell)| column.add(cell, false, b"\0"));
                self.sampled_count += 1;
            }
        }
        self.prefilter.set_probe_columns(&self.columns);
    }

    /// The verdicts on the records above `end_line`. Those from `footer_line` on are closing text.
    fn classify_records(
        &mut self,
        records: &Records,
        mut lines: Vec<u64>,
        footer_line: u64,
        end_line: u64,
    ) -> Vec<(u64, Verdict)> {
        // Besides the flagged rows: malformed and suspect records, and those on either side of a blank line.
        let block_starts = records.lines_after_blank.iter().copied().chain([footer_line]);
        lines.extend(block_starts.flat_map(|line| records.find_previous(line).into_iter().chain([line])));
        lines.extend(records.batch.malformed.iter().map(|record| record.line));
        lines.extend(records.batch.multiline_suspects.iter().map(|lines| lines.start));
        lines.extend(&self.layout.extra_header_lines.0);
        lines.sort_by_cached_key(|&line| line);
        let (mut verdicts, mut line, mut lines) = (Vec::new(), 0, lines.into_iter());
        loop {
            if self.second_table.is_none() && line < footer_line {
                line = lines.find(|&next| next >= line).unwrap_or(footer_line);
            }
            let Some(record) = records.get(line).filter(|record| record.line < end_line) else {
                return verdicts;
            };
            line = record.line + 1;
            let verdict = self
                .classify_record(records, &record, footer_line)
                .filter(|_| !records.is_edited(record.line));
            // The titles directly above a repeated header or a second table go with it.
            let title_count = match verdict {
                Some(Verdict::SecondTable(start_line)) => usize::from(start_line == record.line),
                Some(Verdict::Skip(SkipReason::RepeatedHeader)) => self.layout.title_count,
                _ => 0,
            };
            let is_title = |it: &Record| {
                self.is_text_line(it, true) && !totals::has_label(&it.cells) && !records.is_edited(it.line)
            };
            verdicts.extend(
                records.iterate_back_from(record.line).take(title_count).take_while(is_title).map(|title| {
                    let of_page = if title.has_table_width {
                        Verdict::Suspect(SuspectKind::RepeatedHeader)
                    } else {
                        Verdict::Skip(SkipReason::Preamble)
                    };
                    (
                        title.line,
                        if self.second_table.is_some() { Verdict::SecondTable(record.line) } else { of_page },
                    )
                }),
            );
            verdicts.extend(verdict.map(|verdict| (record.line, verdict)));
        }
    }

    fn classify_record(&mut self, records: &Records, record: &Record, footer_line: u64) -> Option<Verdict> {
        let (line, cells, (extra_lines, are_skipped)) =
            (record.line, &record.cells, &self.layout.extra_header_lines);
        if extra_lines.contains(&line) {
            return Some(if *are_skipped {
                Verdict::Skip(SkipReason::Header)
            } else {
                Verdict::Suspect(SuspectKind::HeaderRow)
            });
        }
        // In one column of words, the column's name may be one of them.
        if self.repeats_header(cells) && (self.width() > 1 || !self.columns[0].accepts(cells.cell(0))) {
            self.second_table = None;
            return Some(Verdict::Skip(SkipReason::RepeatedHeader));
        }
        if let Some(start_line) = self.track_second_table(records, record) {
            return Some(Verdict::SecondTable(start_line));
        }
        let next_line = records.find_next(line + 1).map_or(u64::MAX, |next| next.0);
        let is_block_end =
            next_line >= footer_line || records.lines_after_blank.binary_search(&next_line).is_ok();
        Some(Verdict::Suspect(match line >= footer_line {
            true if !record.has_table_width && !self.may_be_short_row(record) => {
                return Some(Verdict::Skip(SkipReason::Footer));
            }
            _ if cells.is_separator() => SuspectKind::Separator,
            _ if self.resembles_header(record, line >= footer_line) => SuspectKind::RepeatedHeader,
            _ if self.may_hold_totals(records, record, is_block_end) => SuspectKind::Totals,
            true => SuspectKind::Footer,
            false => get_source_suspicion(records, line)?,
        }))
    }

    /// Joined exports may each start with a byte order mark, after which a quote is text.
    fn repeats_header(&self, cells: &RawRecord) -> bool {
        let first = cells.cell(0).strip_prefix("\u{feff}".as_bytes());
        let first =
            first.map(|it| it.strip_prefix(b"\"").and_then(|it| it.strip_suffix(b"\"")).unwrap_or(it));
        let cells = first.into_iter().chain(cells.cells().take(cells.extent).skip(first.iter().len()));
        self.layout.header_records.iter().any(|header| cells.clone().eq(header.cells().take(header.extent)))
    }

    /// Whether it has the header's names in another spelling, or follows a blank line with words in place of values.
    fn resembles_header(&self, record: &Record, is_footer: bool) -> bool {
        let cells = &record.cells;
        let is_name =
            |(cell, name): (&[u8], &String)| normalize_name(&String::from_utf8_lossy(cell)) == *name;
        let has_names = || !self.names.is_empty() && cells.cells().zip(&self.names).all(is_name);
        let lacks_values =
            || matches!(self.measure_fit(cells), RowFit { match_count: 0, conflict_count: 2.., .. });
        record.has_table_width
            && cells.has_only_text()
            && (!is_footer && record.follows_blank && lacks_values() || has_names())
    }
}

fn get_source_suspicion(records: &Records, line: u64) -> Option<SuspectKind> {
    let (malformed, multiline) = (&records.batch.malformed, &records.batch.multiline_suspects);
    match malformed.binary_search_by_key(&line, |record| record.line) {
        Ok(index) => {
            (malformed[index].diagnostic.code == &codes::BROKEN_CELL).then_some(SuspectKind::BrokenCell)
        }
        Err(_) => {
            multiline.binary_search_by_key(&line, |lines| lines.start).ok().map(|_| SuspectKind::RowsInCell)
        }
    }
}
