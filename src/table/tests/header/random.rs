//! Detection on seeded random files.

use super::outline::{detect_complete, format_outline};
use crate::options::Options;
use crate::table::tests::detection::{Detection, detect};

#[test]
fn random_bytes_give_a_consistent_layout() {
    let fragments: &[&[u8]] = &[
        b"a", b"b c", b"1", b"2024", b",", b",", b", ", b";", b"\t", b"|", b":", b"\"", b"'", b"\\", b"#",
        b"---", b"\n", b"\n", b"\r\n", b"\xff",
    ];
    let options = ["{}", r#"{"header":2}"#, r#"{"strict":true}"#, r#"{"columns":["a","b"]}"#]
        .map(|json| Options::from_json(json).unwrap());
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..5000 {
        let text: Vec<u8> = (0..random.usize(..40))
            .flat_map(|_| fragments[random.usize(..fragments.len())])
            .copied()
            .collect();
        let Ok(detection) = detect(&text, true, &options[random.usize(..options.len())]) else { continue };
        let layout = detection.expect("a whole file needs no longer sample").layout;
        let lossy_text = String::from_utf8_lossy(&text);
        assert!(layout.bounds.width > 0 && layout.bounds.body.at <= text.len(), "{lossy_text:?}");
        assert!(layout.header.is_none_or(|names| names.len() == layout.bounds.width), "{lossy_text:?}");
        assert!(
            layout.bounds.header_rows.iter().all(|lines| lines.end <= layout.bounds.body.line),
            "{lossy_text:?}"
        );
    }
}

/// A random cell of a `kind` that is common in exports.
fn generate_cell(random: &mut fastrand::Rng, kind: usize, decimal_separator: char) -> String {
    let mut choose_word =
        || ["oak", "Elm", "ash tree", "Old Mill", "fir", "bay leaf", "Yew", "box"][random.usize(..8)];
    let (one, other) = (choose_word(), choose_word());
    match kind {
        0 => random.u32(..5000).to_string(),
        1 => format!("{}{decimal_separator}{:02}", random.u32(..900), random.u32(..100)),
        2 => format!("2025-{:02}-{:02}", random.u32(1..13), random.u32(1..29)),
        3 => format!("{one}, {other}"),
        4 => format!("{one}{}{other}", ["|", ";", ": ", " ", ","][random.usize(..5)]),
        5 if random.bool() => String::new(),
        6 => format!("AB-{}", random.u32(100..999)),
        _ => one.to_owned(),
    }
}

#[test]
fn finds_the_header_of_random_exports() {
    let names = ["id", "Full name", "town", "Due date", "sum", "Notes", "code", "Qty (kg)"];
    let mut random = fastrand::Rng::with_seed(11);
    let (mut failures, mut question_count) = (Vec::new(), 0);
    const FILE_COUNT: usize = 1000;
    for _ in 0..FILE_COUNT {
        let delimiter = [",", ";", "\t", "|"][random.usize(..4)];
        let decimal_separator = if delimiter != "," && random.bool() { ',' } else { '.' };
        let kinds: Vec<_> = (0..random.usize(2..9)).map(|_| random.usize(..8)).collect();
        let header = &names[..kinds.len()];
        let padding = if random.bool() { delimiter.repeat(kinds.len() - 1) } else { String::new() };
        let mut text = match random.usize(..8) {
            0 => format!("Stock report{padding}\n"),
            1 => format!("Stock report{padding}\nMade on 1 May{padding}\n{padding}\n"),
            2 => format!("Account:{delimiter}12345\nHolder:{delimiter}Jo Roe\n\n"),
            3 => "# made by a tool, version 2\n".to_owned(),
            _ => String::new(),
        };
        let header_line = text.lines().count() as u64 + 1;
        text += &(header.join(delimiter) + "\n");
        let (quotes_all, is_damaged) = (random.u8(..5) == 0, random.bool());
        for _ in 0..random.usize(3..25) {
            let mut cells: Vec<_> =
                kinds.iter().map(|&kind| generate_cell(&mut random, kind, decimal_separator)).collect();
            let index = random.usize(..cells.len());
            let damage = if is_damaged { random.u8(..30) } else { u8::MAX };
            match damage {
                0 => cells[index] = "unknown".into(),
                1 => drop(cells.remove(index)),
                2 => cells.insert(index, "spare".into()),
                3 => cells.clear(),
                _ => {}
            }
            for cell in
                cells.iter_mut().filter(|cell| damage != 4 && (quotes_all || cell.contains(delimiter)))
            {
                *cell = format!("\"{cell}\"");
            }
            text += &(cells.join(delimiter) + "\n");
        }
        let detection = detect_complete(&text, &Options::default());
        let Detection { layout, questions, .. } = &detection;
        if !questions.open.is_empty() {
            question_count += 1;
        } else if layout.bounds.header_rows != std::slice::from_ref(&(header_line..header_line + 1))
            || layout.header.as_ref().is_none_or(|it| it != header)
        {
            failures.push(format!("{:?} from {text:?}", format_outline(&detection)));
        }
    }
    assert!(failures.is_empty(), "{} wrong:\n{}", failures.len(), failures.join("\n"));
    assert!(question_count * 200 < FILE_COUNT, "{question_count} files raised a question");
}
