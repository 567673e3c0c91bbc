//! Counts the cells of one column in one file by type.

mod ambiguous_forms;
mod numbers;

pub use numbers::CandidateStats;

use crate::core::batch::{MASK_WIDTH, RecordBatch, Span, Text, get_presence_mask};
use crate::core::simd::iterate_set_bits;
use crate::schema::FieldType;
use crate::source::workbook::TypedCell;
use crate::validate::Cells;
use crate::values::cast::ParseContext;
use crate::values::cell_type::CellType;
use crate::values::format_stats::FormatStats;
use crate::values::list::push_items;
use crate::values::null_words::is_null_word;
use crate::values::number::{DecimalSeparator, FileContext};
use crate::values::output_type::ValueKind;
use crate::values::{boolean, temporal, trim};
use numbers::{NumberClass, NumberStats};

/// How many cells of each type are kept as examples for outlier warnings.
pub const MAX_EXAMPLES: u64 = 10;

/// A column with more than one outlier per this many values is plain text, and gets no warnings.
pub const VALUES_PER_OUTLIER: u64 = 20;

#[derive(Debug, Clone)]
pub struct Example {
    pub field_type: FieldType,
    pub line: u64,
    pub cell: Vec<u8>,
}

#[derive(Debug, Clone, Default)]
pub struct Profile {
    /// Indexed by `CellType`.
    counts: [u64; CellType::COUNT],
    /// The `Temporal` cells that have no date.
    time_count: u64,
    /// Some cell has digits that a number would lose, as in `00123`.
    pub has_code: bool,
    pub examples: Vec<Example>,
    pub stats: FormatStats,
    pub numbers: NumberStats,
    pub first_truncated: Option<Example>,
    pub has_datetime: bool,
    /// Whether false and true occur; a bit for each of `boolean::PAIRS` that some cell is not in; and whether any
    /// cell has padding or mixed case.
    pub booleans: [bool; 2],
    pub excluded_pairs: u32,
    pub has_irregular_boolean: bool,
    pub missing: u64,
    pub null_count: u64,
    /// In their original case.
    pub null_words: Vec<String>,
    pub is_list: bool,
    /// The kinds of what a converter returned that is not text.
    pub converted_values: Vec<ValueKind>,
}

/// The settings that all profiles share.
pub struct Profiler {
    separator: Option<String>,
    /// Under `strict`: the readers of the default formats.
    strict_readers: Option<Vec<temporal::Reader>>,
}

impl Profiler {
    pub fn new(separator: Option<String>, parse_context: &ParseContext) -> Self {
        let reader = |kind| temporal::Reader::new(kind, None, None, None, true, &parse_context.host).ok();
        let kinds = [FieldType::Date, FieldType::Datetime, FieldType::Time];
        Self {
            separator,
            strict_readers: parse_context.is_strict.then(|| kinds.into_iter().filter_map(reader).collect()),
        }
    }

    /// Whether more cells could still change the inferred field.
    pub fn needs_text(&self, profile: &Profile) -> bool {
        !profile.is_text() || self.separator.is_some() && !profile.is_list
    }

    pub fn observe(&self, profile: &mut Profile, batch: &RecordBatch, cells: &Cells) {
        profile.missing =
            profile.missing.wrapping_add((cells.count_missing() - cells.converted_values.len()) as u64);
        for converted_values in &cells.converted_values {
            if !profile.converted_values.contains(&converted_values.kind) {
                profile.converted_values.push(converted_values.kind);
            }
        }
        if !self.needs_text(profile) {
            return;
        }
        let text = &batch.text;
        let has_first_byte = |separator: &&String| {
            cells.spans.iter().any(|&cell| text.has(cell, |lane| lane.equal(separator.as_bytes()[0])))
        };
        let Some(separator) = self.separator.as_ref().filter(has_first_byte) else {
            return self.observe_all(profile, text, &cells.spans, &|row| batch.rows[row].line);
        };
        let (mut singles, mut items, mut lines) = (cells.spans.clone(), Vec::new(), Vec::new());
        for (cell, row) in singles.iter_mut().zip(&batch.rows) {
            push_items(text, *cell, separator, self.strict_readers.is_none(), &mut items);
            if items.len() > lines.len() + 1 {
                *cell = Span::MISSING;
                lines.resize(items.len(), row.line);
            }
            items.truncate(lines.len());
        }
        profile.is_list |= !items.is_empty();
        self.observe_all(profile, text, &singles, &|row| batch.rows[row].line);
        let null_count = profile.null_count;
        self.observe_all(profile, text, &items, &|item| lines[item]);
        // An item can't be missing.
        profile.counts[CellType::Text as usize] += profile.null_count - null_count;
    }

    /// Once a column has shown numbers, the plain ones are only counted.
    #[inline(never)]
    fn observe_all(&self, profile: &mut Profile, text: &Text, cells: &[Span], line: &dyn Fn(usize) -> u64) {
        for (index, cells) in cells.chunks(MASK_WIDTH).enumerate() {
            if profile.is_text() {
                return;
            }
            let all = get_presence_mask(cells);
            let mut remaining = all;
            let ambiguous_forms = &profile
                .numbers
                .get_candidate(DecimalSeparator::BOTH[profile.stats.numbers.get_leading_index()])
                .ambiguous_forms;
            if profile.count(FieldType::Number) >= MAX_EXAMPLES && !ambiguous_forms.needs_plain_numbers() {
                remaining = profile.numbers.observe_plain(text, cells, all, &profile.stats.numbers);
                profile.counts[CellType::Number as usize] += u64::from((all ^ remaining).count_ones());
            }
            for at in iterate_set_bits(remaining) {
                self.classify(profile, text, cells[at], line(index * MASK_WIDTH + at));
            }
        }
    }

    #[inline(never)]
    fn classify(&self, profile: &mut Profile, text: &Text, cell: Span, line: u64) {
        let bytes = text.get(cell);
        let has = |cell_type: CellType| profile.counts[cell_type as usize] > 0;
        // The types are disjoint, so the one that the column has shown is tried first.
        let (has_dates, has_booleans) = (has(CellType::Temporal), has(CellType::Boolean));
        let field_type = (if has_dates { self.observe_temporal(profile, text, cell, line) } else { None })
            .or_else(|| if has_booleans { self.observe_boolean(profile, text, cell) } else { None })
            .or_else(|| self.observe_number(profile, bytes, line))
            .or_else(|| if has_dates { None } else { self.observe_temporal(profile, text, cell, line) })
            .or_else(|| self.observe_boolean(profile, text, cell));
        if field_type.is_none() && self.strict_readers.is_none() && profile.observe_null(bytes) {
            return;
        }
        let field_type = field_type.unwrap_or(FieldType::String);
        profile.counts[CellType::from(field_type) as usize] += 1;
        profile.time_count += u64::from(field_type == FieldType::Time);
        if profile.count(field_type) <= MAX_EXAMPLES {
            profile.examples.push(Example {
                field_type,
                line,
                cell: bytes[..bytes.len().min(1000)].to_vec(),
            });
        }
    }

    fn observe_number(&self, profile: &mut Profile, cell: &[u8], line: u64) -> Option<FieldType> {
        match profile.numbers.observe(
            cell,
            line,
            &mut profile.stats.numbers,
            self.strict_readers.is_some(),
        )? {
            NumberClass::Code => {
                profile.has_code = true;
                return Some(FieldType::String);
            }
            NumberClass::Truncated => {
                _ = profile.first_truncated.get_or_insert_with(|| Example {
                    field_type: FieldType::Number,
                    line,
                    cell: cell.to_vec(),
                })
            }
            NumberClass::Number => {}
        }
        Some(FieldType::Number)
    }

    #[inline]
    fn observe_temporal(
        &self,
        profile: &mut Profile,
        text: &Text,
        cell: Span,
        line: u64,
    ) -> Option<FieldType> {
        if self
            .strict_readers
            .as_ref()
            .is_some_and(|readers| !readers.iter().any(|reader| reader.fits(text.get(cell))))
        {
            return None;
        }
        let kind = profile.stats.dates.observe(text, cell, line)?;
        profile.has_datetime |= kind == FieldType::Datetime;
        Some(if kind == FieldType::Time { FieldType::Time } else { FieldType::Date })
    }

    #[inline]
    fn observe_boolean(&self, profile: &mut Profile, text: &Text, cell: Span) -> Option<FieldType> {
        let exact = boolean::find_exact_word(text, cell);
        let word = match self.strict_readers {
            Some(_) => exact.filter(|word| word.pairs & 1 == 1),
            None => exact.or_else(|| boolean::find_word(text.get(cell))).filter(|word| word.pairs != 0),
        }?;
        profile.booleans[usize::from(word.value)] = true;
        profile.excluded_pairs |= !word.pairs;
        profile.has_irregular_boolean |= exact.is_none();
        Some(FieldType::Boolean)
    }
}

impl Profile {
    /// See `FormatStats::new` for `is_mixed_source`.
    pub fn new(is_mixed_source: bool) -> Self {
        Self { stats: FormatStats::new(is_mixed_source), ..Self::default() }
    }

    /// Counts the numbers of a workbook that have a fraction or an exponent, and removes them from `cells`. Unlike text,
    /// they say nothing about the decimal separator. `index` is the column's index in the file.
    pub fn observe_typed_fractions(&mut self, batch: &RecordBatch, index: usize, cells: &mut Cells) {
        let profiler = Profiler { separator: None, strict_readers: Some(Vec::new()) };
        let (mut fractions, mut count) = (cells.spans.clone(), 0);
        for ((span, fraction), raw) in cells.spans.iter_mut().zip(&mut fractions).zip(batch.column(index)) {
            let cell = batch.text.get(raw);
            let is_fraction = TypedCell::classify(cell) == Some(TypedCell::Number)
                && cell.iter().any(|byte| matches!(byte, b'.' | b'E'))
                && batch.text.get(*span) == cell;
            *if is_fraction { span } else { fraction } = Span::MISSING;
            count += u64::from(is_fraction);
        }
        if count > 0 {
            let text_stats = std::mem::take(&mut self.stats.numbers);
            profiler.observe_all(self, &batch.text, &fractions, &|row| batch.rows[row].line);
            self.stats.numbers = text_stats;
            self.numbers.share_fraction();
            // `Profiler::observe` adds them again, as it counts the removed cells.
            self.missing = self.missing.wrapping_sub(count);
        }
    }

    /// The number of cells of `infer_type`. Integers count as `Number`, and date-times as `Date`.
    pub fn count(&self, field_type: FieldType) -> u64 {
        let count = self.counts[CellType::from(field_type) as usize];
        match field_type {
            FieldType::Time => self.time_count,
            FieldType::Date => count - self.time_count,
            _ => count,
        }
    }

    /// How many cells have a value.
    pub fn count_values(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// Its proofs of each decimal mark, as evidence for other columns. Cells that may be lists give none.
    pub fn count_shared_proofs(&self, has_semicolons: bool) -> [u32; 2] {
        let (stats, file_context) =
            (&self.stats.numbers, FileContext { has_semicolons, ..FileContext::default() });
        let ambiguous_forms =
            &self.numbers.get_candidate(DecimalSeparator::BOTH[stats.get_leading_index()]).ambiguous_forms;
        let is_number_column = self.count(FieldType::Number) * 2 > self.count_values()
            && self.numbers.identifier_count < self.count(FieldType::Number)
            && ambiguous_forms.find_unproved_list(stats.has_whole_number, file_context).is_none();
        if is_number_column { stats.count_proofs() } else { [0; 2] }
    }

    pub fn is_date_column(&self) -> bool {
        self.count(FieldType::Date) * 2 > self.count_values()
    }

    /// There is too much text for the rest to be a type with outliers.
    fn is_text(&self) -> bool {
        let text = self.count(FieldType::String);
        text > MAX_EXAMPLES && text > self.count_values() / VALUES_PER_OUTLIER
    }

    fn observe_null(&mut self, cell: &[u8]) -> bool {
        const MAX_NULL_WORDS: usize = 100;
        let word = trim(cell);
        if !word.is_empty() && !is_null_word(word) {
            return false;
        }
        if !word.is_empty() && self.null_words.iter().all(|known| known.as_bytes() != word) {
            if self.null_words.len() == MAX_NULL_WORDS {
                return false;
            }
            self.null_words.push(String::from_utf8_lossy(word).into_owned());
        }
        self.null_count += 1;
        true
    }
}
