//! A file in any encoding converts like its UTF-8 equivalent, or raises a question or an issue.

use crate::support::*;
use csv_preflight::ErrorCode;
use csv_preflight::{Outcome, Verb, run, run_files};
use serde_json::{Value, json};

const JAPANESE: &str = "佐々木 表子|ソースの在庫を確認する|東京都 港区|新しい予約を受け付けました|能登 太郎";
const POLISH: &str = "Łódź|Świętokrzyska|Małgorzata Woźniak|Częstochowa";

/// A table with these values, which `|` separates, in its second column.
fn build_table(values: &str) -> String {
    let rows = values.split('|').enumerate().map(|(row, value)| format!("{row},{value}\r\n"));
    format!("id,name\r\n{}", rows.collect::<String>())
}

fn encode(text: &str, label: &str) -> Vec<u8> {
    match label {
        "utf-16le" => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        "utf-16be" => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => {
            let (bytes, _, is_lossy) =
                encoding_rs::Encoding::for_label(label.as_bytes()).unwrap().encode(text);
            assert!(!is_lossy, "{label} cannot hold {text:.200}");
            bytes.into()
        }
    }
}

fn convert_bytes(bytes: &[u8], mut options: Value) -> Outcome {
    options["onInvalid"] = "skip".into();
    run(Verb::Convert, bytes, &options).unwrap_or_else(|error| panic!("{options}: {error}"))
}

/// The choices of the report's one question, each as `id example`.
fn list_choices(outcome: &Outcome) -> Vec<String> {
    let questions: Vec<_> = iterate(&outcome.report, "questions").collect();
    assert!(outcome.refusal.is_some() && questions.len() == 1, "{}", outcome.report);
    let format_choice =
        |choice: &Value| [&choice["id"], &choice["example"]].map(|field| field.as_str().unwrap()).join(" ");
    iterate(questions[0], "choices").map(format_choice).collect()
}

#[rustfmt::skip]
const UNAMBIGUOUS: &[(&str, &str, Option<&str>)] = &[
    ("utf-8", "Zoë|Łódź|東京|😀|\u{FFFD}", None),
    ("windows-1252", "Jürgen Weiß|Köln – Süd|„Müller“|5 € Gebühr", None),
    ("windows-1252", "José Muñoz|Logroño|¿Dónde está?|Málaga", None),
    ("windows-1252", "São João|Conceição|Informações|Camões", None),
    ("windows-1252", "O’Brien|“as is”|10–12|Café", None),
    ("windows-1252", "yes—no|we’ll|l’eau|aujourd’hui|20°C|Acme®|wait…|Škoda", None),
    ("windows-1252", "per\u{a0}month", None),
    ("windows-1252", "Þórður|Guðrún|Reykjavík", None),
    ("windows-1252", "Müller|José|Søren|Muñoz|São Paulo|Zoë|François", None),
    ("windows-1252", "Muñoz", None),
    ("windows-1252", "André|Søren", None),
    ("windows-1252", "Võru|Jõgeva|Pärnu", Some("EE")),
    ("windows-1252", "crème|cœur|dell’anno", None),
    ("windows-1252", "Hafnarfjörður", Some("IS")),
    ("windows-1252", "šakki|Fidži", Some("FI")),
    ("windows-1252", "£12.50|£3.10", Some("GB")),
    ("windows-1250", POLISH, Some("pl")),
    ("iso-8859-2", POLISH, Some("PL")),
    ("windows-1254", "Ayşe Yılmaz|İstanbul|Doğan Çağlar", Some("TR")),
    ("windows-1251", "Иван Петров|Новосибирск|Счёт оплачен", None),
    ("windows-1251", "Иван Петров", None),
    ("windows-1251", "Москва", None),
    ("windows-1253", "Αθήνα|Πάτρα", None),
    ("shift_jis", "山田 太郎", None),
    ("koi8-u", "Иван Петров|Новосибирск|Заказ оплачен полностью", None),
    ("windows-1253", "Γιώργος Παπαδόπουλος|Θεσσαλονίκη|Ηράκλειο", None),
    ("windows-1256", "محمد عبد الله|القاهرة|تم الدفع بالكامل", None),
    ("windows-874", "สมชาย ใจดี|กรุงเทพมหานคร|ชำระเงินแล้ว", None),
    ("shift_jis", JAPANESE, None),
    ("shift_jis", "Tシャツ|iPhoneケース|USBケーブル|JR東京駅", None),
    ("shift_jis", "ﾔﾏﾀﾞ ﾀﾛｳ|ｶ)ｻｸﾗｼﾖｳｼﾞ|ﾌﾘｺﾐ ﾃｽｳﾘﾖｳ|ｽｽﾞｷ ﾊﾅｺ", Some("JP")),
    ("iso-8859-5", "Иван Петров|Новосибирск|Заказ оплачен полностью", None),
    ("euc-jp", JAPANESE, None),
    ("gbk", "王小明|北京市朝阳区|订单已经发货|女", None),
    ("big5", "陳大文|臺北市信義區|訂單已經出貨", None),
    ("euc-kr", "김민수|서울특별시 강남구|주문이 완료되었습니다", None),
];

#[test]
fn encodings_are_detected_and_settings_reproduce_the_run() {
    for &(label, values, region) in UNAMBIGUOUS {
        let (csv, options) = (build_table(values), json!({ "region": region }));
        let bytes = encode(&csv, label);
        let outcome = convert_bytes(&bytes, options.clone());
        assert_eq!(
            (as_text(&outcome.output), list_issues(&outcome.report)),
            (csv.as_str(), vec![]),
            "{label}"
        );
        assert_eq!(outcome.report["settings"]["encoding"], label);
        assert_eq!(convert_bytes(&bytes, outcome.report["settings"].clone()), outcome);
        assert_eq!(run_files(Verb::Convert, &[(None, &bytes)], &options, 1).unwrap().output, outcome.output);
    }
}

#[test]
fn a_byte_order_mark_overrides_the_option() {
    let csv = build_table("Zoë|😀");
    for (label, bom_count) in [("utf-8", 1), ("utf-8", 2), ("utf-16le", 1), ("utf-16be", 1)] {
        let bytes = encode(&("\u{FEFF}".repeat(bom_count) + &csv), label);
        for given in [None, Some("windows-1252"), Some("utf-16")] {
            assert_eq!(as_text(&convert_bytes(&bytes, json!({ "encoding": given })).output), csv, "{label}");
        }
    }
}

#[test]
fn the_option_selects_encodings_that_are_not_detected() {
    let cases = [
        ("macintosh", "Crème brûlée"),
        ("ISO-8859-15", "5 €"),
        ("latin1", "5 €"),
        ("iso-2022-jp", "東京"),
        ("gb18030", "😀北京"),
        ("utf-16le", "Łódź"),
        ("utf-16be", "Łódź"),
    ];
    for (label, value) in cases {
        let outcome = convert_bytes(&encode(&build_table(value), label), json!({ "encoding": label }));
        assert_eq!(as_text(&outcome.output), build_table(value), "{label}");
    }
}

#[test]
fn two_candidates_raise_a_question_that_an_answer_resolves() {
    let cases = [
        ("windows-1252", "none|£12.50|£3.10", ["windows-1252 £12.50", "windows-1250 Ł12.50"]),
        ("windows-1250", "Plzeň|Dvořák|Přerov|Děčín", ["windows-1250 Plzeň", "windows-1252 Plzeò"]),
        ("windows-1250", "Kovács Éva|Győr|Pécs|Fehérvár", ["windows-1250 Győr", "windows-1252 Gyõr"]),
    ];
    for (label, values, expected) in cases {
        let bytes = encode(&build_table(values), label);
        let open = convert_bytes(&bytes, json!({}));
        assert_eq!(list_choices(&open), expected);
        assert_eq!(convert_bytes(&bytes, open.report["settings"].clone()), open);
        let answered = convert_bytes(&bytes, json!({ "answers": { "encoding": label } }));
        assert_eq!(
            (as_text(&answered.output), list_issues(&answered.report)),
            (build_table(values).as_str(), vec![])
        );
    }
}

#[test]
fn an_implausible_guess_raises_a_question() {
    let cases = [
        ("macintosh", "Jürgen Müller|Köln"),
        ("macintosh", "Crème brûlée|Café"),
        ("macintosh", "García|Muñoz"),
        ("macintosh", "García"),
        ("macintosh", "López"),
        ("macintosh", "€20|€35"),
        ("macintosh", "Jönköping"),
        ("macintosh", "República"),
        ("macintosh", "don’t|“as is”"),
        ("iso-8859-15", "Gebühr|5 €"),
        ("iso-8859-15", "cœur|crème"),
        ("windows-1250", "Gdańsk|Toruń"),
        ("windows-1254", "Ağustos"),
        ("windows-1251", "Египет"),
        ("windows-1251", "Чад"),
        ("windows-1251", "еврейско-арабский|ассамский"),
        ("windows-1251", "Шрифт — PCF"),
        ("windows-1256", "نياس"),
        ("shift_jis", "ﾔﾏﾀﾞ ﾀﾛｳ|ｶ)ｻｸﾗｼﾖｳｼﾞ|ﾌﾘｺﾐ ﾃｽｳﾘﾖｳ|ｽｽﾞｷ ﾊﾅｺ"),
        ("windows-1250", "Činnosti"),
        ("windows-1257", "Jaunzēlande"),
    ];
    for (label, values) in cases {
        let bytes = encode(&build_table(values), label);
        assert!(list_choices(&convert_bytes(&bytes, json!({}))).len() > 1, "{values}");
        let answered = convert_bytes(&bytes, json!({ "answers": { "encoding": label } }));
        assert_eq!(as_text(&answered.output), build_table(values));
    }
}

#[test]
fn dos_code_pages_are_offered_and_decoded() {
    let cases: [(&[u8], _, _, _); 2] = [
        (b"M\x81ller\r\n1,K\x94ln\r\n2,Stra\xE1e", "Müller|Köln|Straße", "ibm850", ["CP437", "cp850"]),
        (
            b"\x9D\xA2d\xAB\r\n1,Wroc\x88aw\r\n2,Gda\xE4sk",
            "Łódź|Wrocław|Gdańsk",
            "ibm852",
            ["cp852", "ibm852"],
        ),
    ];
    for (rows, values, name, labels) in cases {
        let bytes = [b"id,name\r\n0,", rows, b"\r\n"].concat();
        let offered = list_choices(&convert_bytes(&bytes, json!({})));
        assert!(offered[0].starts_with(name), "{offered:?}");
        let options = labels.map(|label| json!({ "encoding": label }));
        for options in options.into_iter().chain([json!({ "answers": { "encoding": name } })]) {
            assert_eq!(as_text(&convert_bytes(&bytes, options).output), build_table(values));
        }
    }
}

#[test]
fn a_region_does_not_override_implausible_text() {
    let cases = [
        ("windows-1250", POLISH, "GB"),
        ("windows-1257", "Tšehhi|Võru|Jõgeva|Põlva", "EE"),
        ("macintosh", "Köln|Düren", "DE"),
    ];
    for (label, values, region) in cases {
        let outcome = convert_bytes(&encode(&build_table(values), label), json!({ "region": region }));
        let offered = list_choices(&outcome);
        assert!(offered.iter().any(|choice| choice.starts_with(label)), "{offered:?}");
    }
}

#[test]
fn every_region_code_accepts_plain_western_text() {
    let bytes = encode(&build_table("Café|Málaga"), "windows-1252");
    for region in ('A'..='Z').flat_map(|first| ('A'..='Z').map(move |second| format!("{first}{second}"))) {
        let outcome =
            convert_bytes(&bytes, json!({ "region": region, "answers": { "encoding": "windows-1252" } }));
        assert_eq!(as_text(&outcome.output), build_table("Café|Málaga"), "{region}");
    }
}

/// The first 200 KB decode identically in both encodings.
#[test]
fn the_last_rows_of_a_long_file_select_the_encoding() {
    let start = ["Jürgen Weiß|Köln|Müller"; 12_000].join("|");
    for (end, label, has_question) in [("Düren", "windows-1252", false), (POLISH, "windows-1250", true)] {
        let csv = build_table(&format!("{start}|{end}"));
        let bytes = encode(&csv, label);
        let outcome = run(Verb::Convert, &bytes, &json!({})).unwrap();
        assert_eq!(outcome.refusal.is_some(), has_question, "{label}");
        assert!(
            run_files(Verb::Convert, &[(None, &bytes)], &json!({}), 4_099).unwrap() == outcome,
            "{label}"
        );
        let answered = convert_bytes(&bytes, json!({ "answers": { "encoding": label } }));
        assert!(as_text(&answered.output) == csv, "{label}");
    }
}

#[test]
fn the_question_reports_the_line_of_its_example() {
    for line_end in ["\n", "\r\n", "\r"] {
        let csv = build_table(&("none|".repeat(20_000) + "£12.50|£3.10")).replace("\r\n", line_end);
        // Tuvalu's domain is sold worldwide, so it is no hint.
        let outcome = convert_bytes(&encode(&csv, "windows-1252"), json!({ "region": "TV" }));
        assert_eq!(list_issues(&outcome.report), ["20002 encoding"]);
        assert_eq!(
            outcome.report["questions"][0]["message"],
            "The file does not say how its letters are encoded, so line 20002 could read \"£12.50\" / \"Ł12.50\". \
             Choose the right one, or save the file as CSV UTF-8."
        );
    }
}

#[test]
fn late_non_ascii_bytes_are_detected() {
    let build_long_table =
        |early: &str, values: &str| build_table(&(format!("{early}|").repeat(12_000) + values));
    for (label, values) in [("utf-8", "Łódź"), ("windows-1252", "Jürgen Weiß"), ("shift_jis", JAPANESE)]
    {
        let csv = build_long_table("nothing but plain letters", values);
        assert!(as_text(&convert_bytes(&encode(&csv, label), json!({})).output) == csv, "{label}");
    }
    let outcome =
        convert_bytes(&encode(&build_long_table("the office in Kraków", POLISH), "windows-1250"), json!({}));
    assert_eq!(list_choices(&outcome), ["windows-1250 Łódź", "windows-1252 £ódŸ"]);
}

#[test]
fn invalid_bytes_reject_only_their_rows() {
    let many = [JAPANESE; 4].join("|");
    let cases: &[(&str, &str, &[u8], &str)] = &[
        ("utf-8", "a?|Zoë|Köln", b"\xE9", "2"),
        ("utf-8", "Zoë|a?", b"\xFF\xFE\xFD", "3"),
        ("utf-8", "東京都?|大阪府?|x", b"\xE6\x9D", "2 3"),
        ("utf-8", "Zoë|a?", b"\xED\xA0\x80", "3"),
        ("utf-8", &format!("a?|{}Zoë|Köln", "nothing but plain letters|".repeat(12_000)), b"\xE9", "2"),
        ("utf-16le", "Zoë|a?|x", b"\x00\xD8", "3"),
        ("shift_jis", &format!("在庫?|{many}"), b"\x8A", "2"),
    ];
    for &(label, values, invalid, lines) in cases {
        let csv = if label == "utf-16le" { "\u{FEFF}" } else { "" }.to_owned() + &build_table(values);
        let bytes = csv.split('?').map(|part| encode(part, label)).collect::<Vec<_>>().join(invalid);
        let outcome = convert_bytes(&bytes, json!({}));
        let expected: Vec<_> = lines.split(' ').map(|line| format!("{line} invalid-bytes")).collect();
        assert_eq!(list_issues(&outcome.report), expected, "{label} {values:.50}");
        let kept: String =
            build_table(values).split_inclusive('\n').filter(|line| !line.contains('?')).collect();
        assert!(as_text(&outcome.output) == kept, "{label} {values:.50}");
    }
}

#[test]
fn invalid_bytes_are_found_in_the_header_and_at_the_very_end() {
    let cases: [(&[u8], _); 3] = [
        (b"id,na\xFFme\n1,Zo\xC3\xAB\n2,K\xC3\xB6ln\n", "1 header-encoding"),
        (b"id,name\n1,Zo\xC3\xAB\n2,Zo\xC3", "3 invalid-bytes"),
        (b"\xFF\xFEa\0\n\0b\0\n\0c\0d", "3 invalid-bytes"),
    ];
    for (bytes, expected) in cases {
        assert_eq!(list_issues(&convert_bytes(bytes, json!({ "header": true })).report), [expected]);
    }
}

#[test]
fn a_few_utf8_rows_in_a_western_file_raise_a_question() {
    let bytes =
        [encode(&build_table("Jürgen|Köln|Süd|Gebühr"), "windows-1252"), "9,Café\r\n".into()].concat();
    let offered = list_choices(&convert_bytes(&bytes, json!({})));
    assert!(offered.iter().any(|choice| choice.starts_with("utf-8")), "{offered:?}");
}

#[test]
fn utf32_and_utf16_without_bom_are_rejected() {
    let utf32 = |text: &str, order: fn(u32) -> [u8; 4]| text.chars().map(u32::from).flat_map(order).collect();
    let cases = [
        (encode(&build_table("Zoë|Jo"), "utf-16le"), "\"utf-16le\""),
        (encode(&build_table("Иван Петров|Новосибирск"), "utf-16be"), "\"utf-16be\""),
        (encode(&build_table(JAPANESE), "utf-16le"), "\"utf-16le\""),
        (utf32("\u{FEFF}id,name\n", u32::to_le_bytes), "UTF-32"),
        (utf32("id,name\n", u32::to_be_bytes), "UTF-32"),
    ];
    for (bytes, message_part) in cases {
        let error = run(Verb::Validate, &bytes, &json!({})).unwrap_err();
        assert!(error.code == ErrorCode::Encoding && error.message.contains(message_part), "{error}");
    }
}

#[test]
fn an_unknown_label_gets_a_suggestion() {
    let cases = [
        ("windows1252", "\"windows-1252\"?"),
        ("win-1251", "\"windows-1251\"?"),
        ("ANSI", "\"windows-1252\"?"),
        ("utf-8-sig", "\"utf-8\"?"),
        ("shiftjis", "\"shift_jis\"?"),
        ("cp932", "\"shift_jis\"?"),
        ("cp861", "Use a WHATWG label"),
        ("utf-32", "Use a WHATWG label"),
        ("iso-2022-kr", "Use a WHATWG label"),
    ];
    for (label, message_part) in cases {
        let error = run(Verb::Validate, b"a,b\n1,2\n", &json!({ "encoding": label })).unwrap_err();
        assert!(error.code == ErrorCode::Options && error.message.contains(message_part), "{error}");
    }
}
