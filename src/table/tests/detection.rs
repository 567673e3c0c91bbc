//! Detects the dialect and the layout of a text.

use crate::core::error::Result;
use crate::core::report::Questions;
use crate::options::Options;
use crate::source::csv::sniff::sniff;
use crate::source::csv::{RowFormat, Window};
use crate::table::header::{ExpectedColumns, HeaderContext, Layout, detect_layout};

pub struct Detection {
    pub format: RowFormat,
    pub layout: Layout,
    pub questions: Questions,
}

/// `None` if the sample is too short.
pub fn detect(text: &[u8], is_complete: bool, options: &Options) -> Result<Option<Detection>> {
    let mut questions = Questions::new(None, false, options.answers.clone().unwrap_or_default());
    let expected = &ExpectedColumns::new(options, &[]);
    let Some(result) = sniff(
        Window { text, is_last: is_complete },
        options,
        &|row| expected.count_matches(row.cells()),
        &mut questions,
    )?
    else {
        return Ok(None);
    };
    let context = HeaderContext { options, validators: &[], expected, format: &result.format };
    let mut layout = detect_layout(&result.rows, &context, &mut questions)?;
    if !options.is_strict() {
        layout.drop_empty_last_columns();
    }
    Ok(Some(Detection { format: result.format, layout, questions }))
}
