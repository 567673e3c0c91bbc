//! Writes the `strptime` pattern that a column's cells share, so that an inferred schema can be saved.

use super::Pattern;
use crate::values::temporal::layout::{Layout, Part};
use crate::values::temporal::layout_cache::CachedLayout;
use crate::values::temporal::value_format::Order;

/// A pattern that fits all of `layouts`, in Python too. `None` if they are all in the default format.
pub fn infer_shared_pattern(layouts: &[CachedLayout], order: Option<Order>) -> Option<String> {
    if layouts.iter().all(|cached| cached.layout.is_iso(cached.sample())) {
        return None;
    }
    // "May" is short and long at once, so the first cell alone doesn't tell which the column has.
    ["%b", "%B"].into_iter().find_map(|month| {
        let source = infer_pattern(layouts.first()?, order, month)?;
        let pattern = Pattern::from_strptime(&source, true).ok()?;
        let fits = |cached: &CachedLayout| {
            pattern.parse_layout(cached.sample().trim_ascii()).is_some()
                && infer_pattern(cached, order, month).is_some_and(|own| own == source)
        };
        layouts.iter().all(fits).then_some(source)
    })
}

fn infer_pattern(cached: &CachedLayout, order: Option<Order>, month_name: &'static str) -> Option<String> {
    let (layout, sample) = (&cached.layout, cached.sample());
    let directives = get_directives(layout, sample, order, month_name)?;
    let mut source = Vec::new();
    let mut at = 0;
    while let Some(&byte) = sample.get(at) {
        match directives.iter().find(|(part, _)| layout.has(*part) && usize::from(layout[*part].start) == at)
        {
            Some(&(part, directive)) => {
                source.extend_from_slice(directive);
                at += usize::from(layout[part].len);
            }
            None => {
                // A space in a pattern matches a run of them.
                source.extend((byte != b' ' || source.last() != Some(&b' ')).then_some(byte));
                at += 1;
            }
        }
    }
    let source = String::from_utf8(source).ok()?;
    // The "th" of one ordinal, or the name of one zone, would not fit the cells of the next file.
    let is_file_specific = source.contains(['(', '['])
        || ["%ds", "%dn", "%dr", "%dt", "%de"].iter().any(|text| source.contains(text));
    (!is_file_specific).then(|| source.trim().to_owned())
}

fn get_directives<'a>(
    layout: &Layout,
    sample: &'a [u8],
    order: Option<Order>,
    month_name: &'static str,
) -> Option<[(Part, &'a [u8]); 10]> {
    let year = if layout[Part::Year].len == 4 { "%Y" } else { "%y" };
    let month = if layout.named_month.is_some() { month_name } else { "%m" };
    let [at_day, at_month, at_year] = match if layout.orders.is_empty() { Order::DayFirst } else { order? } {
        Order::DayFirst => ["%d", month, year],
        Order::MonthFirst => [month, "%d", year],
        Order::YearFirst => [year, month, "%d"],
    };
    let offset = match &sample[layout[Part::Offset].range()] {
        b"" | b"Z" | [b'+' | b'-', _, _, _, _, ..] => b"%z",
        name @ (b"UTC" | b"GMT") => name,
        _ => return None,
    };
    matches!(layout[Part::Meridiem].len, 0 | 2).then_some([
        (Part::Day, at_day.as_bytes()),
        (Part::Month, at_month.as_bytes()),
        (Part::Year, at_year.as_bytes()),
        (Part::Weekday, if layout[Part::Weekday].len == 3 { b"%a" } else { b"%A" }),
        (Part::Hour, if layout.meridiem.is_some() { b"%I" } else { b"%H" }),
        (Part::Minute, b"%M"),
        (Part::Second, b"%S"),
        (Part::Fraction, b"%f"),
        (Part::Meridiem, b"%p"),
        (Part::Offset, offset),
    ])
}
