//! Matches cells to the members of an `enum` or of `categories` by other spellings, labels and aliases.

use super::cells::{Cells, ConvertedValue};
use super::constraints::get_entry_value;
use super::json_rules::get_json_rule;
use super::literal::FieldCasts;
use crate::core::batch::{Span, Text, for_each_slow_cell};
use crate::core::{suggest, unicode};
use crate::schema::{Field, FieldType};
use crate::values::cast::{Cast, ParseContext};
use crate::values::formats::Format;
use crate::values::output_type::ValueKind;
use crate::values::word_map::{AMBIGUOUS_INDEX, WordMap};
use serde_json::Value;
use std::cell::RefCell;

// The results of a lookup that are no index.
const NO_MATCH: u32 = AMBIGUOUS_INDEX;
const EXACT: u32 = NO_MATCH - 1;
const MISSING: u32 = NO_MATCH - 2;

// The first byte of a key of `Members::names`. A cell is looked up in this order.
const VALUE_TIER: u8 = 0;
const LABEL_TIER: u8 = 1;
const FOLDED_TIER: u8 = 2;

struct Member {
    value: Value,
    /// In `Members::canonical_text`.
    canonical: Span,
    /// False for a category that the field's `enum` excludes.
    is_allowed: bool,
}

pub struct Members {
    members: Vec<Member>,
    canonical_text: Text,
    /// Every value, label and alias, with its index in `members`.
    spellings: Vec<(String, u32)>,
    names: WordMap<u32>,
    /// The canonical text of the allowed members.
    allowed: WordMap<()>,
    cache: RefCell<WordMap<u32>>,
    /// Whether a member's canonical text is also a valid cell, whatever the column's format.
    is_text: bool,
}

impl Members {
    /// `None` if the field has neither `categories` nor an `enum`. The error is a user-facing message.
    pub fn new(field: &Field, casts: &FieldCasts) -> Result<Option<Self>, String> {
        let enum_members = field.constraints.as_ref().and_then(|given| given.allowed.as_deref());
        let expected_members = field.warnings.as_ref().and_then(|given| given.allowed.as_deref());
        let Some(entries) = field.categories.as_deref().or(enum_members).or(expected_members) else {
            return Ok(None);
        };
        let is_text = matches!(
            casts.input,
            Cast::Text | Cast::Format { format: Format::Email | Format::Uri | Format::Uuid, .. }
        );
        let mut subset = Vec::new();
        for member in enum_members.filter(|_| field.categories.is_some()).unwrap_or_default() {
            subset.push((casts.input.get_key(&casts.parse_literal("enum", member)?).into_owned(), ()));
        }
        let subset = WordMap::new(subset);
        let (mut members, mut spellings, mut names, mut allowed) = (vec![], vec![], vec![], vec![]);
        let mut canonical_text = Text::default();
        for (entry, index) in entries.iter().zip(0..) {
            let value = if field.categories.is_some() { get_entry_value(entry) } else { entry };
            let canonical = casts.parse_literal("enum", value)?;
            let labels = if field.categories.is_some() { list_labels(entry)? } else { Vec::new() };
            let own_name = String::from_utf8_lossy(&canonical);
            for (name, tier) in
                labels.into_iter().map(|label| (label, LABEL_TIER)).chain([(&*own_name, VALUE_TIER)])
            {
                names.push((create_key(tier, name), index));
                if is_text || tier == LABEL_TIER {
                    names.push((create_key(FOLDED_TIER, name), index));
                }
                spellings.push((name.to_owned(), index));
            }
            let is_allowed = enum_members.is_none()
                || field.categories.is_none()
                || subset.find_bytes(&casts.input.get_key(&canonical)).is_some();
            members.push(Member {
                value: value.clone(),
                canonical: canonical_text.push(&canonical),
                is_allowed,
            });
            allowed.extend(is_allowed.then_some((canonical, ())));
        }
        let (names, cache) = (WordMap::from_indexed(names), WordMap::from_indexed(Vec::new()).into());
        Ok(Some(Self {
            members,
            canonical_text,
            spellings,
            names,
            allowed: WordMap::new(allowed),
            cache,
            is_text,
        }))
    }

    /// `None` unless `field` is a list with the rule `itemEnum`. The error is a user-facing message.
    pub fn for_list_items(field: &Field, parse_context: &ParseContext) -> Result<Option<Self>, String> {
        let entries = get_json_rule(&field.source, "itemEnum").and_then(Value::as_array);
        if entries.is_none() || parse_context.is_strict {
            return Ok(None);
        }
        let item = Field {
            field_type: Some(FieldType::String),
            categories: entries.cloned(),
            ..Field::new(&field.name)
        };
        Self::new(&item, &FieldCasts::new(&item, None, parse_context)?)
    }

    /// In each of `lists`, replaces each item that matches one member by that member.
    #[inline(never)]
    pub fn match_items(&self, text: &mut Text, lists: &mut [Span], delimiter: &str) {
        let mut matched = Vec::new();
        for list in lists.iter_mut().filter(|list| !list.is_empty()) {
            let Ok(items) = str::from_utf8(text.get(*list)) else { continue };
            matched.clear();
            for item in items.split(delimiter).map(str::as_bytes) {
                matched.extend_from_slice(self.find_canonical(item).unwrap_or(item));
                matched.extend_from_slice(delimiter.as_bytes());
            }
            matched.truncate(matched.len() - delimiter.len());
            if matched != items.as_bytes() {
                *list = text.push(&matched);
            }
        }
    }

    /// Whether matching can change a cell. Other types ignore spaces and case when they are parsed.
    pub fn has_other_spellings(&self) -> bool {
        self.is_text || self.spellings.len() > self.members.len()
    }

    /// Replaces each cell that matches one member by that member. Returns whether every cell is then an allowed one.
    /// `is_missing` recognizes a missing value with spaces around it.
    #[inline(never)]
    pub fn match_cells(
        &self,
        text: &mut Text,
        cells: &mut Cells,
        is_missing: &dyn Fn(&[u8]) -> bool,
    ) -> bool {
        let (mut is_complete, mut matches) = (self.is_text && cells.converted_values.is_empty(), Vec::new());
        let cache = &mut *self.cache.borrow_mut();
        let find = |cell: &[u8]| match self.find(cell) {
            result if result != EXACT && is_missing(cell) => MISSING,
            result => result,
        };
        for_each_slow_cell(
            &cells.spans,
            |cell| self.allowed.contains_in_first_slot(text, cell),
            |row, cell| match cache.get_or_compute(text, cell, &find) {
                EXACT => {}
                NO_MATCH => is_complete = false,
                index => matches.push((row, index)),
            },
        );
        for (row, index) in matches {
            let Some(member) = self.members.get(index as usize) else {
                cells.spans[row] = Span::MISSING;
                continue;
            };
            is_complete &= member.is_allowed;
            let value = text.push_from(&self.canonical_text, member.canonical);
            if self.is_text {
                cells.spans[row] = value;
            } else {
                cells.spans[row] = Span::MISSING;
                cells.converted_values.push(ConvertedValue { row, value, kind: ValueKind::Plain });
            }
        }
        is_complete
    }

    /// The canonical text of the member of which `cell` is another spelling.
    pub fn find_canonical(&self, cell: &[u8]) -> Option<&[u8]> {
        Some(self.canonical_text.get(self.members.get(self.find(cell) as usize)?.canonical))
    }

    fn find(&self, cell: &[u8]) -> u32 {
        if self.allowed.find_bytes(cell).is_some() {
            return EXACT;
        }
        let Ok(name) = str::from_utf8(cell).map(str::trim) else { return NO_MATCH };
        for tier in [VALUE_TIER, LABEL_TIER, FOLDED_TIER] {
            match self.names.find_bytes(&create_key(tier, name)) {
                // The column's format decides what the text of a number or date means.
                Some(_) if tier == VALUE_TIER && !self.is_text => return NO_MATCH,
                Some(index) => return index,
                None => {}
            }
        }
        NO_MATCH
    }

    pub fn count_spellings(&self) -> usize {
        self.spellings.len()
    }

    /// The allowed member that is most similar to `text`, if it is similar enough and no other is as similar.
    pub fn suggest(&self, text: &str) -> Option<&Value> {
        let is_number = !text.contains(char::is_alphabetic);
        let candidates =
            self.spellings.iter().filter(|it| !is_number && self.members[it.1 as usize].is_allowed);
        let (mut best, mut best_distance) = (None, usize::MAX);
        for (name, index) in candidates.filter(|it| suggest::nearest(text, [it.0.as_str()]).is_some()) {
            let distance = suggest::get_edit_distance(text, name);
            if distance < best_distance && distance < name.chars().count().max(text.chars().count()) {
                (best, best_distance) = (Some(*index), distance);
            } else if distance == best_distance && best != Some(*index) {
                best = None;
            }
        }
        Some(&self.members[best? as usize].value)
    }
}

/// The `label` and the `aliases` of a category.
fn list_labels(category: &Value) -> Result<Vec<&str>, &'static str> {
    let aliases = match &category["aliases"] {
        Value::Null => Some(Vec::new()),
        aliases => aliases.as_array().and_then(|aliases| aliases.iter().map(Value::as_str).collect()),
    };
    let mut labels = aliases.ok_or("the aliases of a category must be a list of strings.")?;
    labels.extend(category["label"].as_str());
    Ok(labels)
}

fn create_key(tier: u8, name: &str) -> Vec<u8> {
    let mut key = vec![tier];
    match tier {
        FOLDED_TIER => key.extend_from_slice(unicode::fold_case(name.trim()).as_bytes()),
        _ => key.extend_from_slice(name.trim().as_bytes()),
    }
    key
}
