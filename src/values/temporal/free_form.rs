//! Finds the layout of a date or time that comes with no pattern.

use super::cursor::Cursor;
use super::layout::{ByteRange, Layout, Offset, Part};
use super::value_format::{Order, Orders};

type Parser = fn(&mut Cursor) -> Option<()>;

pub fn parse_layout(cell: &[u8]) -> Option<Layout> {
    let mut start = Cursor::new(cell)?;
    // Most cells that get here are ordinary text, which should not be compared with every name.
    cell.iter().find(|byte| byte.is_ascii_digit())?;
    start.skip_spaces();
    if start.take_weekday_name().is_some() {
        start.take_literal(".");
        skip_separator(&mut start);
    }
    let parsers: [Parser; 4] =
        [parse_date_then_time, parse_time_then_date, parse_asctime, parse_basic_format];
    parsers.iter().find_map(|parser| {
        let mut cursor = start;
        parser(&mut cursor)?;
        cursor.skip_spaces();
        let layout = cursor.layout;
        (cursor.rest().is_empty() && (layout.has(Part::Year) || layout.weekday.is_none())).then_some(layout)
    })
}

/// The year and month of `2024-01`, `1/2024`, `Jan 2024` and the like.
pub fn parse_year_month(cell: &[u8]) -> Option<(i32, i32)> {
    if let [b'1', b'9', ..] | [b'2', b'0', ..] = cell
        && let Some(digits) = Cursor::new(cell)?.take_number(6, 6).filter(|_| cell.len() == 6)
    {
        let (year, month) = digits.split(4);
        return Some((year.parse_number(cell), month.parse_number(cell)));
    }
    let layout = parse_year_month_layout(cell)?;
    let month = layout.named_month.map_or_else(|| layout[Part::Month].parse_number(cell), i32::from);
    Some((layout[Part::Year].parse_number(cell), month))
}

/// The layout of a four-digit year and a month that is named or separated from it.
pub fn parse_year_month_layout(cell: &[u8]) -> Option<Layout> {
    let mut cursor = Cursor::new(cell)?;
    cursor.skip_spaces();
    let (first, _, second) =
        (parse_term(&mut cursor)?, parse_separator(&mut cursor), parse_term(&mut cursor)?);
    cursor.take_any(&["月", "월"]);
    cursor.skip_spaces();
    let mut layout = cursor.layout;
    (layout[Part::Year], layout[Part::Month]) = match (first, second) {
        (Term::Number(year), Term::Number(month)) if year.len == 4 && month.len <= 2 => (year, month),
        (Term::Number(month), Term::Number(year)) if month.len <= 2 => (year, month),
        (Term::Number(year), Term::Month) | (Term::Month, Term::Number(year)) => (year, layout[Part::Month]),
        _ => return None,
    };
    (layout[Part::Year].len == 4 && cursor.rest().is_empty()).then_some(layout)
}

fn parse_date_then_time(cursor: &mut Cursor) -> Option<()> {
    parse_date(cursor)?;
    cursor.try_parse(parse_trailing_weekday);
    let has_long_year = cursor.layout[Part::Year].len == 4;
    cursor.try_parse(|ahead| {
        // After a short year, the colon of `Jan 15 10:20:30` would make a year of its hour.
        match ahead.take_any(if has_long_year { &["T", "_", ":", "-"] } else { &["T"] }) {
            Some("T") => parse_time(ahead, &[":"], true),
            Some("-") => parse_time(ahead, &["."], true),
            Some(_) => parse_time(ahead, &[":"], false),
            None => {
                skip_separator(ahead).then_some(())?;
                ahead.take_any(&["at ", "um ", "om ", "à ", "- "]);
                ahead.skip_spaces();
                parse_time(ahead, &[":", ".", "h"], false)
            }
        }
    });
    Some(())
}

fn parse_trailing_weekday(cursor: &mut Cursor) -> Option<()> {
    (cursor.layout.weekday.is_none() && skip_separator(cursor)).then_some(())?;
    let is_bracketed = cursor.take_literal("(").is_some();
    cursor.take_weekday_name()?;
    (!is_bracketed || cursor.take_literal(")").is_some()).then_some(())
}

fn parse_time_then_date(cursor: &mut Cursor) -> Option<()> {
    parse_time(cursor, &[":", "h"], false)?;
    cursor.try_parse(|ahead| skip_separator(ahead).then(|| parse_date(ahead))?);
    Some(())
}

/// `Mon Jan 15 10:30:00 2024`, as C and Unix write it.
fn parse_asctime(cursor: &mut Cursor) -> Option<()> {
    cursor.take_month_name()?;
    cursor.skip_spaces();
    cursor.layout[Part::Day] = cursor.take_number(1, 2)?;
    cursor.skip_spaces();
    parse_time(cursor, &[":"], false)?;
    cursor.skip_spaces();
    cursor.layout[Part::Year] = cursor.take_number(4, 4)?;
    Some(())
}

/// `20240115` and `20240115T103000Z`.
fn parse_basic_format(cursor: &mut Cursor) -> Option<()> {
    for (part, width) in [(Part::Year, 4), (Part::Month, 2), (Part::Day, 2)] {
        cursor.layout[part] = cursor.take_digits(width, width)?;
    }
    cursor.layout.requires_schema = true;
    cursor.try_parse(|ahead| {
        let date_time_separator = ahead.take_any(&["T", " ", "_"]);
        if date_time_separator.is_some()
            && ahead.try_parse(|ahead| parse_time(ahead, &[":"], false)).is_some()
        {
            return Some(());
        }
        for part in [Part::Hour, Part::Minute, Part::Second] {
            ahead.layout[part] = ahead.take_digits(2, 2)?;
        }
        ahead.layout.requires_schema = date_time_separator != Some("T");
        parse_fraction(ahead);
        ahead.take_offset();
        Some(())
    });
    Some(())
}

#[derive(Clone, Copy)]
enum Term {
    Number(ByteRange),
    Month,
}

fn parse_term(cursor: &mut Cursor) -> Option<Term> {
    let Some(number) = cursor.take_number(1, 4) else {
        return cursor.take_month_name().map(|_| Term::Month);
    };
    cursor.take_keyword(&["st", "nd", "rd", "th", "er"]);
    (number.len != 3).then_some(Term::Number(number))
}

/// The separator between two terms.
#[derive(Clone, Copy)]
struct Separator {
    mark: Option<&'static str>,
    is_spaced: bool,
}

fn parse_separator(cursor: &mut Cursor) -> Separator {
    let is_spaced = cursor.skip_spaces();
    let mark = cursor.take_any(&["-", "/", ".-", ".,", ".", ",", "–", "年", "月", "년", "월"]);
    let is_spaced = cursor.skip_spaces() || is_spaced;
    cursor.try_parse(|ahead| ahead.take_keyword(&["of", "de", "del"]).filter(|_| ahead.skip_spaces()));
    Separator { mark, is_spaced }
}

/// A comma, spaces or both.
fn skip_separator(cursor: &mut Cursor) -> bool {
    let has_comma = cursor.take_literal(",").is_some();
    cursor.skip_spaces() || has_comma
}

fn parse_date(cursor: &mut Cursor) -> Option<()> {
    use Term::{Month, Number};
    let (first, first_separator, second) =
        (parse_term(cursor)?, parse_separator(cursor), parse_term(cursor)?);
    let second_separator = parse_separator(cursor);
    cursor.take_any(&["'", "’"]);
    let third = parse_term(cursor)?;
    if matches!(second_separator.mark, Some("." | "月" | "월")) {
        cursor.take_any(&[".", "日", "일"]);
    }
    cursor.try_parse(parse_year_suffix);
    let layout = &mut cursor.layout;
    let (year, day) = match (first, second, third) {
        (Number(year), Month, Number(day)) if year.len == 4 => (year, day),
        (Number(day), Month, Number(year)) | (Month, Number(day), Number(year)) => (year, day),
        (Number(first), Number(month), Number(third)) if month.len <= 2 => {
            layout[Part::Month] = month;
            resolve_numeric_date(layout, [first, month, third], [first_separator, second_separator])?
        }
        _ => return None,
    };
    (layout[Part::Year], layout[Part::Day]) = (year, day);
    (day.len <= 2 && (year.len >= 2 || !layout.orders.is_empty())).then_some(())
}

/// The word for "year" that follows a date in Russian, Bulgarian, Ukrainian and Polish.
fn parse_year_suffix(cursor: &mut Cursor) -> Option<()> {
    cursor.skip_spaces();
    cursor.take_any(&["г.", "года", "р.", "року", "r."]).map(drop)
}

/// The ranges of the year and the day. If the order is ambiguous, they are assigned as for day-first.
fn resolve_numeric_date(
    layout: &mut Layout,
    numbers: [ByteRange; 3],
    [first_separator, second_separator]: [Separator; 2],
) -> Option<(ByteRange, ByteRange)> {
    let [first, _, third] = numbers;
    match (first_separator.mark, second_separator.mark) {
        (Some("年" | "년"), Some("月" | "월")) => return Some((first, third)),
        (Some("-" | "/" | "." | "–") | None, _) if first_separator.mark == second_separator.mark => {}
        // Danish: 31/12-2024.
        (Some("/"), Some("-") | None) if third.len == 4 => layout.requires_schema = true,
        _ => return None,
    }
    let is_padded = numbers.iter().all(|number| number.len >= 2);
    layout.requires_schema |= match first_separator.mark {
        None => true,
        Some("/") => false,
        // Releases are numbered 1.2.10, 1-2-10 and 2024.1.2.
        Some(".") => !is_padded && third.len != 4 && !(first.len == 4 && first_separator.is_spaced),
        Some(_) => !is_padded && third.len != 4 && first.len != 4,
    };
    if first.len == 4 {
        layout.has_iso_date = is_padded && first_separator.mark == Some("-");
        return Some((first, third));
    }
    layout.orders = Orders::ALL.filter(|order| match order {
        Order::YearFirst => first.len == 2 && third.len <= 2,
        _ => third.len >= 2,
    });
    (!layout.orders.is_empty()).then_some((third, first))
}

/// `marks` are the allowed separators after the hour. `is_timestamp` tells that the time is joined to its date
/// without a space.
fn parse_time(cursor: &mut Cursor, marks: &[&str], is_timestamp: bool) -> Option<()> {
    // Chinese, Japanese and Korean name the half of the day first. In German, "am" is a preposition.
    if cursor.rest().first().is_some_and(|byte| !byte.is_ascii()) && cursor.take_meridiem().is_some() {
        cursor.skip_spaces();
    }
    cursor.layout[Part::Hour] = cursor.take_number(1, 2)?;
    if let Some((mark, minute)) = marks.iter().find_map(|&mark| Some((mark, cursor.take_number_after(mark)?)))
    {
        cursor.layout[Part::Minute] = minute;
        if mark == "h" {
            // As likely a length of time.
            cursor.layout.requires_schema |= !cursor.layout.has(Part::Year);
        } else if let Some(second) = cursor.take_number_after(mark) {
            cursor.layout[Part::Second] = second;
            parse_fraction(cursor);
        }
    }
    cursor.try_parse(|ahead| {
        ahead.skip_spaces();
        ahead.layout.meridiem.is_none().then_some(())?;
        ahead.take_meridiem().or_else(|| ahead.take_keyword(&["Uhr", "uur"]).map(drop))
    });
    (cursor.layout.has(Part::Minute) || cursor.layout.meridiem.is_some()).then_some(())?;
    cursor.try_parse(|ahead| {
        let is_spaced = ahead.skip_spaces();
        // The end of the range 09:00-10:00 is not an offset.
        let is_technical =
            is_timestamp || ahead.layout.has(Part::Second) || is_spaced && ahead.layout.has(Part::Year);
        let may_be_range = ahead.rest().starts_with(b"-") && !is_technical;
        let may_be_month = !ahead.layout.has(Part::Year) && { *ahead }.take_month_name().is_some();
        (!may_be_range && !may_be_month).then(|| ahead.take_offset())??;
        if ahead.layout.offset != Offset::Abbreviated {
            ahead.try_parse(skip_zone_name);
        }
        Some(())
    });
    Some(())
}

fn parse_fraction(cursor: &mut Cursor) {
    let digits = cursor.try_parse(|ahead| ahead.take_any(&[".", ","]).and_then(|_| ahead.take_number(1, 30)));
    cursor.layout[Part::Fraction] = digits.unwrap_or_default();
}

/// The zone's name after its offset, as JavaScript, Java and Go add it. The offset alone counts.
fn skip_zone_name(cursor: &mut Cursor) -> Option<()> {
    cursor.skip_spaces();
    let Some(opening) = cursor.take_any(&["(", "["]) else {
        let is_upper_case = |word: &[u8]| word.iter().all(u8::is_ascii_uppercase).then_some(());
        return cursor.layout.has(Part::OffsetHours).then(|| cursor.take_word(is_upper_case).map(drop))?;
    };
    cursor.skip_past(if opening == "(" { b')' } else { b']' })
}
