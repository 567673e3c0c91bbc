//! Opens a workbook, and selects the sheet to read.

use crate::core::error::{Error, ErrorCode, Result};
use crate::core::host::Workbook;
use crate::core::protocol::Module;
use crate::core::report::codes::input as codes;
use crate::core::report::{Choice, Diagnostic, Questions, Sheet};
use crate::options::Options;
use crate::source::csv::decode::Encoding;
use crate::source::record::RawRecord;
use crate::source::workbook::parse_sample;
use crate::table::header::ExpectedColumns;
use std::cell::RefCell;
use std::rc::Rc;

pub struct SelectedSheet {
    pub sheets: Vec<Sheet>,
    /// Into `sheets`.
    pub index: usize,
    /// The open question `sheet`, and the warning about hidden cells.
    pub diagnostics: Vec<Diagnostic>,
    /// `None` after `close`.
    workbook: RefCell<Option<Rc<dyn Workbook>>>,
}

/// The workbook of the file that `encoding` belongs to.
async fn load_workbook(encoding: &Encoding, options: &Options) -> Result<Rc<dyn Workbook>> {
    encoding.channel.load(Module::Workbook).await;
    let (workbook, mut stream) =
        (encoding.host.create_workbook(), encoding.channel.open(encoding.file, true));
    while let chunk @ [_, ..] = stream.take(usize::MAX).await {
        workbook.push(chunk);
    }
    workbook.open(&options.limits())?;
    Ok(workbook)
}

impl SelectedSheet {
    /// Also returns the sheet's first rows. `not_csv` is the error with which the file was refused as text.
    pub async fn open(
        encoding: &Encoding,
        options: &Options,
        expected: &ExpectedColumns,
        questions: &RefCell<Questions>,
        not_csv: Error,
    ) -> Result<(Self, Vec<RawRecord>)> {
        if !not_csv.details.contains_key("container") {
            return Err(not_csv);
        }
        match load_workbook(encoding, options).await {
            Ok(workbook) => Self::select(workbook, options, expected, &mut questions.borrow_mut()),
            Err(error) => Err(if error.code == ErrorCode::NotCsv { not_csv } else { error }),
        }
    }

    fn select(
        workbook: Rc<dyn Workbook>,
        options: &Options,
        expected: &ExpectedColumns,
        questions: &mut Questions,
    ) -> Result<(Self, Vec<RawRecord>)> {
        let (sheets, candidates) = workbook.list_sheets(options.sheet.as_ref())?;
        let (mut index, mut diagnostics) = (candidates[0], Vec::new());
        if candidates.len() > 1 {
            let (mut choices, mut best_count, mut runner_up_count) = (Vec::new(), 0, 0);
            for &candidate in &candidates {
                let (rows, name) =
                    (parse_sample(&workbook.read_sample(candidate, None)?), &sheets[candidate].name);
                let count = rows.iter().map(|row| expected.count_matches(row.cells())).max().unwrap_or(0);
                runner_up_count = runner_up_count.max(count.min(best_count));
                if count > best_count {
                    (index, best_count) = (candidate, count);
                }
                let example = rows.iter().find(|row| row.filled_count > 1).or(rows.first());
                choices.push(Choice::new(
                    name,
                    name,
                    example.map(RawRecord::format_preview).unwrap_or_default(),
                ));
            }
            let is_only_complete = best_count >= expected.column_count && best_count > runner_up_count;
            let subject = Diagnostic::new(&codes::SHEET);
            match questions.ask(subject.clone(), choices)? {
                Some(choice) => index = candidates[choice],
                None if is_only_complete || best_count > 2 * runner_up_count => _ = questions.open.pop(),
                None => diagnostics.push(subject),
            }
        }
        let last_header_line = options.get_header_lines().last().map_or(0, |&line| line as u32);
        let rows = parse_sample(&workbook.read_sample(index, Some(last_header_line))?);
        if rows.is_empty() {
            return Err(Error::empty_file());
        }
        let ranges = workbook.format_hidden_ranges(index);
        if !ranges.is_empty() {
            diagnostics.push(Diagnostic::new(&codes::HIDDEN_CELLS).detail("ranges", ranges));
        }
        Ok((Self { sheets, index, diagnostics, workbook: Some(workbook).into() }, rows))
    }

    /// Loads the file again after `close`.
    pub async fn get_workbook(&self, encoding: &Encoding, options: &Options) -> Result<Rc<dyn Workbook>> {
        let cached = self.workbook.borrow().clone();
        match cached {
            Some(workbook) => Ok(workbook),
            None => load_workbook(encoding, options).await,
        }
    }

    /// Frees the file, so that only one of several is in memory.
    pub fn close(&self) {
        self.workbook.take();
    }
}
