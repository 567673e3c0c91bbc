//! A column's evidence of its decimal separator.

use super::{DecimalSeparator, Grouping, NumberParts, scan_plain};
use crate::core::batch::{Span, Text};
use crate::core::error::Result;
use crate::core::report::codes::values as codes;
use crate::core::report::{Choice, Diagnostic, Questions};
use crate::values::evidence::{
    CONCLUSIVE_COUNT, CONCLUSIVE_GROUPED_COUNT, CellCounter, Example, SATURATED_COUNT, is_majority,
    is_sufficient,
};

/// One cell with the mark that is unusual for the file's delimiter may be a typo, which would rescale the others.
const MAX_AMBIGUOUS_PER_LONE_PROOF: u32 = 3;

const CHOICES: [&str; 2] = ["dot", "comma"];

/// Both arrays are in the order of `DecimalSeparator::BOTH`.
#[derive(Debug, Clone, Default)]
pub struct FormatStats {
    /// Cells that can be read with this mark alone.
    proofs: [CellCounter; 2],
    /// Cells like `1.250` and `1,250`, in which this mark may as well separate thousands.
    ambiguous: [CellCounter; 2],
    /// The `proofs` that repeat the other mark as a group separator.
    grouped_counts: [u32; 2],
    /// Some cell has digits and no mark. Not tracked once the mark is confirmed.
    pub has_whole_number: bool,
    /// Some ambiguous cell has a currency or another unit.
    has_unit: bool,
    /// No cell decides another. See `values::format_stats::FormatStats::new`.
    is_mixed_source: bool,
}

/// Evidence from the rest of the file.
#[derive(Debug, Clone, Copy, Default)]
pub struct FileContext {
    /// The sum of `FormatStats::count_proofs` over the other number columns.
    pub proof_counts: [u32; 2],
    pub has_semicolons: bool,
}

impl FormatStats {
    pub fn new(is_mixed_source: bool) -> Self {
        Self { is_mixed_source, ..Self::default() }
    }

    /// In a column of `is_integer` numbers a fraction is a mistake, and no evidence.
    pub fn observe(&mut self, parts: &NumberParts, cell: &[u8], line: u64, is_integer: bool) {
        let (index, digits) =
            match DecimalSeparator::BOTH.map(|mark| parts.parse_digits(mark.as_str(), Grouping::Usual)) {
                [Some(dot), Some(comma)] if dot != comma => {
                    self.has_unit |= parts.affixes.has_unit;
                    return self.ambiguous[usize::from(comma.fraction.is_some())].add(cell, line);
                }
                [Some(_), Some(_)] => return self.has_whole_number = true,
                [Some(only), None] if !is_integer || only.as_whole(true).is_some() => (0, only),
                [None, Some(only)] if !is_integer || only.fraction.is_none() => (1, only),
                _ => return,
            };
        let proofs = &mut self.proofs[index];
        proofs.add(cell, line);
        if proofs.count < CONCLUSIVE_COUNT
            && matches!(digits.separator, b"," | b".")
            && digits.has_repeated_separator()
        {
            self.grouped_counts[index] += 1;
            if self.grouped_counts[index] == CONCLUSIVE_GROUPED_COUNT {
                proofs.count = CONCLUSIVE_COUNT;
            }
        }
    }

    /// Confirms the dot without evidence, as `strict` does.
    pub fn confirm_dot(&mut self) {
        (self.proofs[0].count, self.is_mixed_source) = (CONCLUSIVE_COUNT, false);
    }

    /// Confirms the mark that this column's cells prove, if all columns together prove it conclusively.
    pub fn confirm_by_file(&mut self, file_context: FileContext) {
        let side = self.get_leading_index();
        let [agreeing, other] = [side, 1 - side].map(|it| file_context.proof_counts[it]);
        if self.proofs[side].count > 0 && !self.has_conflict() && agreeing >= CONCLUSIVE_COUNT && other == 0 {
            self.proofs[side].count = self.proofs[side].count.max(CONCLUSIVE_COUNT);
        }
    }

    /// If the cell is a plain number that adds no evidence: the offset of its separator. This spares most cells a
    /// full parse.
    #[inline(always)]
    pub fn find_redundant_mark(&self, text: &Text, cell: Span) -> Option<usize> {
        let side = self.get_leading_index();
        let is_ambiguous =
            |at| at + 4 == cell.len() && at <= 3 && text.load::<1>(cell.start as usize)[0] > b'0';
        scan_plain(text, cell, DecimalSeparator::BOTH[side] as u8).filter(|&at| {
            self.is_conclusive()
                || at == cell.len() && self.has_whole_number
                || self.ambiguous[side].count == SATURATED_COUNT && is_ambiguous(at)
        })
    }

    /// The separator's byte, once the evidence is conclusive.
    #[inline(always)]
    pub fn get_confirmed_mark(&self) -> Option<u8> {
        self.is_conclusive().then(|| DecimalSeparator::BOTH[self.get_leading_index()] as u8)
    }

    /// The index in `DecimalSeparator::BOTH` of the separator with more proofs.
    #[inline(always)]
    pub fn get_leading_index(&self) -> usize {
        usize::from(self.proofs[1].count > self.proofs[0].count)
    }

    /// Whether later cells can change the result only by proving the other mark.
    #[inline(always)]
    pub fn is_conclusive(&self) -> bool {
        self.proofs[self.get_leading_index()].count >= CONCLUSIVE_COUNT && !self.is_mixed_source
    }

    pub fn count_proofs(&self) -> [u32; 2] {
        self.proofs.each_ref().map(|counter| counter.count.min(CONCLUSIVE_COUNT))
    }

    pub fn has_conflict(&self) -> bool {
        self.proofs.iter().all(|counter| counter.count > 0)
    }

    fn count_ambiguous(&self) -> u32 {
        self.ambiguous[0].count + self.ambiguous[1].count
    }

    /// The mark, if the cells so far decide it whatever the rest of the file says.
    pub fn get_decided_mark(&self) -> Option<DecimalSeparator> {
        let (side, ambiguous_count) = (self.get_leading_index(), self.count_ambiguous());
        let is_decided = is_majority(self.proofs[side].count, ambiguous_count.max(1))
            && !self.has_conflict()
            && !(self.is_mixed_source && ambiguous_count > 0);
        is_decided.then_some(DecimalSeparator::BOTH[side])
    }

    /// The answer that fixes `get_decided_mark`: the question's code, and the choice.
    pub fn to_answer(mark: DecimalSeparator) -> (&'static str, &'static str) {
        (codes::DECIMAL_MARK.id, CHOICES[usize::from(mark == DecimalSeparator::Comma)])
    }

    pub fn get_answered(column: &str, questions: &Questions) -> Result<Option<DecimalSeparator>> {
        Ok(questions
            .answer(codes::DECIMAL_MARK.id, Some(column), &CHOICES)?
            .map(|choice| DecimalSeparator::BOTH[choice]))
    }

    /// The mark, once the whole column has been seen: `Some(None)` if no cell has one, and `None` if a
    /// question has been asked.
    pub fn resolve_format(
        &self,
        column: &str,
        is_integer: bool,
        file_context: FileContext,
        questions: &mut Questions,
    ) -> Result<Option<Option<DecimalSeparator>>> {
        let known =
            Self::get_answered(column, questions)?.or_else(|| self.infer_mark(is_integer, file_context));
        let mut examples = self.ambiguous.iter().chain(&self.proofs).flat_map(|counter| &counter.first);
        let (None, Some(example)) = (known, examples.next()) else { return Ok(Some(known)) };
        let choice = |index: usize, label: &str| {
            let shown = self.ambiguous.iter().chain([&self.proofs[index]]).find_map(|it| it.first.as_ref());
            Choice::new(
                CHOICES[index],
                label,
                format_interpretation(shown.unwrap_or(example), DecimalSeparator::BOTH[index]),
            )
        };
        let choices = vec![choice(0, "A dot marks decimals"), choice(1, "A comma marks decimals")];
        let diagnostic =
            Diagnostic::new(&codes::DECIMAL_MARK).line(example.line).column(column).value(&example.cell);
        Ok(questions.ask(diagnostic, choices)?.map(|choice| Some(DecimalSeparator::BOTH[choice])))
    }

    /// The other columns may override the default, and the column's own cells may override both.
    fn infer_mark(&self, is_integer: bool, file_context: FileContext) -> Option<DecimalSeparator> {
        if self.count_ambiguous() == 0 || self.is_mixed_source {
            return self.get_decided_mark();
        }
        let default = match self.ambiguous.each_ref().map(|counter| counter.count > 0) {
            [true, _]
                if !file_context.has_semicolons
                    && (is_integer || !self.has_whole_number && !self.has_unit) =>
            {
                Some(DecimalSeparator::Dot)
            }
            // Only as a separator of thousands does the mark leave a whole number.
            [true, false] if is_integer => Some(DecimalSeparator::Comma),
            [false, true] if is_integer => Some(DecimalSeparator::Dot),
            _ => None,
        };
        let apply = |proof_counts, prior| self.apply_proofs(proof_counts, prior, file_context.has_semicolons);
        apply(self.count_proofs(), apply(file_context.proof_counts, default))
    }

    /// The mark of the ambiguous cells, which is `prior` without the proofs. `None` if they leave it open.
    fn apply_proofs(
        &self,
        proof_counts: [u32; 2],
        prior: Option<DecimalSeparator>,
        has_semicolons: bool,
    ) -> Option<DecimalSeparator> {
        let (mark, proof_count) = match proof_counts {
            [0, 0] => return prior,
            [count, 0] => (DecimalSeparator::Dot, count),
            [0, count] => (DecimalSeparator::Comma, count),
            _ => return None,
        };
        let is_decided = match prior {
            Some(prior) => prior == mark || is_majority(proof_count, self.count_ambiguous()),
            None if proof_count == 1 && (mark == DecimalSeparator::Comma) != has_semicolons => {
                self.count_ambiguous() <= MAX_AMBIGUOUS_PER_LONE_PROOF
            }
            None => is_sufficient(proof_count, self.count_ambiguous()),
        };
        is_decided.then_some(mark)
    }
}

impl FileContext {
    /// `proof_counts` has an entry for each number column of the file.
    pub fn new(proof_counts: impl Iterator<Item = [u32; 2]>, has_semicolons: bool) -> Self {
        let proof_counts = proof_counts.fold([0; 2], |sum, counts| [sum[0] + counts[0], sum[1] + counts[1]]);
        Self { proof_counts, has_semicolons }
    }

    /// The same without the entry `own_counts`.
    pub fn exclude_column(self, own_counts: [u32; 2]) -> Self {
        Self { proof_counts: [0, 1].map(|side| self.proof_counts[side] - own_counts[side]), ..self }
    }
}

/// Such as `1,250 → 1250`.
pub fn format_interpretation(Example { cell, .. }: &Example, mark: DecimalSeparator) -> String {
    let mut value = vec![0; cell.len() + 2];
    let length = NumberParts::split(cell, false)
        .and_then(|parts| Some(parts.write(parts.parse_digits(mark.as_str(), Grouping::Usual)?, &mut value)));
    let [cell, value] = [&cell[..], &value[..length.unwrap_or(0)]].map(String::from_utf8_lossy);
    format!("{} → {value}", cell.trim())
}
