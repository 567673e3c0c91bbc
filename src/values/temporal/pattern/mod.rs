//! Date patterns, in Java's syntax or `strptime`'s. Both become the same tokens, read by one parser.

mod infer;
mod lint;
mod syntax;

pub use infer::infer_shared_pattern;

use super::cursor::Cursor;
use super::layout::{Calendar, Layout, Part, WeekNumbering};
use super::names;
use crate::core::report::quote_text;
use crate::values::FieldType;
use chrono::Weekday;
use syntax::{MONDAY_WEEK, SUNDAY_WEEK, Syntax, Token, ZERO_BASED_WEEKDAY};

/// Keeps the nesting of optional sections shallow. No cell this long is read as a date either.
const MAX_CELL_BYTES: usize = 255;

#[derive(Clone)]
pub struct Pattern {
    pub source: String,
    tokens: Vec<Token>,
    syntax: Syntax,
    strict: bool,
}

/// The type that a Java pattern describes. The error is a user-facing message.
pub fn get_java_pattern_type(pattern: &str) -> Result<FieldType, String> {
    Pattern::from_java(pattern, false).map(|pattern| pattern.get_type())
}

/// The same pattern as a Table Schema `infer_strptime_format`, if it can be one.
pub fn convert_java_to_strptime(pattern: &str) -> Option<String> {
    Syntax::Strptime.write(&Pattern::from_java(pattern, false).ok()?.tokens)
}

impl Pattern {
    pub fn from_java(source: &str, strict: bool) -> Result<Self, String> {
        Self::new(source, Syntax::detect(source), Syntax::detect(source), strict)
    }

    pub fn from_strptime(source: &str, strict: bool) -> Result<Self, String> {
        Self::new(source, Syntax::detect(source), Syntax::Strptime, strict)
    }

    fn new(source: &str, syntax: Syntax, expected_syntax: Syntax, strict: bool) -> Result<Self, String> {
        let format_error = |reason: &str| format!("The date pattern {} {reason}.", quote_text(source));
        if source.len() > MAX_CELL_BYTES {
            return Err(format_error("is too long"));
        }
        let parsed = syntax.read(source);
        if expected_syntax == Syntax::Java && parsed.as_ref().is_ok_and(|tokens| lint::has(tokens, b"we")) {
            return Err(format_error(
                "has a week or weekday number, whose meaning in Java depends on the locale. \
                 For ISO weeks, use a pattern such as \"%G-%V-%u\"",
            ));
        }
        let tokens =
            parsed.as_deref().map(lint::correct_tokens).map_err(String::clone).and_then(lint::check_tokens);
        let tokens = tokens.map_err(|reason| match syntax == expected_syntax {
            true => format_error(&reason),
            false => {
                format_error("has no % directive. Use \"default\", \"any\" or a pattern such as \"%d/%m/%Y\"")
            }
        })?;
        if syntax == expected_syntax && parsed.as_ref() == Ok(&tokens) {
            return Ok(Self { source: source.to_owned(), tokens, syntax, strict });
        }
        let cause = if syntax == expected_syntax {
            "has letters that mean something else"
        } else {
            "needs % directives"
        };
        Err(match expected_syntax.write(&tokens) {
            Some(corrected) => format!("{} Did you mean \"{corrected}\"?", format_error(cause)),
            None => format_error(cause),
        })
    }

    fn has(&self, letters: &[u8]) -> bool {
        lint::has(&self.tokens, letters)
    }

    fn get_type(&self) -> FieldType {
        match (self.has(b"yuY"), self.has(lint::HOUR)) {
            (true, true) => FieldType::Datetime,
            (true, false) => FieldType::Date,
            (false, _) => FieldType::Time,
        }
    }

    /// Checks that it has the parts that a field of this type needs.
    pub fn require_type(self, field_type: FieldType) -> Result<Self, String> {
        let (lacks, instead) = match (field_type, self.get_type()) {
            (FieldType::Time, FieldType::Date) => ("time", "date"),
            (FieldType::Date | FieldType::Datetime, FieldType::Time) => ("date", "time"),
            _ => return Ok(self),
        };
        Err(format!(
            "The date pattern {} has no {lacks}. Add one, or use the type \"{instead}\".",
            quote_text(&self.source)
        ))
    }

    pub fn has_literal_digits(&self) -> bool {
        self.tokens.iter().any(|token| matches!(token, Token::Literal('0'..='9')))
    }

    /// A cell that fits.
    pub fn format_example(&self) -> String {
        let mut example = String::new();
        for (at, &token) in self.tokens.iter().enumerate() {
            match token {
                Token::Literal(character) => example.push(character),
                // Sections side by side are alternatives.
                Token::Open if self.tokens[0] == token && self.tokens[..at].ends_with(&[Token::Close]) => {
                    break;
                }
                Token::Open | Token::Close => {}
                Token::Field(letter, count) => example.push_str(match (letter, count) {
                    (b'y' | b'u' | b'Y', 2) => "24",
                    (b'y' | b'u' | b'Y', _) => "2024",
                    (b'M' | b'L', 3) => "Dec",
                    (b'M' | b'L', 4..) => "December",
                    (b'M' | b'L', _) => "12",
                    (b'd', _) => "31",
                    (b'D', _) => "366",
                    (b'w' | SUNDAY_WEEK, _) => "52",
                    (MONDAY_WEEK, _) => "53",
                    (b'e' | ZERO_BASED_WEEKDAY, _) => "2",
                    (b'V', _) => "Europe/Paris",
                    (b'E', 4..) => "Tuesday",
                    (b'E', _) => "Tue",
                    (b'H' | b'k', _) => "23",
                    (b'h' | b'K', _) => "11",
                    (b'm', _) => "45",
                    (b's', _) => "30",
                    (b'S', _) => &"250000000"[..count.into()],
                    (b'a', _) => "PM",
                    (b'z', _) => "UTC",
                    (_, 3..) if letter != b'Z' => "+01:00",
                    _ => "+0100",
                }),
            }
        }
        example
    }

    pub fn parse_layout(&self, cell: &[u8]) -> Option<Layout> {
        let mut cursor = Cursor::new(cell)?;
        let skip_spaces = |cursor: &mut Cursor| !self.strict && cursor.skip_spaces();
        skip_spaces(&mut cursor);
        self.parse_section(&mut cursor, 0)?;
        skip_spaces(&mut cursor);
        // Optional sections may have left out what makes a value.
        let layout = cursor.layout;
        let required_part = match (self.has(b"yuY"), self.has(lint::HOUR)) {
            (true, _) => Part::Year,
            (false, true) => Part::Hour,
            (false, false) => Part::Minute,
        };
        let is_whole = layout.has(required_part) && (layout.meridiem.is_some() || !layout.is_twelve_hour);
        (cursor.rest().is_empty() && is_whole).then_some(layout)
    }

    /// Matches the tokens from `at` to the end of their section.
    fn parse_section(&self, cursor: &mut Cursor, mut at: usize) -> Option<()> {
        while let Some(&token) = self.tokens.get(at) {
            match token {
                Token::Close => break,
                Token::Open => {
                    cursor.try_parse(|ahead| self.parse_section(ahead, at + 1));
                    let mut depth = 0;
                    at += self.tokens[at..].iter().position(|&token| {
                        depth += token.get_depth_change();
                        depth == 0
                    })?;
                }
                Token::Literal(' ') => {
                    let is_met = at == 0 || self.tokens[at - 1] == token || at + 1 == self.tokens.len();
                    (cursor.skip_spaces() || is_met).then_some(())?;
                }
                Token::Literal(character) => {
                    // A literal such as `Z` or `+00:00` is the value's offset. Ignoring it would shift the time.
                    if cursor.layout.has(Part::Hour)
                        && !cursor.layout.has(Part::Offset)
                        && self.may_start_offset(at)
                    {
                        cursor.note_literal_offset(&self.get_literal_text(at));
                    }
                    cursor.take_literal(character.encode_utf8(&mut [0; 4]))?;
                }
                Token::Field(letter, count) => self.parse_field(cursor, at, letter, count.into())?,
            }
            at += 1;
        }
        Some(())
    }

    fn may_start_offset(&self, at: usize) -> bool {
        matches!(self.tokens[at], Token::Literal('Z' | 'z' | 'U' | 'G' | '+' | '-'))
            && !matches!(self.tokens[..at].last(), Some(Token::Literal(previous)) if previous.is_alphabetic())
    }

    /// The consecutive literals from the token `at` on.
    fn get_literal_text(&self, at: usize) -> String {
        let as_literal =
            |token: &Token| if let Token::Literal(character) = *token { Some(character) } else { None };
        self.tokens[at..].iter().map_while(as_literal).collect()
    }

    fn parse_field(&self, cursor: &mut Cursor, at: usize, letter: u8, count: usize) -> Option<()> {
        let Some(width) = self.tokens[at].get_max_digits() else {
            return self.parse_name(cursor, at, letter, count);
        };
        // Adjacent numbers must have their full widths, or 2024111 would be ambiguous.
        let min_width =
            |token: &Token| if let Token::Field(b'S', _) = token { Some(1) } else { token.get_max_digits() };
        let following: usize = self.tokens[at + 1..].iter().map_while(min_width).sum();
        let follows = at > 0 && self.tokens[at - 1].get_max_digits().is_some();
        let is_exact = following > 0 || follows || self.strict && self.syntax == Syntax::Java;
        let (min_count, max_count) = match letter {
            b'y' | b'u' | b'Y' => (width, width),
            b'S' if following > 0 || self.strict && self.syntax == Syntax::Java => (width, width),
            b'S' => (1, if self.strict { width } else { 9 }),
            _ if is_exact && (count > 1 || follows) => (count.max(2).min(width), width),
            _ => (1, width),
        };
        let range =
            cursor.take_digits(min_count, max_count.min(cursor.count_digits().saturating_sub(following)))?;
        let layout = &mut cursor.layout;
        let part = match letter {
            b'y' | b'u' | b'Y' => Part::Year,
            b'M' | b'L' => Part::Month,
            b'd' => Part::Day,
            b'w' | MONDAY_WEEK | SUNDAY_WEEK => Part::Week,
            b'e' | ZERO_BASED_WEEKDAY => Part::WeekdayNumber,
            b'H' | b'h' | b'K' | b'k' => Part::Hour,
            b'm' => Part::Minute,
            b's' => Part::Second,
            b'S' => Part::Fraction,
            _ => {
                layout.calendar = Calendar::Days;
                (layout[Part::Month], layout[Part::Day]) = range.split(range.len.saturating_sub(2));
                return Some(());
            }
        };
        layout[part] = range;
        match letter {
            b'h' => layout.is_twelve_hour = true,
            b'k' => layout.is_clock_hour = true,
            MONDAY_WEEK => layout.week_numbering = WeekNumbering::StartingOn(Weekday::Mon),
            SUNDAY_WEEK => layout.week_numbering = WeekNumbering::StartingOn(Weekday::Sun),
            ZERO_BASED_WEEKDAY => layout.is_sunday_zero = true,
            _ => {}
        }
        Some(())
    }

    fn parse_name(&self, cursor: &mut Cursor, at: usize, letter: u8, count: usize) -> Option<()> {
        let (range, english) = match letter {
            b'M' | b'L' => (cursor.take_month_name()?, names::get_english_month(cursor.layout.named_month?)),
            b'E' => (cursor.take_weekday_name()?, names::get_english_weekday(cursor.layout.weekday?)),
            b'V' => return cursor.take_zone_id(),
            b'a' => return cursor.take_meridiem(),
            _ => return cursor.take_offset(),
        };
        // Some languages end their abbreviations with a dot.
        if !self.strict && self.tokens.get(at + 1) != Some(&Token::Literal('.')) {
            cursor.take_literal(".");
        }
        let english = if count > 3 { english } else { &english[..3] };
        (!self.strict || cursor.text(range).eq_ignore_ascii_case(english.as_bytes())).then_some(())
    }
}
