//! Cells that hold several values.

use super::cast::{Cast, ValueFormat};
use super::{Column, trim};
use crate::core::batch::{Span, Text};
use crate::core::simd::{Block, iterate_set_bits};

/// The items of a list. The empty text has none.
#[inline]
pub fn split_items<'a>(list: &'a [u8], delimiter: &'a str) -> impl Iterator<Item = &'a [u8]> {
    let mut rest = Some(list).filter(|list| !list.is_empty());
    std::iter::from_fn(move || {
        let (list, (first, more)) = (rest?, delimiter.as_bytes().split_first()?);
        let end = (0..list.len())
            .find(|&at| list[at] == *first && (more.is_empty() || list[at + 1..].starts_with(more)));
        rest = end.map(|end| &list[end + delimiter.len()..]);
        Some(&list[..end.unwrap_or(list.len())])
    })
}

pub fn push_items(text: &Text, cell: Span, delimiter: &str, trims: bool, spans: &mut Vec<Span>) {
    let list = text.get(cell);
    let mut push = |item: &[u8]| {
        let item = if trims { trim(item) } else { item };
        let start = cell.start as usize + (item.as_ptr().addr() - list.as_ptr().addr());
        spans.push(if item.is_empty() { Span::EMPTY } else { Span::new(start, start + item.len()) });
    };
    let (&[delimiter], 1..64) = (delimiter.as_bytes(), list.len()) else {
        return split_items(list, delimiter).for_each(push);
    };
    // The ends of a short list's items are found at once.
    let ends = Block::new(text.load(cell.start as usize)).equal(delimiter) & ((1 << list.len()) - 1);
    iterate_set_bits(ends | 1 << list.len()).fold(0, |start, end| {
        push(&list[start..end]);
        end + 1
    });
}

/// Parses the items of all cells as one column. A cell gets the error of its first invalid item.
pub(super) fn read_lists(
    Column { text, cells, errors }: Column,
    item: &Cast,
    delimiter: &str,
    trims: bool,
    value_format: ValueFormat,
) {
    let (mut raw_items, mut ends) = (Vec::new(), Vec::with_capacity(cells.len()));
    for &cell in &*cells {
        push_items(text, cell, delimiter, trims, &mut raw_items);
        ends.push(raw_items.len());
    }
    let (mut values, mut item_errors) = (raw_items.clone(), Vec::new());
    item.read_all(text, &mut values, value_format, &mut item_errors);
    let (mut start, mut item_errors) = (0, &item_errors[..]);
    for (row, (cell, end)) in cells.iter_mut().zip(ends).enumerate() {
        let item_range = std::mem::replace(&mut start, end)..end;
        let count = item_errors.iter().take_while(|item| (item.0 as usize) < end).count();
        let size =
            raw_items[item_range.clone()].iter().map(|item| item.len() + delimiter.len()).sum::<usize>();
        let is_unchanged = item_range.is_empty()
            || size == cell.len() + delimiter.len()
                && values[item_range.clone()] == raw_items[item_range.clone()];
        match item_errors.split_off(..count).unwrap_or_default() {
            [(_, error), ..] => errors.push((row as u32, *error)),
            [] if !is_unchanged => *cell = join_items(text, &values[item_range], delimiter),
            [] => {}
        }
    }
}

fn join_items(text: &mut Text, items: &[Span], delimiter: &str) -> Span {
    let start = text.len();
    for (index, &item) in items.iter().enumerate() {
        text.push(if index == 0 { b"" } else { delimiter.as_bytes() });
        text.push_within(item);
    }
    Span::new(start, text.len())
}
