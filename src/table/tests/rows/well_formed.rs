//! On well-formed input the reader agrees with csv-core, and counts lines as an editor does.

use crate::table::tests::rows::reader::{RecordResult, WINDOW_BYTES, read_table};
use csv_core::{ReadFieldResult, ReaderBuilder};
use fastrand::Rng;

fn parse_with_csv_core(mut text: &[u8], delimiter: u8) -> Vec<Vec<String>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut rows, mut cell, mut size) = (vec![Vec::new()], [0; 1024], 0);
    loop {
        let (result, consumed, written) = reader.read_field(text, &mut cell[size..]);
        (text, size) = (&text[consumed..], size + written);
        match result {
            ReadFieldResult::Field { record_end } => {
                let value = String::from_utf8(cell[..std::mem::take(&mut size)].to_vec()).unwrap();
                rows.last_mut().unwrap().push(value);
                rows.extend(record_end.then(Vec::new));
            }
            ReadFieldResult::End => return rows[1..rows.len() - 1].to_vec(),
            ReadFieldResult::InputEmpty | ReadFieldResult::OutputFull => {}
        }
    }
}

/// A table, and the line on which each of its rows starts.
fn generate_table(random: &mut Rng, delimiter: char, rows: usize) -> (String, Vec<u64>) {
    const FRAGMENTS: [&str; 14] =
        ["a", "bc", "7", "é", "語", " ", ",", ";", "\t", "\"", "\n", "\r", "\r\n", "0123456789abcdef"];
    let (width, max_fragments) = (random.usize(1..12), random.usize(1..12));
    let mut text =
        (0..width).map(|column| format!("name{column}")).collect::<Vec<_>>().join(&delimiter.to_string());
    let (mut line, mut lines) = (1, Vec::new());
    for _ in 0..rows {
        text += random.choice(["\n", "\r\n", "\r"]).unwrap();
        line += 1;
        lines.push(line);
        let filled_column = random.usize(..width);
        for column in 0..width {
            let mut cell: String =
                (0..random.usize(..max_fragments)).map(|_| random.choice(FRAGMENTS).unwrap()).collect();
            cell.extend((column == filled_column).then_some('x'));
            line += cell.replace("\r\n", "\n").matches(['\r', '\n']).count() as u64;
            text.extend((column > 0).then_some(delimiter));
            match cell.contains([delimiter, ',', '"', '\r', '\n']) || random.u8(..8) == 0 {
                true => text += &format!("\"{}\"", cell.replace('"', "\"\"")),
                false => text += &cell,
            }
        }
    }
    text += random.choice(["", "\n", "\r\n", "\r"]).unwrap();
    (text, lines)
}

/// The same table with a longer delimiter, which csv-core can't read.
fn replace_delimiter(text: &str, delimiter: char, new_delimiter: &str) -> String {
    let replace_outside_quotes = |(index, part): (usize, &str)| {
        if index % 2 == 0 { part.replace(delimiter, new_delimiter) } else { part.to_owned() }
    };
    text.split('"').enumerate().map(replace_outside_quotes).collect::<Vec<_>>().join("\"")
}

#[test]
fn agrees_with_csv_core() {
    for seed in 0..300 {
        let random = &mut Rng::with_seed(seed);
        let delimiter = random.choice([',', ';', '\t']).unwrap();
        let rows = if seed % 50 == 0 { 5000 } else { random.usize(1..30) };
        let (text, lines) = generate_table(random, delimiter, rows);
        let new_delimiter = if seed % 2 == 0 {
            delimiter.to_string()
        } else {
            random.choice([", ", "¦", "||", "→"]).unwrap().to_owned()
        };
        let options = serde_json::json!({ "delimiter": new_delimiter, "quote": "\"", "escape": "\"", "header": 1, "strict": seed % 3 == 0, "answers": { "footer": "keep", "second-table": "keep", "repeated-header": "keep", "rows-in-cell": "keep" } });
        let step = if seed % 100 == 0 { 61 } else { WINDOW_BYTES };
        let table =
            read_table(&replace_delimiter(&text, delimiter, &new_delimiter), &options.to_string(), step)
                .unwrap();
        let rows = parse_with_csv_core(text.as_bytes(), delimiter as u8)
            .into_iter()
            .map(|cells| RecordResult::Row { cells, repair: None });
        assert_eq!(table.records.len(), lines.len(), "seed {seed}");
        for (found, expected) in table.records.into_iter().zip(lines.into_iter().zip(rows)) {
            assert_eq!(found, expected, "seed {seed}");
        }
    }
}
