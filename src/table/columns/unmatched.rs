//! Reports the fields and columns that were not paired, and asks which of them belong together.

use super::SourceColumn;
use super::matching::{Match, get_unpaired_indexes};
use crate::core::error::Result;
use crate::core::report::codes::header as codes;
use crate::core::report::{Choice, Diagnostic, Questions};
use crate::core::suggest;
use crate::schema::FieldsMatch;
use crate::source::CellValidator;
use crate::table::header::Layout;
use crate::table::names::{get_alternative_names, get_name_distance, normalize_name};

/// The answer that says that the file lacks a field.
pub const NO_COLUMN: &str = "(none)";
/// Choices in all questions together, since each question offers every column that is left.
const MAX_CHOICES: usize = 50_000;

/// The distance of a name that does not resemble a field's.
const NO_RESEMBLANCE: usize = usize::MAX;

pub struct UnmatchedColumns<'a> {
    named: &'a [SourceColumn],
    layout: &'a Layout,
    rule: FieldsMatch,
    /// The columns that no field has: each one's index in `named`, and its normalized name.
    columns: Vec<(usize, String)>,
    remaining_choices: usize,
    pub diagnostics: Vec<Diagnostic>,
}

/// A column that may be a field's.
struct RankedColumn {
    /// From the nearest of the field's names.
    distance: usize,
    has_invalid_values: bool,
    column_index: usize,
}

impl<'a> UnmatchedColumns<'a> {
    pub fn new(named: &'a [SourceColumn], layout: &'a Layout, matches: &[Match], rule: FieldsMatch) -> Self {
        let columns = get_unpaired_indexes(named.len(), matches)
            .into_iter()
            .map(|column_index| (column_index, normalize_name(&named[column_index].name)))
            .collect();
        Self { named, layout, rule, columns, remaining_choices: MAX_CHOICES, diagnostics: Vec::new() }
    }

    pub fn add(&mut self, diagnostic: Diagnostic) {
        self.diagnostics.push(diagnostic.line(self.get_header_line()));
    }

    fn get_header_line(&self) -> u64 {
        self.layout.get_first_line()
    }

    /// The columns that no field has, or may have.
    pub fn get_extra_columns(&self, matches: &[Match]) -> Vec<&'a SourceColumn> {
        let mut is_contested = vec![false; self.named.len()];
        for found in matches {
            if let Match::Ambiguous(candidates) = found {
                candidates.iter().for_each(|&column_index| is_contested[column_index] = true);
            }
        }
        self.columns
            .iter()
            .filter(|(column_index, _)| !is_contested[*column_index])
            .map(|(column_index, _)| &self.named[*column_index])
            .collect()
    }

    pub fn report_column(&mut self, column: &SourceColumn, is_strict: bool) {
        let header = column.header.as_deref().unwrap_or_default();
        // A sheet whose table starts in column B has such a column, and so have lines framed in bars.
        let is_empty = header.trim().is_empty() && self.layout.examples[column.index].is_empty();
        self.add(if is_empty && !is_strict {
            Diagnostic::new(&codes::EMPTY_COLUMN).detail("position", column.index + 1)
        } else {
            Diagnostic::new(&codes::EXTRA_COLUMN).column(&column.name).value(header.as_bytes())
        });
    }

    /// Reports a field if it has no column, and asks which of those that are left it is.
    pub fn report_field(
        &mut self,
        validator: &dyn CellValidator,
        found: &Match,
        questions: &mut Questions,
    ) -> Result<()> {
        let field = validator.field();
        let is_required = field.constraints.as_ref().is_some_and(|it| it.required == Some(true));
        let is_optional = matches!(self.rule, FieldsMatch::Superset | FieldsMatch::Partial) && !is_required
            || field.default.is_some();
        let create_diagnostic = |code| Diagnostic::new(code).column(&field.name);
        let (candidates, ranking) = match found {
            Match::Unique(_) => return Ok(()),
            Match::Declined => (&[][..], Vec::new()),
            Match::None => (&[][..], self.rank_columns(validator, &[])),
            Match::Ambiguous(candidates) => (&candidates[..], self.rank_columns(validator, candidates)),
        };
        let likely = ranking
            .first()
            .filter(|ranked| ranked.distance != NO_RESEMBLANCE)
            .map(|ranked| &self.named[ranked.column_index]);
        if is_optional && likely.is_none() && candidates.is_empty() {
            return Ok(());
        }
        self.add(if candidates.len() > 1 {
            let names = suggest::format_list(
                candidates.iter().map(|&column_index| self.named[column_index].name.as_str()),
            );
            create_diagnostic(&codes::AMBIGUOUS_COLUMN).detail("columns", names)
        } else {
            create_diagnostic(&codes::MISSING_COLUMN)
        });
        if !ranking.is_empty() {
            let choice = |ranked: &RankedColumn| {
                let column = &self.named[ranked.column_index];
                Choice::new(&column.name, &column.name, self.layout.examples[column.index].join(", "))
            };
            let none = is_optional.then(|| Choice::new(NO_COLUMN, "None of them", ""));
            let mut question = create_diagnostic(&codes::WHICH_COLUMN).line(self.get_header_line());
            question.details.extend(likely.map(|column| ("likely", column.name.clone())));
            questions.ask(question, ranking.iter().map(choice).chain(none).collect())?;
        }
        Ok(())
    }

    /// The unpaired columns, most likely first: by name, then by whether their values suit the field.
    fn rank_columns(&mut self, validator: &dyn CellValidator, candidates: &[usize]) -> Vec<RankedColumn> {
        let field = validator.field();
        let names: Vec<_> =
            get_alternative_names(field).chain([field.name.as_str()]).map(normalize_name).collect();
        let ranked = |&(column_index, ref name): &(usize, String)| {
            let nearest =
                || names.iter().filter_map(|it| get_name_distance(it, name)).min().unwrap_or(NO_RESEMBLANCE);
            let examples = &self.layout.examples[self.named[column_index].index];
            let has_valid_values =
                !examples.is_empty() && examples.iter().all(|cell| validator.fits(cell.as_bytes()));
            RankedColumn {
                distance: if candidates.contains(&column_index) { 0 } else { nearest() },
                has_invalid_values: !has_valid_values,
                column_index,
            }
        };
        let mut ranking: Vec<_> = self.columns.iter().take(self.remaining_choices).map(ranked).collect();
        self.remaining_choices -= ranking.len();
        ranking.sort_by_cached_key(|it| (it.distance as u64) << 1 | u64::from(it.has_invalid_values));
        ranking
    }
}
