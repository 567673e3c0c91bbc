//! Validation of the option values that their types cannot express.

use super::per_file::FILE_OPTIONS;
use super::{Edit, Header, Options};
use crate::core::error::{Error, Result};

impl Options {
    pub fn check(&self) -> Result<()> {
        self.check_dialect()?;
        self.header.as_ref().map_or(Ok(()), Header::check)?;
        if !self.sheet.as_ref().is_none_or(|sheet| sheet.is_string() || sheet.as_u64() > Some(0)) {
            return create_option_error("sheet", "must be a name, or a position counted from 1");
        }
        if self.array_separator.as_deref() == Some("") {
            return create_option_error("arraySeparator", "needs at least one character");
        }
        if self.source_column.as_deref() == Some("") {
            return create_option_error("sourceColumn", "needs at least one character");
        }
        let is_country = |code: &str| code.len() == 2 && code.bytes().all(|byte| byte.is_ascii_alphabetic());
        if !self.region.as_deref().is_none_or(is_country) {
            return create_option_error("region", "must be a two-letter country code, such as \"GB\"");
        }
        if !self.edits.iter().flatten().all(Edit::is_complete) {
            let shapes = "{ line, column, value }, { column, from, value }, { line, text }, { line, remove: true } or { line, repair: false }";
            return create_option_error("edits", &format!("takes {shapes}, with lines counted from 1"));
        }
        for (file, options) in self.files.iter().flatten() {
            options.check()?;
            if let Some(name) = options.to_json().keys().find(|name| !FILE_OPTIONS.contains(&name.as_str())) {
                return create_option_error(
                    name,
                    &format!("holds for the whole table. Move it out of files[\"{file}\"]"),
                );
            }
        }
        Ok(())
    }

    fn check_dialect(&self) -> Result<()> {
        let is_empty_or_multiline = |text: &str| text.is_empty() || text.contains(['\r', '\n']);
        for (name, text) in [("delimiter", &self.delimiter), ("comment", &self.comment)] {
            if text.as_deref().is_some_and(is_empty_or_multiline) {
                return create_option_error(name, "needs at least one character, and no line break");
            }
        }
        for (name, text) in [("quote", &self.quote), ("escape", &self.escape)] {
            let Some(text) = text else { continue };
            if text.len() != 1 || is_empty_or_multiline(text) {
                return create_option_error(
                    name,
                    "must be one ASCII character. To turn quoting off, set processQuotes: false",
                );
            }
            if self.process_quotes != Some(false)
                && self.delimiter.as_ref().is_some_and(|it| it.contains(text))
            {
                return create_option_error(name, "must differ from the delimiter");
            }
        }
        Ok(())
    }
}

impl Header {
    fn check(&self) -> Result<()> {
        let is_ascending =
            |lines: &[u64]| matches!(lines.first(), Some(1..)) && lines.is_sorted_by(|one, next| one < next);
        match self {
            Self::Line(0) => create_option_error("header", "counts lines from 1. For no header, use false"),
            Self::Lines(lines) if !is_ascending(lines) => {
                create_option_error("header", "must list line numbers in rising order, counted from 1")
            }
            _ => Ok(()),
        }
    }
}

impl Edit {
    fn is_complete(&self) -> bool {
        let kinds = [
            self.value.is_some(),
            self.text.is_some(),
            self.remove == Some(true),
            self.repair == Some(false),
        ];
        (self.line > 0) != self.from.is_some()
            && (self.from.is_none() || self.value.is_some())
            && self.column.is_some() == self.value.is_some()
            && kinds.iter().filter(|&&is| is).count() == 1
    }
}

fn create_option_error(option: &str, rule: &str) -> Result<()> {
    Err(Error::option(option, format!("{rule}.")))
}
