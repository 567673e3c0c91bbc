//! `DR` and `CR` beside an amount. Which of them is negative depends on whose ledger it is, so it is a question.

use crate::core::error::Result;
use crate::core::report::codes::values::DEBIT_CREDIT;
use crate::core::report::{Choice, Diagnostic, Questions};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Marker {
    Debit,
    Credit,
}

impl Marker {
    pub fn find(text: &str) -> Option<Self> {
        const WORDS: [(&str, Marker); 4] = [
            ("dr", Marker::Debit),
            ("debit", Marker::Debit),
            ("cr", Marker::Credit),
            ("credit", Marker::Credit),
        ];
        text.split(|character: char| !character.is_alphabetic())
            .find_map(|word| WORDS.iter().find(|known| word.eq_ignore_ascii_case(known.0)))
            .map(|known| known.1)
    }
}

/// An answer to the question `debit-credit`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SignConvention {
    DebitNegative,
    CreditNegative,
    Unsigned,
}

impl SignConvention {
    const ALL: [Self; 3] = [Self::DebitNegative, Self::CreditNegative, Self::Unsigned];
    const IDS: [&str; 3] = ["debit-negative", "credit-negative", "unsigned"];

    pub fn get_answered(column: &str, questions: &Questions) -> Result<Option<Self>> {
        Ok(questions.answer(DEBIT_CREDIT.id, Some(column), &Self::IDS)?.map(|index| Self::ALL[index]))
    }

    pub fn ask(column: &str, line: u64, cell: &[u8], questions: &mut Questions) {
        let choices = vec![
            Choice::new(Self::IDS[0], "Debits are negative", "5 DR → -5, 5 CR → 5"),
            Choice::new(Self::IDS[1], "Credits are negative", "5 DR → 5, 5 CR → -5"),
            Choice::new(Self::IDS[2], "The letters are no sign", "5 DR → 5, 5 CR → 5"),
        ];
        questions.add(Diagnostic::new(&DEBIT_CREDIT).line(line).column(column).value(cell), choices);
    }

    /// Whether an amount with `marker` is negative. `None` if it also `has_minus`, which may repeat or reverse the marker.
    pub fn is_negative(self, marker: Marker, has_minus: bool) -> Option<bool> {
        match self {
            Self::Unsigned => Some(has_minus),
            _ if has_minus => None,
            _ => Some((self == Self::DebitNegative) == (marker == Marker::Debit)),
        }
    }
}
