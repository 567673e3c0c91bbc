//! Large malformed input, on which quadratic work would not finish.

use crate::core::error::ErrorCode;
use crate::table::tests::rows::reader::{RecordResult, Table, WINDOW_BYTES, read_table};
use fastrand::Rng;
use serde_json::json;

const FIRST_LINES: &str = "id,note,count\n1,Lamp,4\n2,Oak desk,5\n";
const SMALL_LIMIT: &str = r#"{ "limits": { "recordBytes": 200000 } }"#;

fn count_accepted(table: &Table) -> usize {
    table.records.values().filter(|result| matches!(result, RecordResult::Row { .. })).count()
}

#[test]
fn an_unclosed_quote_loses_no_rows() {
    for last in ["", "5,Pipe 12\",7\n", "5,\"Pipe\",7\n"] {
        for limits in [json!({}), json!({ "recordBytes": 200_000 })] {
            let options = &json!({ "limits": limits, "answers": { "rows-in-cell": "split" } }).to_string();
            let text = format!("{FIRST_LINES}3,\"Rug,6\n{}{last}", "4,Chair,8\n".repeat(70_000));
            let table = read_table(&text, options, WINDOW_BYTES).unwrap();
            assert_eq!(count_accepted(&table), text.lines().count() - 1, "{last:?} with {options}");
        }
    }
}

#[test]
fn rejects_a_record_over_the_byte_limit() {
    let (long, lines) = ("x".repeat(600_000), "some words\n".repeat(60_000));
    for row in [
        format!("3,{long},6\n"),
        format!("3,\"{long}\",6\n"),
        format!("3,\"{lines}\",6\n"),
        long[..200_001].to_owned(),
    ] {
        let text = format!("{FIRST_LINES}{}{row}", "4,Chair,8\n".repeat(100));
        let error = read_table(&text, SMALL_LIMIT, WINDOW_BYTES).unwrap_err();
        assert!(error.code == ErrorCode::Limit && error.message.contains("line 104"), "{error}");
        assert_eq!(read_table(&text, "{}", WINDOW_BYTES).unwrap().records.len(), 103);
    }
}

#[test]
fn repairs_or_rejects_a_row_with_thousands_of_extra_delimiters() {
    for (fragment, is_repaired) in
        [("word, ", true), (",", true), ("word,", false), ("1,", false), ("\"a\",", false)]
    {
        for count in [5_000, 50_000] {
            let text = format!(
                "id,name,town,count\n1,Ada,York,4\n2,Ben,Bath,5\n3,Cy,{}Hull,6\n",
                fragment.repeat(count)
            );
            let table = read_table(&text, r#"{ "delimiter": "," }"#, WINDOW_BYTES).unwrap();
            assert!(
                count_accepted(&table) == 2 + usize::from(is_repaired) || fragment == "," && count > 10_000,
                "{count} of {fragment:?}"
            );
        }
    }
}

#[test]
fn rejects_a_row_over_the_cell_limit_and_reports_its_cell_count() {
    let text = format!("{FIRST_LINES}3,{}\"Rug\nand mat\",6\n4,Chair,8\n", ",".repeat(150_000));
    let table = read_table(&text, r#"{ "limits": { "columns": 10 } }"#, WINDOW_BYTES).unwrap();
    assert!(matches!(&table.records[&4], RecordResult::Rejected { message, .. } if message.contains("150")));
    assert_eq!(table.describe_lines(4), ["!too-many-cells", "4|Chair|8"]);
    assert!(table.records.contains_key(&6));
}

#[test]
fn accounts_for_every_line_when_all_rows_are_malformed() {
    for line in ["x\n", "1,2\n", "a,b,c,d,e\n", "\"\n", "a\",b,\"c\n", "\"a\"b,\"\n", "x\n\n"] {
        let text = format!("{FIRST_LINES}{}", line.repeat(20_000));
        let table = read_table(&text, r#"{ "delimiter": ",", "header": 1 }"#, WINDOW_BYTES).unwrap();
        // Two lines that are each a lone quote are one quoted cell.
        let lines_per_record = if line.ends_with("\"\n") { 2 } else { 1 };
        assert!((table.records.len() as u64 + table.skipped) * lines_per_record >= 20_000, "{line:?}");
        assert!(matches!(table.records[&3], RecordResult::Row { .. }), "{line:?}");
    }
}

#[test]
fn counts_long_runs_of_blank_lines() {
    for blank in [",,\n", ",,\r\n", ",,\r", "\n", "\r"] {
        let text = format!("{FIRST_LINES}{},,\r\n3,Rug,6\n", blank.repeat(200_000));
        let table = read_table(&text, "{}", WINDOW_BYTES).unwrap();
        assert_eq!(
            (table.skipped, table.describe_lines(200_005)),
            (200_001, vec!["3|Rug|6".to_owned()]),
            "{blank:?}"
        );
        assert!(table.records.contains_key(&200_005), "{blank:?}");
    }
}

#[test]
fn random_input_keeps_the_first_rows_and_counts_no_line_twice() {
    const FRAGMENTS: &str =
        "a|Word|12|3.50|250.00|,|,|,|, |\"|\"| |\n|\n|\r|\\|=|#|(|)|\x1a|\u{feff}|id|Total|*|\x0c|----";
    const FIRST_LINE_SETS: [&str; 4] = [
        FIRST_LINES,
        "id\n1\n2\n",
        "name,note,\nAda,A fine day,\nBen,,\n",
        "\"id,note\"\n\"1,Lamp\"\n\"2,Rug\"\n",
    ];
    let fragments: Vec<_> = FRAGMENTS.split('|').collect();
    for seed in 0..3000 {
        let random = &mut Rng::with_seed(seed);
        let noise: String = (0..random.usize(..40)).map(|_| *random.choice(&fragments).unwrap()).collect();
        let delimiter = random.choice([",", ",", ", ", " "]).unwrap();
        let options = json!({
            "delimiter": delimiter,
            "escape": random.choice(["\"", "\\"]),
            "lineEnd": (random.u8(..5) == 0).then_some("\n"),
            "header": 1,
        });
        let text = format!("{}{noise}", random.choice(FIRST_LINE_SETS).unwrap().replace(',', delimiter));
        let table = read_table(&text, &options.to_string(), WINDOW_BYTES).unwrap();
        let break_count = text.replace("\r\n", "\n").matches(['\r', '\n']).count() as u64;
        assert!(table.records.contains_key(&2) && table.records.contains_key(&3), "{text:?}");
        assert!(table.records.len() as u64 + table.skipped <= break_count, "{text:?}");
    }
}
