//! Turns a column's profiles, one for each file, into a field.

mod numbers;

use super::profile::{Example, MAX_EXAMPLES, Profile, VALUES_PER_OUTLIER};
use crate::core::error::Result;
use crate::core::report::codes::formats::TIME_OR_TEXT;
use crate::core::report::codes::values as codes;
use crate::core::report::{Choice, Code, Diagnostic, Questions};
use crate::schema::{Field, FieldType};
use crate::values::boolean;
use crate::values::cast::ValueFormat;
use crate::values::number::FileContext;
use crate::values::output_type::ValueKind;
use serde_json::json;
use std::cell::RefCell;

/// A column in one file.
pub struct FileColumn<'a> {
    pub profile: &'a Profile,
    pub file_context: FileContext,
    pub has_date_column: bool,
    pub questions: &'a RefCell<Questions>,
}

#[derive(Default)]
pub struct InferredField {
    /// The inferred properties.
    field: Field,
    /// By file; empty for a type that has one format.
    pub value_formats: Vec<ValueFormat>,
    /// Each with the position of its file.
    pub warnings: Vec<(usize, Diagnostic)>,
    pub missing: u64,
}

impl InferredField {
    /// Sets the properties that validation needs, unless `field` has them.
    pub fn apply_type(&self, field: &mut Field) {
        let inferred = &self.field;
        field.field_type = field.field_type.or(inferred.field_type);
        field.item_type = field.item_type.or(inferred.item_type);
        field.read_as = field.read_as.or(inferred.read_as);
        field.delimiter = field.delimiter.take().or_else(|| inferred.delimiter.clone());
        field.missing_values = field.missing_values.take().or_else(|| inferred.missing_values.clone());
    }

    /// Sets the properties of the format that all files share, so that the reported schema can be reused.
    pub fn apply_format(&self, field: &mut Field) {
        let inferred = &self.field;
        field.format = inferred.format.clone().or(field.format.take());
        field.decimal_char = inferred.decimal_char.clone().or(field.decimal_char.take());
        field.group_char = inferred.group_char.clone().or(field.group_char.take());
        field.true_values = inferred.true_values.clone().or(field.true_values.take());
        field.false_values = inferred.false_values.clone().or(field.false_values.take());
    }
}

/// `separator` is the option `arraySeparator`.
pub fn infer_field(name: &str, files: &[FileColumn], separator: Option<&str>) -> Result<InferredField> {
    let mut column = Column { name, files, inferred: InferredField::default() };
    let field_type = column.infer_type()?;
    let is_list = column.any(|profile| profile.is_list);
    let (missing, null_count) =
        (column.sum(|profile| profile.missing), column.sum(|profile| profile.null_count));
    let mut inferred = column.inferred;
    let field = &mut inferred.field;
    field.delimiter = separator.filter(|_| is_list).map(str::to_owned);
    (field.field_type, field.item_type) = match field.delimiter {
        Some(_) => (Some(FieldType::List), Some(field_type)),
        None => (Some(field_type), None),
    };
    inferred.missing = missing;
    if !matches!(field_type, FieldType::String | FieldType::Any) {
        inferred.missing += null_count;
        let words: indexmap::IndexSet<_> =
            files.iter().flat_map(|file| &file.profile.null_words).map(String::as_str).collect();
        if !words.is_empty() {
            field.missing_values = Some([""].into_iter().chain(words).map(Into::into).collect());
        }
    }
    Ok(inferred)
}

struct Column<'a> {
    name: &'a str,
    files: &'a [FileColumn<'a>],
    inferred: InferredField,
}

impl Column<'_> {
    fn sum(&self, of: impl Fn(&Profile) -> u64) -> u64 {
        self.files.iter().map(|file| of(file.profile)).sum()
    }

    fn any(&self, test: impl Fn(&Profile) -> bool) -> bool {
        self.files.iter().any(|file| test(file.profile))
    }

    fn count(&self, field_type: FieldType) -> u64 {
        self.sum(|profile| profile.count(field_type))
    }

    fn infer_type(&mut self) -> Result<FieldType> {
        let values = self.sum(Profile::count_values);
        if self.any(|profile| !profile.converted_values.is_empty()) {
            return Ok(if values == 0 { self.infer_type_from_converter() } else { FieldType::Any });
        }
        let candidates = [FieldType::Number, FieldType::Date, FieldType::Time, FieldType::Boolean];
        let dominant =
            candidates.into_iter().max_by_key(|&candidate| self.count(candidate)).unwrap_or_default();
        let (match_count, outlier_count) = (self.count(dominant), values - self.count(dominant));
        let has_datetime = dominant == FieldType::Date && self.any(|profile| profile.has_datetime);
        let column_type = if has_datetime { FieldType::Datetime } else { dominant };
        let has_few_outliers = (1..match_count).contains(&outlier_count)
            && outlier_count <= (values / VALUES_PER_OUTLIER).max(1);
        let has_codes = dominant == FieldType::Number && self.any(|profile| profile.has_code);
        if has_few_outliers && !has_codes {
            self.warn_of_outliers(dominant, column_type);
        }
        let inferred_type = match dominant {
            _ if outlier_count > 0 || match_count == 0 => None,
            FieldType::Number => self.infer_number_type(match_count)?,
            FieldType::Boolean => self.infer_boolean_type(),
            _ => self.infer_date_format()?.then_some(column_type),
        };
        Ok(inferred_type.unwrap_or(FieldType::String))
    }

    /// For a column in which a converter returned values and no text.
    fn infer_type_from_converter(&self) -> FieldType {
        match get_common_item(self.files.iter().flat_map(|file| &file.profile.converted_values)) {
            Some(ValueKind::Number) => FieldType::Number,
            Some(ValueKind::Boolean) => FieldType::Boolean,
            _ => FieldType::Any,
        }
    }

    fn warn_of_outliers(&mut self, dominant: FieldType, column_type: FieldType) {
        let files = self.files.iter().enumerate();
        let examples = files.flat_map(|(file, it)| it.profile.examples.iter().map(move |it| (file, it)));
        for (file, example) in
            examples.filter(|(_, example)| example.field_type != dominant).take(MAX_EXAMPLES as usize)
        {
            let diagnostic = self.create_diagnostic(&codes::OUTLIER, example);
            let diagnostic = diagnostic.detail("type", json!(column_type).as_str().unwrap_or_default());
            self.inferred.warnings.push((file, diagnostic));
        }
    }

    fn create_diagnostic(&self, code: &'static Code, example: &Example) -> Diagnostic {
        Diagnostic::new(code).line(example.line).column(self.name).value(&example.cell)
    }

    /// Resolves the format in each file. `None` if a question is open in any; the column then stays text.
    fn resolve_format(&self, whole: Option<bool>) -> Result<Option<Vec<ValueFormat>>> {
        let resolve_format = |file: &FileColumn| {
            let questions = &mut file.questions.borrow_mut();
            file.profile.stats.resolve_format(
                self.name,
                whole,
                file.file_context,
                ValueFormat::default(),
                questions,
            )
        };
        Ok(self.files.iter().map(resolve_format).collect::<Result<Vec<_>>>()?.into_iter().collect())
    }

    fn infer_date_format(&mut self) -> Result<bool> {
        if !self.any(|profile| profile.count_values() > 0 && profile.stats.dates.is_inferable()) {
            return Ok(false);
        }
        for file in self.files {
            if !self.confirm_times(file)? {
                return Ok(false);
            }
        }
        let Some(value_formats) = self.resolve_format(None)? else { return Ok(false) };
        let formats =
            self.files.iter().zip(&value_formats).map(|(file, value_format)| {
                file.profile.stats.dates.infer_strptime_format(value_format.dates)
            });
        self.inferred.field.format = get_common_item(formats).flatten();
        self.inferred.value_formats = value_formats;
        Ok(true)
    }

    /// Asks about cells like `03:45`, unless the file shows that they are times of day.
    fn confirm_times(&self, file: &FileColumn) -> Result<bool> {
        let may_be_durations = file.profile.stats.dates.may_be_durations(file.has_date_column);
        let Some(example) = file.profile.examples.first().filter(|_| may_be_durations) else {
            return Ok(true);
        };
        let cell = String::from_utf8_lossy(example.cell.trim_ascii());
        let choices = vec![
            Choice::new("time", "They are times of day", format!("{cell} → {cell}:00")),
            Choice::new("text", "They are text", cell),
        ];
        Ok(file.questions.borrow_mut().ask(self.create_diagnostic(&TIME_OR_TEXT, example), choices)?
            == Some(0))
    }

    fn infer_boolean_type(&mut self) -> Option<FieldType> {
        let excluded = self.files.iter().fold(0, |bits, file| bits | file.profile.excluded_pairs);
        let pair = excluded.trailing_ones() as usize;
        let words = boolean::PAIRS.get(pair)?;
        let has_both = [0, 1].into_iter().all(|side| self.any(|profile| profile.booleans[side]));
        if self.any(|profile| !profile.null_words.is_empty())
            || pair >= boolean::SPREADSHEET_PAIR_COUNT && !has_both
        {
            return None;
        }
        if pair > 0 && !self.any(|profile| profile.has_irregular_boolean) {
            let field = &mut self.inferred.field;
            [field.true_values, field.false_values] =
                words.map(|word| Some(boolean::get_case_variants(word).into()));
        }
        Some(FieldType::Boolean)
    }
}

/// The item, if there are some and all are equal.
fn get_common_item<T: PartialEq>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|first| items.all(|other| other == *first))
}
