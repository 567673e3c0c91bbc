//! Scans a cell and records the byte range of each part. A step that fails consumes nothing.

use super::layout::{ByteRange, Layout, Meridiem, Offset, Part};
use super::names;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    cell: &'a [u8],
    at: usize,
    pub layout: Layout,
}

impl<'a> Cursor<'a> {
    /// `None` for a cell too long for a `ByteRange`, and so for any date.
    pub fn new(cell: &'a [u8]) -> Option<Self> {
        (cell.len() <= u8::MAX.into()).then(|| Self { cell, at: 0, layout: Layout::default() })
    }

    pub fn rest(&self) -> &'a [u8] {
        &self.cell[self.at..]
    }

    pub fn text(&self, range: ByteRange) -> &'a [u8] {
        &self.cell[range.range()]
    }

    /// Runs several steps, and undoes them all if one fails.
    pub fn try_parse<T>(&mut self, steps: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        let found = steps(&mut ahead)?;
        *self = ahead;
        Some(found)
    }

    fn take(&mut self, len: usize) -> ByteRange {
        self.at += len;
        self.range_from(self.at - len)
    }

    fn range_from(&self, start: usize) -> ByteRange {
        ByteRange { start: start as u8, len: (self.at - start) as u8 }
    }

    /// Takes `text`, in either case.
    pub fn take_literal(&mut self, text: &str) -> Option<ByteRange> {
        self.rest().get(..text.len())?.eq_ignore_ascii_case(text.as_bytes()).then(|| self.take(text.len()))
    }

    /// Takes the first of `texts` that comes next.
    pub fn take_any(&mut self, texts: &[&'static str]) -> Option<&'static str> {
        texts.iter().copied().find(|text| self.take_literal(text).is_some())
    }

    pub fn skip_past(&mut self, closing: u8) -> Option<()> {
        self.at += self.rest().iter().position(|&byte| byte == closing)? + 1;
        Some(())
    }

    /// Returns whether it skipped any. Browsers and Java put a narrow no-break space before AM and PM.
    pub fn skip_spaces(&mut self) -> bool {
        let start = self.at;
        loop {
            self.at += match self.rest() {
                [b' ' | b'\t', ..] => 1,
                [0xc2, 0xa0, ..] => 2,
                [0xe2, 0x80, 0x89 | 0xaf, ..] | [0xe3, 0x80, 0x80, ..] => 3,
                _ => return self.at > start,
            };
        }
    }

    pub fn count_digits(&self) -> usize {
        self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count()
    }

    /// Takes up to `max_count` digits, even if more follow.
    pub fn take_digits(&mut self, min_count: usize, max_count: usize) -> Option<ByteRange> {
        let count = self.count_digits().min(max_count);
        (count >= min_count).then(|| self.take(count))
    }

    /// Takes a whole run of digits.
    pub fn take_number(&mut self, min_count: usize, max_count: usize) -> Option<ByteRange> {
        (self.count_digits() <= max_count).then(|| self.take_digits(min_count, max_count))?
    }

    /// Takes a run of Latin or Cyrillic letters, if `lookup` recognizes it.
    pub fn take_word<T>(&mut self, lookup: impl FnOnce(&[u8]) -> Option<T>) -> Option<(ByteRange, T)> {
        let mut after = self.rest();
        while let [b'a'..=b'z' | b'A'..=b'Z', rest @ ..] | [0xc3..=0xc5 | 0xd0 | 0xd1, _, rest @ ..] = after {
            after = rest;
        }
        let len = self.rest().len() - after.len();
        let result = (len > 0).then(|| lookup(&self.rest()[..len]))??;
        Some((self.take(len), result))
    }

    /// Takes one of `words`, unless it is only the start of a longer word.
    pub fn take_keyword(&mut self, words: &[&str]) -> Option<ByteRange> {
        let known = |word: &[u8]| words.iter().position(|known| word.eq_ignore_ascii_case(known.as_bytes()));
        self.take_word(known).map(|(range, _)| range)
    }

    pub fn take_month_name(&mut self) -> Option<ByteRange> {
        let (range, month) = self.take_word(names::parse_month)?;
        (self.layout[Part::Month], self.layout.named_month) = (range, Some(month));
        Some(range)
    }

    pub fn take_weekday_name(&mut self) -> Option<ByteRange> {
        let (range, weekday) = self.take_word(names::parse_weekday)?;
        (self.layout[Part::Weekday], self.layout.weekday) = (range, Some(weekday));
        Some(range)
    }

    pub fn take_meridiem(&mut self) -> Option<()> {
        let start = self.at;
        let morning = ["am", "a.m.", "a.m", "a. m.", "上午", "午前", "오전"];
        let afternoon = ["pm", "p.m.", "p.m", "p. m.", "下午", "午後", "오후"];
        let meridiem = self.take_any(&morning).map(|_| Meridiem::Am);
        self.layout.meridiem = Some(meridiem.or_else(|| self.take_any(&afternoon).map(|_| Meridiem::Pm))?);
        self.layout[Part::Meridiem] = self.range_from(start);
        Some(())
    }

    /// `Z`, `UTC`, `+01`, `+0100`, `+01:00`, `GMT+1`, or an abbreviation such as `CET`.
    pub fn take_offset(&mut self) -> Option<()> {
        let start = self.at;
        let is_named = self.take_keyword(&["Z", "UTC", "GMT", "UT"]).is_some();
        if self.try_parse(|ahead| ahead.take_signed_offset(is_named)).is_none() {
            let is_abbreviation = |word: &[u8]| {
                let is_short = (3..=5).contains(&word.len()) && word.iter().all(u8::is_ascii_uppercase);
                (is_short && matches!(word.last(), Some(b'T' | b'Z'))).then_some(Offset::Abbreviated)
            };
            self.layout.offset = if is_named { Offset::East } else { self.take_word(is_abbreviation)?.1 };
        }
        self.layout[Part::Offset] = self.range_from(start);
        Some(())
    }

    /// Java's `VV`: an offset, or the name of a zone. An offset earlier in the cell takes precedence over a name.
    pub fn take_zone_id(&mut self) -> Option<()> {
        let length = self
            .rest()
            .iter()
            .take_while(|byte| byte.is_ascii_alphanumeric() || b"/_+-".contains(byte))
            .count();
        let end = self.at + length;
        let is_offset = |ahead: &Self| ahead.layout.offset != Offset::Abbreviated && ahead.at >= end;
        if self.try_parse(|ahead| ahead.take_offset().filter(|()| is_offset(ahead))).is_some() {
            return Some(());
        }
        self.rest().first().filter(|byte| byte.is_ascii_alphabetic())?;
        self.layout[Part::ZoneId] = self.take(length);
        if self.layout.offset == Offset::Absent {
            self.layout.offset = Offset::Zoned;
        }
        Some(())
    }

    /// Records the offset that starts `literal`, if any. `literal` is the text that a pattern expects next.
    pub fn note_literal_offset(&mut self, literal: &str) -> Option<()> {
        let mut probe = Cursor::new(literal.as_bytes())?;
        probe.take_offset()?;
        // A hyphen and digits are more often a separator and a constant.
        let is_offset = probe.layout.offset != Offset::Abbreviated
            && (!literal.starts_with('-') || probe.at >= "-0500".len());
        (is_offset && self.rest().len() >= probe.at).then_some(())?;
        self.layout.offset = probe.layout.offset;
        for part in [Part::Offset, Part::OffsetHours, Part::OffsetMinutes] {
            self.layout[part] =
                ByteRange { start: probe.layout[part].start + self.at as u8, ..probe.layout[part] };
        }
        Some(())
    }

    fn take_signed_offset(&mut self, is_named: bool) -> Option<()> {
        self.layout.offset =
            if self.take_any(&["+", "-", "−"])? == "+" { Offset::East } else { Offset::West };
        let digits = self.take_number(if is_named { 1 } else { 2 }, 4)?;
        (self.layout[Part::OffsetHours], self.layout[Part::OffsetMinutes]) = match digits.len {
            4 => digits.split(2),
            3 => return None,
            _ => (digits, self.take_number_after(":").unwrap_or_default()),
        };
        Some(())
    }

    /// Takes `mark` and two digits.
    pub fn take_number_after(&mut self, mark: &str) -> Option<ByteRange> {
        self.try_parse(|ahead| ahead.take_literal(mark).and_then(|_| ahead.take_number(2, 2)))
    }
}
