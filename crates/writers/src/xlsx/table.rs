//! The format `"xlsx"`.

use super::cell::{Cell, NumberFormat};
use super::sheet::{ColumnLayout, Sheet, Style, create_cell_length_error, exceeds_cell_length};
use crate::description::{Description, ValueType};
use crate::frame::{Column, Frame, Value, iterate_frames};
use crate::{Result, Writer};

/// How many of the first rows determine the column widths.
const SAMPLE_ROW_COUNT: usize = 200;

pub struct TableWriter {
    description: Description,
    /// The sheet and the type of each column, once the first frame has arrived.
    state: Option<(Sheet, Vec<ValueType>)>,
}

impl TableWriter {
    pub fn new(description: Description) -> Self {
        Self { description, state: None }
    }

    fn create_sheet(&self, frame: &Frame) -> Result<(Sheet, Vec<ValueType>)> {
        let fields = self.description.schema.index_fields();
        let (mut layouts, mut types) = (Vec::new(), Vec::new());
        for column in &frame.columns {
            let value_type = fields.get(&*column.name).map_or(ValueType::Text, |field| field.get_cell_type());
            let rows = 0..frame.get_row_count().min(SAMPLE_ROW_COUNT);
            let cells = rows.map(|row| create_cell(column, row, value_type));
            types.push(value_type);
            layouts.push(ColumnLayout {
                header: &column.name,
                header_style: Style::Header,
                format: NumberFormat::for_type(value_type),
                width: cells.map(|cell| cell.get_width()).max().unwrap_or(0),
            });
        }
        Ok((Sheet::new(&layouts, 0)?, types))
    }
}

fn create_cell<'a>(column: &Column<'a>, row: usize, column_type: ValueType) -> Cell<'a> {
    match column.get_value(row) {
        Value::Missing => Cell::Blank,
        Value::Short(number) => Cell::from_short_number(number),
        Value::Canonical(text) => Cell::from_canonical(text, column_type),
        Value::Returned(text, value_type) => Cell::from_canonical(text, value_type),
    }
}

impl Writer for TableWriter {
    fn write(&mut self, input: &[u8], output: &mut Vec<u8>) -> Result<()> {
        for frame in iterate_frames(input) {
            let (sheet, types) = match &mut self.state {
                Some(state) => state,
                None => self.state.insert(self.create_sheet(&frame)?),
            };
            frame.check_column_count(sheet.get_column_count())?;
            for row in 0..frame.get_row_count() {
                sheet.start_row("format")?;
                for (index, (column, &value_type)) in frame.columns.iter().zip(&*types).enumerate() {
                    let cell = create_cell(column, row, value_type);
                    if matches!(&cell, Cell::Text(text) if exceeds_cell_length(text)) {
                        return Err(frame.locate_error(create_cell_length_error(""), row, index));
                    }
                    sheet.write_cell(index, &cell, Style::Plain)?;
                }
            }
            sheet.drain(output);
        }
        Ok(())
    }

    fn finish(&mut self, output: &mut Vec<u8>) -> Result<()> {
        self.state.as_mut().map_or(Ok(()), |(sheet, _)| sheet.finish(output))
    }
}
