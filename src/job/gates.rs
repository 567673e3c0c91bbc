//! The options `minRows` and `failOn`, which judge the table as a whole.

use super::context::Context;
use super::file_set::FileSet;
use crate::core::report::codes::values as codes;
use crate::core::report::{Diagnostic, IssueCollector};
use crate::options::FailOn;

/// Runs once `collector` has every other issue.
pub fn apply_gates(context: &Context, source: &FileSet, collector: &mut IssueCollector) {
    // One edited row says nothing about its table.
    if !context.call.verb.checks_keys() {
        return;
    }
    let (options, counts) = (&context.options, collector.counts);
    // These issues belong to no file, and are listed last.
    let table = (usize::MAX, None);
    let question_count =
        source.files.iter().map(|file| file.metadata.questions.borrow().open.len() as u64).sum();
    for (kind, code, count) in [
        (FailOn::Warning, &codes::FAIL_ON_WARNING, collector.count_warnings()),
        (FailOn::Repair, &codes::FAIL_ON_REPAIR, counts.repaired),
        (FailOn::Question, &codes::FAIL_ON_QUESTION, question_count),
    ] {
        if count > 0 && options.fail_on.as_ref().is_some_and(|kinds| kinds.contains(&kind)) {
            collector.add_skippable_issue(table, Diagnostic::new(code).detail("count", count));
        }
    }
    if let Some(limit) = options.min_rows.filter(|&limit| counts.accepted < limit) {
        let diagnostic = Diagnostic::new(&codes::TOO_FEW_ROWS).detail("count", counts.accepted);
        collector.add_file_issue(table, diagnostic.detail("limit", limit));
    }
}
