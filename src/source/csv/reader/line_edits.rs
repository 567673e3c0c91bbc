//! The `edits` that apply to a whole record, and so have to be applied before it is split.

use crate::core::report::Diagnostic;
use crate::core::report::codes::rows as codes;
use crate::options::{Edit, Options};
use crate::source::TableBounds;

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum LineEdit {
    Replace(String),
    Remove,
    RefuseRepair,
}

pub struct LineEdits {
    /// In line order, one per line.
    edits: Vec<(u64, LineEdit)>,
    /// The index of the first edit that the reader has not passed.
    next_index: usize,
    /// Edits below this index have been applied or reported, although the reader may pass them again.
    handled_count: usize,
}

impl LineEdits {
    pub fn new(bounds: &TableBounds, options: &Options) -> Self {
        let convert = |edit: &Edit| match edit {
            // Header detection has applied it.
            Edit { text: Some(_), line, .. } if matches!(&bounds.header_rows[..], [only] if only.start == *line) => {
                None
            }
            Edit { text: Some(text), .. } => Some((edit.line, LineEdit::Replace(text.clone()))),
            Edit { remove: Some(true), .. } => Some((edit.line, LineEdit::Remove)),
            Edit { repair: Some(false), .. } => Some((edit.line, LineEdit::RefuseRepair)),
            _ => None,
        };
        // Reversed, so that `dedup_by_key` keeps the later of two edits on one line.
        let mut edits: Vec<_> = options.edits.iter().flatten().rev().filter_map(convert).collect();
        edits.sort_by_cached_key(|edit| edit.0);
        edits.dedup_by_key(|edit| edit.0);
        Self { edits, next_index: 0, handled_count: 0 }
    }

    /// The first edited line from `line` on, or `u64::MAX`.
    pub fn get_next_line(&self, line: u64) -> u64 {
        self.edits[self.next_index..]
            .iter()
            .map(|edit| edit.0)
            .find(|&edited| edited >= line)
            .unwrap_or(u64::MAX)
    }

    pub fn take(&mut self, line: u64) -> Option<LineEdit> {
        let (_, edit) = self.edits.get(self.next_index).filter(|edit| edit.0 == line)?;
        self.next_index += 1;
        Some(edit.clone())
    }

    /// Goes back to `line`, which the reader is about to read again.
    pub fn seek(&mut self, line: u64) {
        self.handled_count = self.handled_count.max(self.next_index);
        self.next_index = self.edits[..self.next_index].partition_point(|edit| edit.0 < line);
    }

    /// Reports the edits above `line`, at which no record starts.
    pub fn report_unmatched(&mut self, line: u64, warnings: &mut Vec<Diagnostic>) {
        while let Some(&(edited, _)) = self.edits.get(self.next_index).filter(|edit| edit.0 < line) {
            if self.next_index >= self.handled_count {
                warnings.push(Diagnostic::new(&codes::UNMATCHED_EDIT).line(edited));
            }
            self.next_index += 1;
        }
    }
}
