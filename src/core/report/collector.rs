//! Counts every record and issue, and keeps the first of them.

use super::codes::header::UNANSWERED;
use super::text::to_report_text;
use super::{Code, Counts, Diagnostic, Issue, Repair, Severity, SkippedLine};
use crate::core::batch::{RecordBatch, SkipReason, Span};
use indexmap::IndexMap;
use serde::Serialize;

/// A file's index in the source, and its name.
pub type FileId<'a> = (usize, Option<&'a str>);

#[derive(Default)]
pub struct IssueCollector {
    max_issues: usize,
    pub counts: Counts,
    /// For each `Priority`, the first issues with their file's index.
    stored: [Vec<(usize, Issue)>; 4],
    issue_counts: Vec<(&'static Code, u64)>,
    repairs: Vec<Repair>,
    skipped: Vec<SkippedLine>,
    first_file_error: Option<String>,
    first_error: Option<String>,
    /// Entries not yet sent to the log; `None` if the call has no log.
    log: Option<Log>,
}

/// In a full report, each kind displaces the later ones.
#[derive(Clone, Copy)]
enum Priority {
    FileError,
    Error,
    Warning,
    /// There may be one in every row, which must not hide a skipped line.
    RowWarning,
}

#[derive(Default, Serialize)]
struct Log {
    issues: Vec<Issue>,
    repairs: Vec<Repair>,
}

pub struct Totals {
    pub issues: Vec<Issue>,
    pub issue_counts: IndexMap<&'static str, u64>,
    pub repairs: Vec<Repair>,
    pub skipped: Vec<SkippedLine>,
}

impl IssueCollector {
    pub fn new(max_issues: usize, logs: bool) -> Self {
        Self { max_issues, log: logs.then(Default::default), ..Self::default() }
    }

    /// An issue that concerns no single record. An error among these cannot be skipped, unless it stands for a
    /// question whose first choice has been applied.
    pub fn add_file_issue(&mut self, file: FileId, diagnostic: Diagnostic) {
        if diagnostic.code == &UNANSWERED {
            self.add_skippable_issue(file, diagnostic);
        } else if diagnostic.code.severity == Severity::Error {
            self.first_file_error.get_or_insert_with(|| format_message(file, &diagnostic));
            self.store(Priority::FileError, file, diagnostic.code, || diagnostic);
        } else {
            self.add(file, diagnostic.code, || diagnostic);
        }
    }

    /// An error that concerns no single record, and that `onInvalid: "skip"` goes past.
    pub fn add_skippable_issue(&mut self, file: FileId, diagnostic: Diagnostic) {
        self.first_error.get_or_insert_with(|| format_message(file, &diagnostic));
        self.store(Priority::FileError, file, diagnostic.code, || diagnostic);
    }

    pub fn count_warnings(&self) -> u64 {
        self.issue_counts
            .iter()
            .filter(|counted| counted.0.severity == Severity::Warning)
            .map(|counted| counted.1)
            .sum()
    }

    /// `diagnostic` is called only if the issue is kept or logged.
    #[inline]
    pub fn add(&mut self, file: FileId, code: &'static Code, diagnostic: impl FnOnce() -> Diagnostic) {
        match code.severity {
            Severity::Error if self.first_error.is_none() => {
                let diagnostic = diagnostic();
                self.first_error = Some(format_message(file, &diagnostic));
                self.store(Priority::Error, file, code, || diagnostic);
            }
            Severity::Error => self.store(Priority::Error, file, code, diagnostic),
            Severity::Warning => self.store(Priority::Warning, file, code, diagnostic),
        }
    }

    /// Like `add`, for a warning of the app's own rules about a row.
    pub fn add_row_warning(
        &mut self,
        file: FileId,
        code: &'static Code,
        diagnostic: impl FnOnce() -> Diagnostic,
    ) {
        self.store(Priority::RowWarning, file, code, diagnostic);
    }

    fn store(
        &mut self,
        priority: Priority,
        file: FileId,
        code: &'static Code,
        diagnostic: impl FnOnce() -> Diagnostic,
    ) {
        match self.issue_counts.iter_mut().find(|counted| std::ptr::eq(counted.0, code)) {
            Some(counted) => counted.1 += 1,
            None => self.issue_counts.push((code, 1)),
        }
        let has_capacity = self.stored[priority as usize].len() < self.max_issues;
        if has_capacity || self.log.is_some() {
            let issue = diagnostic().into_issue(file.1);
            self.log.iter_mut().for_each(|log| log.issues.push(issue.clone()));
            self.stored[priority as usize].extend(has_capacity.then_some((file.0, issue)));
        }
    }

    /// Counts a batch's records, and takes its warnings and repairs.
    pub fn add_batch(&mut self, file: FileId, batch: &RecordBatch, accepted: usize) {
        let records = batch.rows.len() + batch.malformed.len();
        self.counts.records += records as u64;
        self.counts.accepted += accepted as u64;
        self.counts.rejected += (records - accepted) as u64;
        self.counts.repaired += batch.repairs.chunk_by(|a, b| a.line == b.line).count() as u64;
        self.counts.skipped += batch.skipped.iter().map(|lines| lines.count).sum::<u64>();
        let listed = batch.skipped.iter().filter(|lines| lines.reason != SkipReason::Blank);
        self.skipped.extend(listed.take(self.max_issues - self.skipped.len()).map(|lines| SkippedLine {
            file: file.1.map(str::to_owned),
            line: lines.line,
            text: to_report_text(batch.text.get(lines.raw)),
            reason: lines.reason,
        }));
        for warning in &batch.warnings {
            self.add_file_issue(file, warning.clone());
        }
        self.add_repairs(file, batch);
    }

    fn add_repairs(&mut self, file: FileId, batch: &RecordBatch) {
        let capacity = self.max_issues - self.repairs.len();
        let needed = if self.log.is_some() { usize::MAX } else { capacity };
        let get_text = |span: Span| to_report_text(batch.text.get(span));
        for (index, entry) in batch.repairs.iter().enumerate().take(needed) {
            let (before, after) = (get_text(entry.before), get_text(entry.after));
            let repair = Repair {
                code: entry.code.id,
                file: file.1.map(str::to_owned),
                line: entry.line,
                before,
                after,
            };
            self.log.iter_mut().for_each(|log| log.repairs.push(repair.clone()));
            self.repairs.extend((index < capacity).then_some(repair));
        }
    }

    /// JSON of what was found since the last call, if the app has a log and there is anything.
    pub fn take_log(&mut self) -> Option<String> {
        let log = self.log.as_mut().filter(|log| log.issues.len() + log.repairs.len() > 0)?;
        serde_json::to_string(&std::mem::take(log)).ok()
    }

    pub fn is_valid(&self) -> bool {
        !self.blocks_output(false)
    }

    /// Whether the output must be discarded. With `skips_rows`, rejected rows alone do not cause that.
    pub fn blocks_output(&self, skips_rows: bool) -> bool {
        self.first_file_error.is_some() || !skips_rows && self.first_error.is_some()
    }

    /// The reason why the output must be discarded, if there is one.
    pub fn get_refusal(&self, skips_rows: bool) -> Option<String> {
        let Counts { rejected, records, .. } = self.counts;
        let has_question = self.issue_counts.iter().any(|counted| counted.0 == &UNANSWERED);
        let describe_row_errors = |first: &String| match rejected {
            0 if !has_question => first.clone(),
            0 => format!(
                "{first} Pass the answer in the option \"answers\"; report.questions has the choices."
            ),
            _ => format!(
                "{rejected} of {records} rows were rejected. {first} Fix the rows, or leave them out with onInvalid: \"skip\"."
            ),
        };
        self.first_file_error
            .clone()
            .or_else(|| self.first_error.as_ref().filter(|_| !skips_rows).map(describe_row_errors))
    }

    pub fn into_totals(self) -> Totals {
        let mut issues: Vec<_> = self.stored.into_iter().flatten().take(self.max_issues).collect();
        // With a key of 64 bits, this shares its sorting code with the engine's other sorts.
        issues.sort_by_cached_key(|(file, issue)| (*file as u64) << 40 | issue.line.unwrap_or(0));
        let mut issue_counts = IndexMap::new();
        for (code, count) in self.issue_counts {
            *issue_counts.entry(code.id).or_default() += count;
        }
        Totals {
            issues: issues.into_iter().map(|stored| stored.1).collect(),
            issue_counts,
            repairs: self.repairs,
            skipped: self.skipped,
        }
    }
}

fn format_message(file: FileId, diagnostic: &Diagnostic) -> String {
    let message = diagnostic.format_with_location();
    file.1.map(|name| format!("{name}: {message}")).unwrap_or(message)
}
