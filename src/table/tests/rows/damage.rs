//! Injects errors into random tables, and compares the rows that are read with the original ones.

use crate::table::tests::rows::reader::{RecordResult, WINDOW_BYTES, read_table};
use fastrand::Rng;
use serde_json::json;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Column {
    Count,
    Money,
    Date,
    Code,
    Email,
    Category,
    Name,
    Prose,
    /// Mostly blank, and only ever last.
    Remark,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Damage {
    ProseComma,
    UnspacedComma,
    Thousands,
    EmptyCell,
    InchMark,
    Undoubled,
    SpaceBeforeQuote,
    Backslashes,
    WrappedRow,
    LineBreak,
    NewSentence,
    OpenQuote,
    OmittedBlank,
    LostCell,
    ExtraCell,
}

use {Column::*, Damage::*};

const DAMAGES: [Damage; 15] = [
    ProseComma,
    UnspacedComma,
    Thousands,
    EmptyCell,
    InchMark,
    Undoubled,
    SpaceBeforeQuote,
    Backslashes,
    WrappedRow,
    LineBreak,
    NewSentence,
    OpenQuote,
    OmittedBlank,
    LostCell,
    ExtraCell,
];
const WORDS: [&str; 12] =
    ["oak", "small", "bright", "with", "linen", "shade", "and", "brass", "folds", "flat", "red", "cord"];
const NAMES: [&str; 10] = ["Ada", "Ben", "Cleo", "Dara", "Eli", "Fay", "Moss", "Quill", "Reed", "Vane"];

fn generate_words(random: &mut Rng, count: std::ops::Range<usize>) -> String {
    (0..random.usize(count)).map(|_| random.choice(WORDS).unwrap()).collect::<Vec<_>>().join(" ")
}

fn generate_value(random: &mut Rng, column: Column) -> String {
    let [name, surname] = [(); 2].map(|()| random.choice(NAMES).unwrap());
    match column {
        Count => random.u32(0..400).to_string(),
        Money => format!("{}.{:02}", random.u32(1..900), random.u32(..100)),
        Date => format!("2024-{:02}-{:02}", random.u32(1..13), random.u32(1..29)),
        Code => format!("{}K{}", random.uppercase(), random.u32(1000..9999)),
        Email => format!("{name}.{surname}@example.com").to_lowercase(),
        Category => random.choice(["open", "closed", "held"]).unwrap().to_owned(),
        Name => format!("{name} {surname}"),
        Prose if random.u8(..6) == 0 => {
            format!("A {}, {}", generate_words(random, 1..4), generate_words(random, 1..4))
        }
        Prose => format!("The {}", generate_words(random, 2..7)),
        Remark if random.u8(..8) == 0 => generate_words(random, 1..4),
        Remark => String::new(),
    }
}

struct TableShape {
    columns: Vec<Column>,
    delimiter: char,
    quotes_all: bool,
}

/// A record's source text, its expected cells if it is a row, and whether it has only one plausible repair.
struct Record {
    raw: String,
    expected: Option<Vec<String>>,
    is_unambiguous: bool,
}

impl TableShape {
    fn new(random: &mut Rng) -> Self {
        let kinds = [Count, Money, Date, Code, Email, Category, Name, Prose, Prose];
        let mut columns: Vec<_> = (0..random.usize(2..9)).map(|_| random.choice(kinds).unwrap()).collect();
        columns.extend((random.u8(..4) == 0).then_some(Remark));
        Self {
            columns,
            delimiter: random.choice([',', ',', ',', ';']).unwrap(),
            quotes_all: random.u8(..4) == 0,
        }
    }

    fn quote_cell(&self, cell: &str) -> String {
        match self.quotes_all || cell.contains([self.delimiter, '"', '\n']) {
            true => format!("\"{}\"", cell.replace('"', "\"\"")),
            false => cell.to_owned(),
        }
    }

    /// `None` if the damage can't apply to this shape.
    fn generate_record(&self, random: &mut Rng, damage: Option<Damage>) -> Option<Record> {
        let mut cells: Vec<_> = self.columns.iter().map(|&column| generate_value(random, column)).collect();
        let mut raw: Vec<_> = cells.iter().map(|cell| self.quote_cell(cell)).collect();
        let (delimiter, last) = (self.delimiter, cells.len() - 1);
        let target = if damage == Some(Thousands) { Money } else { Prose };
        let index =
            random.choice((0..=last).filter(|&index| self.columns[index] == target).collect::<Vec<_>>());
        let unquoted_index = index.filter(|_| !self.quotes_all);
        let (start, end) = (format!("The {}", generate_words(random, 2..4)), generate_words(random, 2..4));
        let is_text = |index: usize| {
            self.columns.get(index).is_some_and(|column| matches!(column, Category | Name | Prose | Remark))
        };
        let is_number =
            |index: usize| self.columns.get(index).is_some_and(|column| matches!(column, Count | Money));
        let mut set_cell = |index: usize, cell: String, to_raw: &dyn Fn(&str) -> String| {
            raw[index] = to_raw(&cell);
            cells[index] = cell;
        };
        let (mut is_unambiguous, mut is_row) = (true, true);
        match damage {
            None => {}
            Some(ProseComma) => {
                set_cell(unquoted_index?, format!("{start}{delimiter} {end}"), &str::to_owned)
            }
            Some(UnspacedComma) => {
                set_cell(unquoted_index?, format!("{start}{delimiter}{end}"), &str::to_owned);
                is_unambiguous = !is_text(unquoted_index?.wrapping_sub(1)) && !is_text(unquoted_index? + 1);
            }
            Some(Thousands) => {
                let amount = format!("{},{:03}.50", random.u32(1..20), random.u32(..1000));
                set_cell(unquoted_index.filter(|_| delimiter == ',')?, amount, &str::to_owned);
                is_unambiguous = !is_number(unquoted_index?.wrapping_sub(1));
            }
            Some(InchMark) => set_cell(
                unquoted_index?,
                format!("{start} 12\"{}", random.choice(["", " wide"])?),
                &str::to_owned,
            ),
            Some(Undoubled) => set_cell(
                index?,
                format!("{start} \"{end}\"{}", random.choice(["", " too", ", too"])?),
                &|cell| format!("\"{cell}\""),
            ),
            Some(SpaceBeforeQuote) => {
                set_cell(index?, format!("{start}, {end}"), &|cell| format!(" \"{cell}\""))
            }
            Some(Backslashes) => set_cell(index?, format!("{start} \"{end}\""), &|cell| {
                format!("\"{}\"", cell.replace('"', "\\\""))
            }),
            Some(LineBreak) => set_cell(unquoted_index?, format!("{start}\n{end}"), &str::to_owned),
            Some(NewSentence) => {
                set_cell(unquoted_index?, format!("{start}\nA {end}"), &str::to_owned);
                // Between two cells of prose, such a line is ambiguous: `cases::line_breaks` covers it.
                let has_prose_ends = [0, last].map(|column| self.columns[column]) == [Prose; 2];
                (!has_prose_ends || ![0, last].contains(&unquoted_index?)).then_some(())?;
            }
            Some(OpenQuote) if self.quotes_all => set_cell(index?, start, &|cell| format!("\"{cell}")),
            Some(OpenQuote) => {
                set_cell(index.filter(|_| delimiter == ';')?, format!("\"{start}"), &str::to_owned)
            }
            Some(EmptyCell) => {
                let index = random.usize(..=last + 1);
                raw.insert(index, String::new());
                is_unambiguous = self.columns[last] != Remark || cells[last].is_empty();
            }
            Some(WrappedRow) => {
                raw = vec![format!("\"{}\"", raw.join(&delimiter.to_string()).replace('"', "\"\""))]
            }
            Some(OmittedBlank) => _ = raw.pop().filter(|_| cells[last].is_empty())?,
            Some(LostCell) => {
                raw.remove(
                    random
                        .choice((0..last).filter(|&index| last > 1 && !is_text(index)).collect::<Vec<_>>())?,
                );
                is_row = false;
            }
            Some(ExtraCell) => {
                // After a date and a text, one more word is the damage `UnspacedComma`.
                let is_anchored = self.columns[last - 1] == Date && is_text(last) && !self.quotes_all;
                let cell = if is_anchored { "17" } else { random.choice(["extra", "17"])? };
                raw.push(self.quote_cell((self.columns[last] != Remark).then_some(cell)?));
                is_row = false;
            }
        }
        Some(Record {
            raw: raw.join(&delimiter.to_string()),
            expected: is_row.then_some(cells),
            is_unambiguous: is_unambiguous && is_row,
        })
    }
}

#[test]
fn accepts_no_wrong_row_and_repairs_unambiguous_rows() {
    let table_count = std::env::var("DAMAGED_TABLES").map_or(600, |count| count.parse().unwrap());
    let mut counts = std::collections::BTreeMap::<Damage, (u32, u32)>::new();
    let mut failures = Vec::new();
    for seed in 0..table_count {
        let random = &mut Rng::with_seed(seed);
        let shape = TableShape::new(random);
        let header: Vec<_> =
            (0..shape.columns.len()).map(|column| shape.quote_cell(&format!("field{column}"))).collect();
        let mut text = header.join(&shape.delimiter.to_string()) + "\n";
        let (mut line, mut records) = (2, Vec::new());
        let max_rows = if seed % 2 == 0 { 80 } else { 12 };
        for row in 0..if seed % 200 == 0 { 4000 } else { random.usize(4..max_rows) } {
            let damage = random.choice(DAMAGES).filter(|_| row > 0 && random.u8(..6) == 0);
            let Some(record) = shape.generate_record(random, damage) else { continue };
            text += &record.raw;
            text.push('\n');
            let lines = record.raw.lines().count() as u64;
            records.push((line..line + lines, damage, record));
            line += lines;
        }
        let answers = json!({ "broken-cell": "join", "rows-in-cell": "split" });
        let options =
            json!({ "delimiter": shape.delimiter, "escape": "\"", "header": 1, "answers": answers })
                .to_string();
        let table = read_table(&text, &options, if seed % 400 == 0 { 997 } else { WINDOW_BYTES }).unwrap();
        for (lines, damage, Record { raw, expected, is_unambiguous }) in records {
            let results: Vec<_> = table.records.range(lines.clone()).map(|record| record.1).collect();
            let is_correct =
                matches!(results[..], [RecordResult::Row { cells, .. }] if Some(cells) == expected.as_ref());
            let is_rejected = !results.is_empty()
                && results.iter().all(|result| matches!(result, RecordResult::Rejected { .. }));
            if !is_correct && (!is_rejected || damage.is_none()) {
                failures
                    .push(format!("seed {seed}, {:?}, {damage:?}: {raw:?} gave {results:?}", shape.columns));
            }
            if let Some(damage) = damage.filter(|_| is_unambiguous) {
                let (repaired, total_count) = counts.entry(damage).or_default();
                (*repaired, *total_count) = (*repaired + u32::from(is_correct), *total_count + 1);
            }
        }
    }
    let (repaired, total_count) = counts.values().fold((0, 0), |sum, each| (sum.0 + each.0, sum.1 + each.1));
    println!("repaired {repaired} of {total_count}: {counts:?}");
    assert!(failures.is_empty(), "{} rows are wrong or lost:\n{}", failures.len(), failures.join("\n"));
    assert!(repaired * 100 >= total_count * 97, "repaired {repaired} of {total_count}");
}
