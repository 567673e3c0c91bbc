//! The questions `percentage`, `date-serial` and `placeholder`, about cells that are not of their column's type.
//!
//! While one is open, its cells are rejected, and the report lists only the first of their errors.

use super::file::File;
use crate::core::batch::{Span, Text};
use crate::core::error::Result;
use crate::core::report::codes::{formats, input, values as codes};
use crate::core::report::{Choice, Code, Diagnostic};
use crate::validate::FieldRules;
use crate::values::cast::{Cast, ValueFormat};
use crate::values::null_words::is_empty_marker;
use crate::values::number::{Adder, trim_trailing_zeros};
use crate::values::temporal::{SerialEpoch, parse_serial};
use crate::values::{ParseError, transforms, trim};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ValueQuestion {
    Percentage,
    DateSerial,
    Placeholder,
}

const REJECT: &str = "reject";

impl ValueQuestion {
    fn get_code(self) -> &'static Code {
        [&codes::PERCENTAGE_QUESTION, &formats::DATE_SERIAL_QUESTION, &codes::PLACEHOLDER][self as usize]
    }

    fn get_choice_ids(self) -> &'static [&'static str] {
        match self {
            Self::Percentage => &["number", "fraction"],
            Self::DateSerial => &["1900", "1904", REJECT],
            Self::Placeholder => &["missing", REJECT],
        }
    }

    /// The question whose answer can make `cell` valid. `code` is its error.
    pub fn find(rules: &FieldRules, cell: &[u8], code: &'static Code) -> Option<Self> {
        let is_date_error =
            [&formats::DATE_SERIAL, &formats::DATE_PATTERN, &formats::NOT_A_DATE, &formats::NOT_A_DATETIME]
                .iter()
                .any(|known| std::ptr::eq(*known, code));
        match rules.cast() {
            _ if rules.is_strict || std::ptr::eq(code, &input::CELL_ERROR) => None,
            Cast::Number(_) if std::ptr::eq(code, &codes::PERCENTAGE) => Some(Self::Percentage),
            Cast::Temporal(reader)
                if is_date_error && reader.has_date() && parse_serial(trim(cell)).is_some() =>
            {
                Some(Self::DateSerial)
            }
            // A field with an `enum` lists such a cell in `unmatchedValues`.
            _ if rules.is_required || rules.has_enum() => None,
            cast => {
                is_empty_marker(trim(cell), matches!(cast, Cast::Temporal(_))).then_some(Self::Placeholder)
            }
        }
    }

    /// The index in `get_choice_ids` of the answer for the field, if there is one.
    fn get_answer(self, file: &File, rules: &FieldRules) -> Result<Option<usize>> {
        file.metadata.questions.borrow().answer(
            self.get_code().id,
            Some(&rules.field.name),
            self.get_choice_ids(),
        )
    }

    /// For each variant, whether the field has an answer to it.
    pub fn find_answered(file: &File, rules: &FieldRules) -> Result<[bool; 3]> {
        let mut is_answered = [false; 3];
        for question in [Self::Percentage, Self::DateSerial, Self::Placeholder] {
            is_answered[question as usize] = question.get_answer(file, rules)?.is_some();
        }
        Ok(is_answered)
    }

    /// Opens the question. `cell` on `line` is the first that it is about.
    pub fn ask(self, file: &File, rules: &FieldRules, line: u64, cell: &[u8]) {
        let (ids, example) = (self.get_choice_ids(), String::from_utf8_lossy(trim(cell)));
        let reject = Choice::new(REJECT, "They are errors", "");
        let create_date_choice = |index: usize, label: &str| {
            let mut text = Text::default();
            let serial = parse_serial(trim(cell)).expect("`find` has parsed it");
            let written = SerialEpoch::ALL[index].write_iso(&mut text, serial);
            let date = String::from_utf8_lossy(&text.get(written)[..10]).into_owned();
            Choice {
                date: Some(date.clone()),
                ..Choice::new(ids[index], label, format!("{example} → {date}"))
            }
        };
        let choices = match self {
            Self::Percentage => vec![
                Choice::new(ids[0], "The number before the percent sign", "50% → 50"),
                Choice::new(ids[1], "A fraction of one", "50% → 0.5"),
            ],
            Self::DateSerial => vec![
                create_date_choice(0, "Days from 1900, as in most spreadsheets"),
                create_date_choice(1, "Days from 1904, as in Excel for Mac before 2011"),
                reject,
            ],
            Self::Placeholder => vec![Choice::new(ids[0], "They mean no value", ""), reject],
        };
        let subject = Diagnostic::new(self.get_code()).line(line).column(&rules.field.name).value(cell);
        file.metadata.questions.borrow_mut().add(subject, choices);
    }
}

/// If the question `percentage` has an answer, removes the sign from `cells`, so that they are numbers and evidence of
/// the decimal mark. Returns the rows whose values are to be divided by 100.
pub fn strip_percent_signs(
    file: &File,
    rules: &FieldRules,
    text: &Text,
    cells: &mut [Span],
) -> Result<Vec<usize>> {
    let applies =
        matches!(rules.cast(), Cast::Number(_)) && !rules.is_strict && rules.field.bare_number != Some(false);
    let mut fraction_rows = Vec::new();
    if applies && let Some(answer) = ValueQuestion::Percentage.get_answer(file, rules)? {
        for (row, cell) in cells.iter_mut().enumerate() {
            let trimmed = transforms::trim(text, *cell);
            let number = match text.get(trimmed) {
                [number @ .., b'%'] | [number @ .., 0xef, 0xbc, 0x85] => number,
                _ => continue,
            };
            if number.iter().any(|byte| byte.is_ascii_digit() || *byte == 0xef) {
                *cell = transforms::trim(text, Span { end: trimmed.start + number.len() as u32, ..trimmed });
                fraction_rows.extend((answer == 1).then_some(row));
            }
        }
    }
    Ok(fraction_rows)
}

/// Divides the values in `rows` by 100, except those that have `errors`.
pub fn convert_to_fractions(
    rules: &FieldRules,
    text: &mut Text,
    cells: &mut [Span],
    rows: &[usize],
    errors: &mut Vec<(u32, ParseError)>,
) {
    let (Cast::Number(reader), [_, ..]) = (rules.cast(), rows) else { return };
    let (mut adder, mut has_error) = (Adder::default(), vec![false; cells.len()]);
    errors.iter().for_each(|error| has_error[error.0 as usize] = true);
    for &row in rows.iter().filter(|&&row| !has_error[row]) {
        adder.terms.clear();
        adder.terms.push((cells[row], false));
        match adder.write_sum(text, 2).map(|value| trim_trailing_zeros(text, value)) {
            Some(value) if !(reader.is_integer && text.get(value).contains(&b'.')) => cells[row] = value,
            Some(_) => errors.push((row as u32, ParseError::Invalid(&codes::NOT_AN_INTEGER))),
            None => errors.push((row as u32, ParseError::Invalid(&codes::OUT_OF_RANGE))),
        }
    }
}

/// Moves each day number out of `cells`, if `date-serial` has an epoch as its answer. Returns an ISO date or a missing
/// span for each row, or nothing without such an answer.
pub fn take_day_numbers(
    file: &File,
    rules: &FieldRules,
    text: &mut Text,
    cells: &mut [Span],
) -> Result<Vec<Span>> {
    if rules.is_strict || !matches!(rules.cast(), Cast::Temporal(reader) if reader.has_date()) {
        return Ok(Vec::new());
    }
    let answer = ValueQuestion::DateSerial.get_answer(file, rules)?;
    let Some(epoch) = answer.and_then(|index| SerialEpoch::ALL.get(index)) else { return Ok(Vec::new()) };
    let take_date = |cell: &mut Span| {
        parse_serial(trim(text.get(*cell))).map_or(Span::MISSING, |seconds| {
            *cell = Span::MISSING;
            epoch.write_iso(text, seconds)
        })
    };
    Ok(cells.iter_mut().map(take_date).collect())
}

/// Parses the `dates` that `take_day_numbers` returned, and puts them into `cells`.
pub fn restore_day_numbers(
    rules: &FieldRules,
    text: &mut Text,
    cells: &mut [Span],
    mut dates: Vec<Span>,
    errors: &mut Vec<(u32, ParseError)>,
) {
    if !dates.is_empty() {
        rules.get_local_iso_cast().read_all(text, &mut dates, ValueFormat::default(), errors);
        cells
            .iter_mut()
            .zip(dates)
            .filter(|(_, date)| !date.is_missing())
            .for_each(|(cell, date)| *cell = date);
    }
}

/// Makes each invalid cell that is a placeholder missing, if that is the answer to `placeholder`.
pub fn remove_placeholders(
    file: &File,
    rules: &FieldRules,
    text: &Text,
    cells: &mut [Span],
    errors: &mut Vec<(u32, ParseError)>,
) -> Result<()> {
    if errors.is_empty() || ValueQuestion::Placeholder.get_answer(file, rules)? != Some(0) {
        return Ok(());
    }
    errors.retain(|&(row, error)| {
        let (ParseError::Invalid(code), cell) = (error, &mut cells[row as usize]) else { return true };
        let is_placeholder =
            matches!(ValueQuestion::find(rules, text.get(*cell), code), Some(ValueQuestion::Placeholder));
        *cell = if is_placeholder { Span::MISSING } else { *cell };
        !is_placeholder
    });
    Ok(())
}
