//! The operation `preview`: the first lines and the columns of the first file.

use super::batch_reader::BatchReader;
use super::context::Context;
use super::file::File;
use crate::core::error::Result;
use crate::core::protocol::{FilePreview, PreviewColumn, PreviewLine};
use crate::source::csv::{TextWindow, WINDOW_BYTES};
use crate::source::workbook::parse_sample;
use crate::validate::Rules;
use std::rc::Rc;

const MAX_LINES: usize = 200;
const MAX_SAMPLES: usize = 3;

pub async fn read_preview(context: &Context, file: &Rc<File>, rules: &Rc<Rules>) -> Result<FilePreview> {
    let file_columns = read_columns(context, file, rules).await?;
    Ok(FilePreview { file: file.metadata.name.clone(), lines: read_lines(file).await?, file_columns })
}

/// The samples come from the first batch that has rows.
async fn read_columns(context: &Context, file: &Rc<File>, rules: &Rc<Rules>) -> Result<Vec<PreviewColumn>> {
    let source_columns = file.metadata.columns.iter();
    let mut columns = Vec::from_iter(source_columns.map(|it| PreviewColumn {
        name: it.name.clone(),
        index: it.index,
        samples: Vec::new(),
    }));
    let mut reader = BatchReader::open(context, file, rules, true).await?;
    while let Some(batch) = reader.read_batch().await? {
        for PreviewColumn { index, samples, .. } in &mut columns {
            for &row in &batch.rows {
                let cell = batch.cell(row, *index);
                if !cell.is_empty() && !samples.iter().any(|sample| sample.as_bytes() == &*cell) {
                    samples.push(String::from_utf8_lossy(&cell).into_owned());
                }
                if samples.len() == MAX_SAMPLES {
                    break;
                }
            }
        }
        if !batch.rows.is_empty() {
            break;
        }
    }
    Ok(columns)
}

/// Reads until it has `MAX_LINES` lines, or as many bytes as one record may have.
async fn read_lines(file: &File) -> Result<Vec<PreviewLine>> {
    if let Some(sheet) = file.metadata.get_sheet() {
        let workbook = sheet.get_workbook(&file.metadata.encoding, &file.metadata.options).await?;
        let (sample, mut lines) = (workbook.read_sample(sheet.index, None)?, Vec::new());
        for row in &parse_sample(&sample) {
            let text = String::from_utf8_lossy(&sample[row.start.at..row.end]).into_owned();
            lines.push(PreviewLine { line: row.start.line, text });
        }
        return Ok(lines);
    }
    let mut window = TextWindow::open(&file.metadata.encoding, true);
    loop {
        window.grow(WINDOW_BYTES).await?;
        let lines = split_lines(window.batch.text.bytes(), window.is_at_end);
        let is_at_limit = window.batch.window > file.metadata.options.limits().record_bytes;
        if lines.len() == MAX_LINES || window.is_at_end || is_at_limit {
            return Ok(lines);
        }
    }
}

/// Unless `text` `is_complete`, what follows its last line end is left out.
fn split_lines(mut text: &[u8], is_complete: bool) -> Vec<PreviewLine> {
    let (mut lines, mut line) = (Vec::new(), 1);
    while lines.len() < MAX_LINES
        && !text.is_empty()
        && let Some(end) = memchr::memchr2(b'\r', b'\n', text).or(is_complete.then_some(text.len()))
    {
        if end > 0 {
            lines.push(PreviewLine { line, text: String::from_utf8_lossy(&text[..end]).into_owned() });
        }
        text = text[end..].strip_prefix(b"\r\n").or(text.get(end + 1..)).unwrap_or_default();
        line += 1;
    }
    lines
}
