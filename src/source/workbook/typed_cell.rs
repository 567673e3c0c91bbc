//! Tells a workbook's typed cells from its text.

/// In the lines of a sheet, a typed cell is unquoted and canonical. Text that starts like one is quoted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TypedCell {
    Number,
    /// A date, a time, or both.
    Temporal,
    Boolean,
    Error,
}

impl TypedCell {
    /// `cell` includes its quotes. It may come from an edit, so its first byte alone does not decide.
    #[inline]
    pub fn classify(cell: &[u8]) -> Option<Self> {
        match cell {
            [b'#', ..] => Some(Self::Error),
            b"TRUE" | b"FALSE" => Some(Self::Boolean),
            [b'0'..=b'9', _, b':', _, _, b':', ..] | [b'0'..=b'9', _, _, _, b'-', _, _, b'-', ..] => {
                Some(Self::Temporal)
            }
            [b'-' | b'0'..=b'9', ..] => {
                let skip_digits =
                    |at: usize| at + cell[at..].iter().take_while(|it| it.is_ascii_digit()).count();
                let end = skip_digits(1);
                let end = if cell.get(end) == Some(&b'.') { skip_digits(end + 1) } else { end };
                matches!(cell[end..], [] | [b'E', b'+' | b'-', ..]).then_some(Self::Number)
            }
            _ => None,
        }
    }
}
