//! Dates with a week number or a weekday number: `%V`, `%W`, `%U`, `%u` and `%w`.

use super::layout::{Layout, Part, WeekNumbering};
use chrono::{Datelike, NaiveDate, TimeDelta, Weekday};

/// The date of a cell with `Layout::has_week_parts`. `calendar_date` is the one that its other parts give. If those
/// include a day, the week parts must agree with it.
#[cold]
pub fn resolve_date(layout: &Layout, cell: &[u8], calendar_date: NaiveDate) -> Option<NaiveDate> {
    let weekday =
        if layout.has(Part::WeekdayNumber) { Some(parse_weekday(layout, cell)?) } else { layout.weekday };
    let (year, week) = (calendar_date.year(), layout[Part::Week].parse_number(cell));
    if layout.has(Part::Day) {
        let own_weekday = calendar_date.weekday();
        let matches_week = !layout.has(Part::Week)
            || get_date(layout.week_numbering, year, week, Some(own_weekday)) == Some(calendar_date);
        return (matches_week && weekday.is_none_or(|weekday| weekday == own_weekday))
            .then_some(calendar_date);
    }
    get_date(layout.week_numbering, year, week, weekday)
}

fn parse_weekday(layout: &Layout, cell: &[u8]) -> Option<Weekday> {
    match (layout[Part::WeekdayNumber].parse_number(cell), layout.is_sunday_zero) {
        (0, true) | (7, false) => Some(Weekday::Sun),
        (number @ 1..=6, _) => Weekday::try_from(number as u8 - 1).ok(),
        _ => None,
    }
}

/// Without a `weekday`, the week's first day in `get_year`. As in Python, the first and last week may extend past `get_year`.
fn get_date(numbering: WeekNumbering, year: i32, week: i32, weekday: Option<Weekday>) -> Option<NaiveDate> {
    let WeekNumbering::StartingOn(start) = numbering else {
        return NaiveDate::from_isoywd_opt(year, week as u32, weekday?);
    };
    let new_year = NaiveDate::from_yo_opt(year, 1)?;
    let week_start = match week {
        0 => -i64::from(new_year.weekday().days_since(start)),
        1..=53 => i64::from(start.days_since(new_year.weekday())) + 7 * i64::from(week - 1),
        _ => return None,
    };
    let days = weekday.map_or(week_start.max(0), |weekday| week_start + i64::from(weekday.days_since(start)));
    new_year.checked_add_signed(TimeDelta::days(days)).filter(|date| (1..=9999).contains(&date.year()))
}
