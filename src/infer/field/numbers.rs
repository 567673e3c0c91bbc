//! Decides whether a column whose cells all parse as numbers is `integer`, `number` or text.

use super::{Column, FileColumn};
use crate::core::error::Result;
use crate::core::report::codes::values as codes;
use crate::core::report::{Choice, Diagnostic};
use crate::infer::profile::CandidateStats;
use crate::values::format_stats::FormatStats;
use crate::values::number::{DecimalSeparator, format_interpretation};
use crate::values::{FieldType, ReadAs};

impl Column<'_> {
    /// `None` if its `count` cells stay text.
    pub(super) fn infer_number_type(&mut self, count: u64) -> Result<Option<FieldType>> {
        if self.is_numeric_text(count) {
            return Ok(None);
        }
        let Some(value_formats) = self.resolve_format(Some(false))? else { return Ok(None) };
        let marks =
            Vec::from_iter(value_formats.iter().map(|it| it.numbers.mark.unwrap_or(DecimalSeparator::Dot)));
        let files = self.files.iter().zip(&marks);
        let candidates = Vec::from_iter(files.map(|(file, &mark)| file.profile.numbers.get_candidate(mark)));
        let any = |test: fn(&CandidateStats) -> bool| candidates.iter().any(|candidate| test(candidate));

        let has_fraction = any(|candidate| candidate.has_fraction);
        let truncated_count = self.sum(|profile| profile.numbers.truncated_count);
        if !has_fraction {
            self.warn_of_truncated();
            if (1..count).contains(&truncated_count) || self.has_codes_among_integers() {
                return Ok(None);
            }
        }
        for (file, &mark) in self.files.iter().zip(&marks) {
            if !self.confirm_numbers(file, mark)? {
                return Ok(None);
            }
        }
        let has_large_integer = any(|candidate| candidate.has_large_integer);
        let is_widened = !has_large_integer && self.any(|profile| profile.numbers.has_fractional_edit);
        let is_integer = !has_fraction && truncated_count == 0 && !is_widened;
        if is_integer && has_large_integer {
            self.inferred.field.read_as = Some(ReadAs::Bigint);
        } else if any(|candidate| candidate.is_too_precise) {
            self.inferred.field.read_as = Some(ReadAs::String);
        }
        if marks.iter().all(|mark| *mark == marks[0]) {
            self.describe_format(marks[0], &candidates, is_integer)?;
        }
        self.inferred.value_formats = value_formats;
        Ok(Some(if is_integer { FieldType::Integer } else { FieldType::Number }))
    }

    /// Grouped identifiers, or nothing but `Inf`.
    fn is_numeric_text(&self, count: u64) -> bool {
        self.sum(|profile| profile.numbers.identifier_count) == count
            || self.sum(|profile| profile.numbers.non_finite_count) == count
    }

    /// Whether the file's cells, read with `mark`, are numbers. Asks if a locale form lacks evidence.
    fn confirm_numbers(&self, file: &FileColumn, mark: DecimalSeparator) -> Result<bool> {
        let (profile, questions) = (file.profile, &mut file.questions.borrow_mut());
        let ambiguous_forms = &profile.numbers.get_candidate(mark).ambiguous_forms;
        // An answer to `decimal-mark` implies that the cells are numbers, not lists.
        let is_mark_answered = FormatStats::get_answered(self.name, questions)?.numbers.mark.is_some();
        let list =
            ambiguous_forms.find_unproved_list(profile.stats.numbers.has_whole_number, file.file_context);
        let Some(example) = ambiguous_forms.find_unproved_sign().or(list.filter(|_| !is_mark_answered))
        else {
            return Ok(true);
        };
        let choices = vec![
            Choice::new("number", "They are numbers", format_interpretation(example, mark)),
            Choice::new("text", "They are text", String::from_utf8_lossy(&example.cell).trim()),
        ];
        let diagnostic = Diagnostic::new(&codes::NUMBER_OR_TEXT).line(example.line).column(self.name);
        Ok(questions.ask(diagnostic.value(example.cell.trim_ascii()), choices)? == Some(0))
    }

    /// `12E3`, or `+66` where nothing is negative.
    fn has_codes_among_integers(&self) -> bool {
        let is_signed = self.any(|profile| profile.numbers.has_negative);
        self.any(|profile| {
            profile.numbers.has_unsigned_exponent || profile.numbers.has_plus_integer && !is_signed
        })
    }

    fn warn_of_truncated(&mut self) {
        let mut files = self.files.iter().enumerate();
        let first = files.find_map(|(file, it)| Some((file, it.profile.first_truncated.as_ref()?)));
        if let Some((file, example)) = first {
            self.inferred.warnings.push((file, self.create_diagnostic(&codes::SHORTENED, example)));
        }
    }

    fn describe_format(
        &mut self,
        mark: DecimalSeparator,
        candidates: &[&CandidateStats],
        is_integer: bool,
    ) -> Result<()> {
        let is_answered =
            FormatStats::get_answered(self.name, &self.files[0].questions.borrow())?.numbers.mark.is_some();
        let field = &mut self.inferred.field;
        if !is_integer && (mark == DecimalSeparator::Comma || is_answered) {
            field.decimal_char = Some(mark.as_str().into());
        }
        if let Some(separator) =
            super::get_common_item(candidates.iter().flat_map(|candidate| &candidate.separators))
        {
            field.group_char = Some(String::from_utf8_lossy(separator).into());
        }
        Ok(())
    }
}
