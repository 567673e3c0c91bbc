//! xls: BIFF5 and BIFF8 records in a compound file, as [MS-XLS] defines them.

use crate::OpenedFormat;
use crate::binary::{get_bytes, get_integer};
use crate::error::{Budget, Error, Result};
use crate::loaded::{BYTES_PER_CELL, ScannedSheet, load_sheets};
use crate::number_format::NumberFormat;
use crate::temporal::Epoch;
use calamine::{Xls, XlsError, XlsOptions};
use std::collections::HashMap;
use std::io::{Cursor, Read};

const FORMULA: u32 = 0x06;
const EOF: u32 = 0x0a;
const FILE_PASS: u32 = 0x2f;
const CONTINUE: u32 = 0x3c;
const COL_INFO: u32 = 0x7d;
const BOUND_SHEET: u32 = 0x85;
const MUL_RK: u32 = 0xbd;
const R_STRING: u32 = 0xd6;
const XF: u32 = 0xe0;
const MERGE_CELLS: u32 = 0xe5;
const SST: u32 = 0xfc;
const LABEL_SST: u32 = 0xfd;
const NUMBER: u32 = 0x203;
const LABEL: u32 = 0x204;
const BOOL_ERR: u32 = 0x205;
const ROW: u32 = 0x208;
const RK: u32 = 0x27e;
const FORMAT: u32 = 0x41e;
const BOF: u32 = 0x809;

pub fn open(bytes: &[u8], budget: Budget) -> Result<OpenedFormat> {
    let scanned = scan_stream(&read_workbook_stream(bytes)?, budget)?;
    let mut options = XlsOptions::default();
    options.max_cells =
        usize::try_from(budget.get_max_expanded_bytes() / BYTES_PER_CELL).unwrap_or(usize::MAX);
    let reader = Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
        XlsError::CellLimitExceeded { .. } => budget.create_expansion_error(),
        error => Error::corrupt(error),
    })?;
    let epoch = Epoch::from_flag(reader.has_1904_epoch());
    load_sheets(reader, scanned, epoch)
}

fn read_workbook_stream(bytes: &[u8]) -> Result<Vec<u8>> {
    let mut file = cfb::CompoundFile::open(Cursor::new(bytes))?;
    // An encrypted xlsx or xlsb file is wrapped in a compound file.
    if file.is_stream("EncryptedPackage") {
        return Err(Error::password());
    }
    let name =
        ["Workbook", "Book"].into_iter().find(|name| file.is_stream(name)).ok_or_else(Error::not_workbook)?;
    let mut stream = Vec::new();
    // A cycle of sectors could make the stream longer than the file.
    file.open_stream(name)?.take(bytes.len() as u64 + 1).read_to_end(&mut stream)?;
    if stream.len() > bytes.len() { Err(Error::corrupt("its sectors overlap")) } else { Ok(stream) }
}

/// Removes the first record from `stream`, and returns its type and data.
fn take_record<'a>(stream: &mut &'a [u8]) -> Result<(u32, &'a [u8])> {
    let (record_type, data) =
        (get_integer(stream, 0, 2)?, get_bytes(stream, 4, get_integer(stream, 2, 2)? as usize)?);
    *stream = &stream[4 + data.len()..];
    Ok((record_type, data))
}

#[derive(Default)]
struct Globals {
    sheet_offsets: Vec<usize>,
    /// By XF index.
    formats: Vec<NumberFormat>,
    /// Of each shared string, in UTF-16 code units.
    string_lengths: Vec<u16>,
}

fn scan_stream(stream: &[u8], budget: Budget) -> Result<Vec<ScannedSheet>> {
    let globals = read_globals(stream, budget)?;
    let (mut sheets, mut scanned_bytes, mut copied_bytes) = (Vec::new(), 0, 0);
    for &offset in &globals.sheet_offsets {
        let mut rest = stream.get(offset..).unwrap_or_default();
        sheets.push(scan_sheet(&mut rest, &globals, &mut copied_bytes)?);
        scanned_bytes += stream.len() - offset - rest.len();
        if scanned_bytes > stream.len() {
            return Err(Error::corrupt("its sheets overlap"));
        }
        budget.check_expansion(copied_bytes)?;
    }
    Ok(sheets)
}

fn read_globals(mut stream: &[u8], budget: Budget) -> Result<Globals> {
    let (mut globals, mut custom, mut ids, mut is_biff8) =
        (Globals::default(), HashMap::new(), Vec::new(), true);
    loop {
        match take_record(&mut stream)? {
            (EOF, _) => break,
            (FILE_PASS, _) => return Err(Error::password()),
            (BOF, data) => is_biff8 = get_integer(data, 0, 2)? != 0x500,
            (BOUND_SHEET, data) => globals.sheet_offsets.push(get_integer(data, 0, 4)? as usize),
            (XF, data) => ids.push(get_integer(data, 2, 2)?),
            (FORMAT, data) => {
                let (offset, unit_size) =
                    if is_biff8 { (5, 1 + get_integer(data, 4, 1)? as usize % 2) } else { (3, 1) };
                // Only ASCII has a meaning in a format code.
                let to_ascii = |unit: &[u8]| match unit {
                    [byte @ ..0x80] | [byte @ ..0x80, 0] => char::from(*byte),
                    _ => char::REPLACEMENT_CHARACTER,
                };
                let code: String =
                    data.get(offset..).unwrap_or_default().chunks(unit_size).map(to_ascii).collect();
                custom.insert(get_integer(data, 0, 2)?, NumberFormat::from_code(&code));
            }
            (SST, data) => {
                let mut fragments = vec![data.get(8..).unwrap_or_default()];
                while get_integer(stream, 0, 2)? == CONTINUE {
                    fragments.push(take_record(&mut stream)?.1);
                }
                budget.check_shared_strings(fragments.iter().map(|it| it.len() as u64).sum())?;
                let mut table = StringTable { current: &[], fragments: fragments.into_iter() };
                globals.string_lengths = std::iter::from_fn(|| table.skip_string()).collect();
            }
            _ => {}
        }
    }
    globals.formats = ids.into_iter().map(|id| NumberFormat::from_id(id, &custom)).collect();
    Ok(globals)
}

/// The shared strings, which may break between `fragments` at any character.
struct StringTable<'a> {
    current: &'a [u8],
    fragments: std::vec::IntoIter<&'a [u8]>,
}

impl StringTable<'_> {
    fn take_integer(&mut self, size: usize) -> Option<usize> {
        (0..size).try_fold(0, |sum, index| {
            while self.current.is_empty() {
                self.current = self.fragments.next()?;
            }
            Some(sum | usize::from(*self.current.split_off_first()?) << (8 * index))
        })
    }

    /// Returns the length of the next string.
    fn skip_string(&mut self) -> Option<u16> {
        let (length, mut flags) = (self.take_integer(2)?, self.take_integer(1)?);
        let run_count = self.take_integer(if flags & 8 != 0 { 2 } else { 0 })?;
        let extension_size = self.take_integer(if flags & 4 != 0 { 4 } else { 0 })?;
        let mut remaining = length;
        loop {
            let unit_size = 1 + flags % 2;
            let count = remaining.min(self.current.len() / unit_size);
            (self.current, remaining) = (&self.current[count * unit_size..], remaining - count);
            if remaining == 0 {
                break;
            }
            // Each continuation states its own unit size.
            self.current = &[];
            flags = self.take_integer(1)?;
        }
        (0..extension_size.saturating_add(run_count * 4)).try_for_each(|_| self.take_integer(1).map(drop))?;
        Some(length as u16)
    }
}

/// Adds to `copied_bytes` the shared strings that calamine will copy into cells.
fn scan_sheet(stream: &mut &[u8], globals: &Globals, copied_bytes: &mut u64) -> Result<ScannedSheet> {
    let (mut sheet, mut depth) = (ScannedSheet::default(), 0);
    let outline = &mut sheet.outline;
    loop {
        let (record_type, data) = take_record(stream)?;
        let get_word = |offset: usize| get_integer(data, offset, 2);
        let get_format =
            |offset| get_word(offset).map(|it| globals.formats.get(it as usize).copied().unwrap_or_default());
        match record_type {
            BOF => depth += 1,
            EOF if depth <= 1 => return Ok(sheet),
            EOF => depth -= 1,
            // The records of an embedded chart.
            _ if depth > 1 => {}
            NUMBER | RK | FORMULA => outline.add_number(get_word(0)?, get_word(2)?, get_format(4)?)?,
            MUL_RK => {
                for index in 0..data.len().saturating_sub(6) / 6 {
                    outline.add_number(
                        get_word(0)?,
                        get_word(2)? + index as u32,
                        get_format(4 + 6 * index)?,
                    )?;
                }
            }
            LABEL | R_STRING | BOOL_ERR => outline.add_cell(get_word(0)?, get_word(2)?)?,
            LABEL_SST => {
                let length = globals.string_lengths.get(get_integer(data, 6, 4)? as usize);
                *copied_bytes +=
                    u64::from(*length.ok_or_else(|| Error::corrupt("a shared string is missing"))?);
                outline.add_cell(get_word(0)?, get_word(2)?)?;
            }
            ROW if get_word(12)? & 0x20 != 0 => outline.hide_rows(get_word(0)?..get_word(0)? + 1),
            COL_INFO if get_word(8)? & 1 != 0 => outline.hide_columns(get_word(0)?..get_word(2)? + 1),
            MERGE_CELLS => {
                for offset in (0..get_word(0)? as usize).map(|index| 2 + 8 * index) {
                    outline.add_merged_range(get_word(offset)?, get_word(offset + 4)?, get_word(offset + 6)?);
                }
            }
            _ => {}
        }
    }
}
