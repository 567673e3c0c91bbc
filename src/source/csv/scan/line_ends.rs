//! The three line ends.

use crate::options::LineEnd;

impl LineEnd {
    /// The line end that starts at `at`, where there is a CR or an LF.
    #[inline]
    pub fn at(text: &[u8], at: usize) -> Self {
        match text[at..] {
            [b'\r', b'\n', ..] => Self::CrLf,
            [b'\r', ..] => Self::Cr,
            _ => Self::Lf,
        }
    }

    #[inline]
    pub fn size(self) -> usize {
        1 + usize::from(self == Self::CrLf)
    }
}
