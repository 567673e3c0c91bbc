//! Detects the layout of a file, with its dialect or its sheet, and opens it as a source for each pass.

use super::sheet::SelectedSheet;
use crate::core::error::{Error, Result};
use crate::core::report::Questions;
use crate::core::report::codes::input::SHEET;
use crate::options::Options;
use crate::source::csv::decode::Encoding;
use crate::source::csv::sniff::{SniffResult, sniff};
use crate::source::csv::{CsvSource, ReaderConfig, RowFormat, TextWindow, WINDOW_BYTES, Window};
use crate::source::record::RawRecord;
use crate::source::workbook::SheetSource;
use crate::source::{CellValidator, TableSource};
use crate::table::header::{ExpectedColumns, HeaderContext, Layout, detect_layout};
use crate::table::non_data_rows::{SuspectKind, Suspects};
use std::cell::{Cell, RefCell};
use std::rc::Rc;

pub struct Table {
    pub format: RowFormat,
    pub layout: Layout,
    /// `None` unless the file is a workbook.
    pub sheet: Option<SelectedSheet>,
    encoding: Rc<Encoding>,
    questions: Rc<RefCell<Questions>>,
    /// How often the first window had to grow until it held a sample.
    fill_count: usize,
    /// The first pass continues from that window.
    first_window: Cell<Option<TextWindow>>,
}

impl Table {
    pub async fn detect(
        encoding: &Rc<Encoding>,
        options: &Options,
        validators: &[&dyn CellValidator],
        questions: &Rc<RefCell<Questions>>,
    ) -> Result<Self> {
        let (expected, max_bytes) =
            (ExpectedColumns::new(options, validators), options.limits().record_bytes);
        let (mut window, mut fill_count, mut sheet) = (TextWindow::open(encoding, false), 0, None);
        let (format, layout, is_fully_sampled) = loop {
            if window.batch.window > max_bytes.saturating_mul(2).max(WINDOW_BYTES) {
                return Err(Error::limit(format!(
                    "The file's first rows are longer than {max_bytes} bytes. If that is right, raise limits.recordBytes."
                )).with_limit("recordBytes", max_bytes));
            }
            let mut sheet_rows = None;
            if let Err(error) = window.grow(WINDOW_BYTES).await {
                let (selected, rows) =
                    SelectedSheet::open(encoding, options, &expected, questions, error).await?;
                (sheet, sheet_rows) = (Some(selected), Some(rows));
            }
            fill_count += 1;
            let sample = Window { text: window.batch.text.bytes(), is_last: window.is_at_end };
            let questions = &mut questions.borrow_mut();
            let count_names = &|row: &RawRecord| expected.count_matches(row.cells());
            let sniffed = match sheet_rows {
                Some(rows) => Some(SniffResult { format: RowFormat::default(), rows, unanswered: None }),
                None => sniff(sample, options, count_names, questions)?,
            };
            let Some(SniffResult { format, rows, unanswered }) = sniffed else { continue };
            let context = HeaderContext { options, validators, expected: &expected, format: &format };
            let mut layout = detect_layout(&rows, &context, questions)?;
            layout.setting = layout.setting.filter(|_| unanswered.is_none() && !questions.is_open(&SHEET));
            layout.diagnostics.extend(unanswered);
            if let Some(SelectedSheet { diagnostics, .. }) = &mut sheet {
                diagnostics.append(&mut layout.diagnostics);
                std::mem::swap(diagnostics, &mut layout.diagnostics);
            }
            let is_fully_sampled =
                window.is_at_end && rows.last().is_some_and(|last| last.next.at == sample.text.len());
            break (format, layout, is_fully_sampled);
        };
        let (encoding, questions) = (encoding.clone(), questions.clone());
        let mut table =
            Self { format, layout, sheet, encoding, questions, fill_count, first_window: Cell::new(None) };
        let window = table.sheet.is_none().then_some(window);
        if !options.is_strict() {
            if !is_fully_sampled {
                table.find_late_values(options).await?;
            }
            table.layout.drop_empty_last_columns();
        }
        table.first_window.set(window);
        Ok(table)
    }

    /// Reads ahead until each column without a name has shown a value, since only an empty one may be left out.
    async fn find_late_values(&mut self, options: &Options) -> Result<()> {
        let mut columns = self.layout.get_empty_columns();
        if columns.is_empty() || !self.layout.has_full_width_rows {
            return Ok(());
        }
        let mut source = self.open(options, Vec::new(), &Suspects::new(&self.questions)?, true).await?;
        while !columns.is_empty() && source.read_batch().await? {
            let batch = &*source.batch_mut();
            let is_well_formed = |line: u64| batch.repairs.binary_search_by_key(&line, |it| it.line).is_err();
            columns.retain(|&column| {
                let mut rows =
                    batch.rows.iter().zip(batch.column(column)).filter(|(_, cell)| !cell.is_empty());
                let value = rows.find_map(|(&row, _)| {
                    Some(batch.cell(row, column))
                        .filter(|cell| !cell.trim_ascii().is_empty() && is_well_formed(row.line))
                });
                self.layout.examples[column]
                    .extend(value.iter().map(|it| String::from_utf8_lossy(it).into_owned()));
                value.is_none()
            });
        }
        Ok(())
    }

    /// A source that starts with the same window as detection did.
    pub async fn open(
        &self,
        options: &Options,
        validators: Vec<Option<Rc<dyn CellValidator>>>,
        suspects: &Suspects,
        is_lookahead: bool,
    ) -> Result<Box<dyn TableSource>> {
        if let Some(sheet) = &self.sheet {
            let lines = sheet.get_workbook(&self.encoding, options).await?.open_lines(sheet.index)?;
            let stream = self.encoding.channel.open(self.encoding.file, is_lookahead);
            return Ok(Box::new(SheetSource::new(lines, stream, &self.layout.bounds, options)));
        }
        let window = match self.first_window.take() {
            Some(window) => window,
            None => {
                let mut window = TextWindow::open(&self.encoding, is_lookahead);
                for _ in 0..self.fill_count {
                    window.grow(WINDOW_BYTES).await?;
                }
                window
            }
        };
        let config = ReaderConfig {
            format: &self.format,
            bounds: &self.layout.bounds,
            options,
            validators,
            joins_stray_lines: suspects.get_answer(SuspectKind::BrokenCell) == Some("join"),
            splits_multiline_cells: suspects.get_answer(SuspectKind::RowsInCell) == Some("split"),
        };
        Ok(Box::new(CsvSource::new(window, config, &self.questions)))
    }

    pub fn close(&self) {
        self.first_window.take();
        self.sheet.iter().for_each(SelectedSheet::close);
    }

    /// The options that repeat this detection.
    pub fn get_settings(&self, questions: &Questions) -> Options {
        let mut settings = Options::default();
        match &self.sheet {
            None => settings = self.format.get_settings(questions),
            Some(_) if questions.is_open(&SHEET) => {}
            Some(sheet) => settings.sheet = Some(sheet.sheets[sheet.index].name.clone().into()),
        }
        settings.header = self.layout.setting.clone();
        settings
    }
}
