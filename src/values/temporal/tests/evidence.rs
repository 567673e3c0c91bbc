use super::{create_cell, create_reader, read};
use crate::core::report::Questions;
use crate::values::FieldType::Datetime;
use crate::values::temporal::value_format::Order;
use crate::values::temporal::{FormatStats, ValueFormat};

fn collect_stats(cells: &[&str]) -> FormatStats {
    let mut stats = FormatStats::default();
    for (cell, line) in cells.iter().zip(2..) {
        let (text, span) = create_cell(cell);
        stats.observe(&text, span, line);
    }
    stats
}

fn create_questions(answers: &[(&str, &str)]) -> Questions {
    let answers = answers.iter().map(|(code, choice)| (format!("{code}:due"), choice.to_string()));
    Questions::new(None, false, answers.collect())
}

/// The first cell's date, or else the question's code and choices.
fn resolve_column(cells: &[&str], answers: &[(&str, &str)]) -> String {
    let mut questions = create_questions(answers);
    match (collect_stats(cells).resolve_format("due", &mut questions).unwrap(), &questions.open[..]) {
        (Some(value_format), []) => {
            read(&create_reader(Datetime, None, None, false).unwrap(), cells[0], value_format)
                .replace("T00:00:00", "")
        }
        (None, [question]) => {
            let choices: Vec<_> = question.choices.iter().map(|choice| choice.id.as_str()).collect();
            format!("{}: {}", question.code, choices.join(" "))
        }
        other => panic!("{other:?}"),
    }
}

#[test]
fn resolves_the_format_or_asks() {
    let cases: &[(&[&str], &str)] = &[
        (&["01/02/2024", "03/04/2024", "13/04/2024"], "2024-02-01"),
        (&["01/02/2024", "04/13/2024 10:30"], "2024-01-02"),
        (&["01/01/2024", "02/02/2024"], "2024-01-01"),
        (&["Thu 01/02/2024"], "2024-02-01"),
        (&["1.2.24", "2.25.24"], "2024-01-02"),
        (&["01/02/03", "99/12/31"], "2001-02-03"),
        (&["13/01/24", "1/2/24"], "2024-01-13"),
        (&["01/02/2024", "2024-02-13", "13 Feb 2024"], "date-order: day-first month-first"),
        (&["01.02.2024", "31.02.2024"], "date-order: day-first month-first"),
        (&["01/02/03"], "date-order: day-first month-first year-first"),
        (&["13/01/24", "25/12/23"], "date-order: day-first year-first"),
        (&["13/01/2024", "01/13/2024"], "mixed-date-order: day-first month-first"),
        (&["13/01/85", "13/01/05"], "1985-01-13"),
        (&["13/01/85", "13/01/55"], "century: 1900s 2000s"),
        (&["5-Mar-55"], "century: 1900s 2000s"),
    ];
    for (cells, expected) in cases {
        assert_eq!(resolve_column(cells, &[]), *expected, "{cells:?}");
    }
}

#[test]
fn answers_resolve_the_format() {
    assert_eq!(resolve_column(&["01/02/2024"], &[("date-order", "month-first")]), "2024-01-02");
    assert_eq!(
        resolve_column(&["13/01/2024", "01/13/2024"], &[("mixed-date-order", "month-first")]),
        "other-date-order"
    );
    assert_eq!(resolve_column(&["01/02/55"], &[("date-order", "day-first")]), "century: 1900s 2000s");
    assert_eq!(
        resolve_column(&["01/02/55"], &[("date-order", "day-first"), ("century", "1900s")]),
        "1955-02-01"
    );
    assert_eq!(
        resolve_column(&["13/1/2024", "31/01/24"], &[("date-order", "year-first")]),
        "century: 1900s 2000s"
    );
    assert!(FormatStats::get_answered("due", &create_questions(&[("date-order", "dmy")])).is_err());
}

#[test]
fn a_question_has_an_example_for_each_choice() {
    let mut questions = create_questions(&[]);
    collect_stats(&["01/01/2024", "01/02/2024"]).resolve_format("due", &mut questions).unwrap();
    let question = &questions.open[0];
    assert!(question.message.starts_with(r#"Column "due" has dates such as "01/02/2024" on line 3"#));
    let examples: Vec<_> = question.choices.iter().map(|choice| &choice.example).collect();
    assert_eq!(examples, ["01/02/2024 → 1 February 2024", "01/02/2024 → 2 January 2024"]);
}

#[test]
fn a_format_needs_evidence() {
    let get_order = |cells: &[&str]| {
        collect_stats(cells).infer_format(ValueFormat::default()).map(|value_format| value_format.order)
    };
    assert_eq!(get_order(&["2024-01-02"]), Some(None));
    assert_eq!(get_order(&["01/02/2024", "13/01/2024"]), Some(Some(Order::DayFirst)));
    for cells in
        [&["01/01/2024"][..], &["13/01/2024", "01/13/2024"], &["13/01/55"], &["5-Mar-28", "5-Mar-74"]]
    {
        assert_eq!(get_order(cells), None, "{cells:?}");
    }
}

#[test]
fn ratios_are_not_times() {
    assert!(!collect_stats(&["1:10", "1:20", "10:30"]).is_inferable());
    assert!(collect_stats(&["09:30", "10:30"]).is_inferable());
    assert!(collect_stats(&["9:30", "9:30:15"]).is_inferable());
}

#[test]
fn names_the_format_that_all_cells_share() {
    let cases: &[(&[&str], Option<&str>)] = &[
        (&["31.12.2024", " 1.2.2024"], Some("%d.%m.%Y")),
        (&["12/31/24 9:05 PM"], Some("%m/%d/%y %I:%M %p")),
        (&["99/12/31"], Some("%y/%m/%d")),
        (&["May 1, 2024", "June 12, 2024"], Some("%B %d, %Y")),
        (&["01-MAY-24", "12-JUN-24"], Some("%d-%b-%y")),
        (&["2024-01-02 10:30:00.5+0100", "2024-01-02 10:30:00.25Z"], Some("%Y-%m-%d %H:%M:%S.%f%z")),
        (&["Tue, 05 Mar 2024 10:30:00 GMT"], Some("%a, %d %b %Y %H:%M:%S GMT")),
        (&["09:30"], Some("%H:%M")),
        (&["2024-01-02T10:30:00", "2024-01-02T10:30:00.5+01:00"], None),
        (&["2024-01-02 10:30:00", "2024-01-02"], None),
        (&["2024-01-02 10:30:00+01"], None),
        (&["2024-01-02 10:30:00.1234567"], None),
        (&["2024-01-02 24:00"], None),
        (&["1:00 PM", "13:00 PM"], None),
        (&["31.12.2024", "31/12/2024"], None),
        (&["01/01/2024"], None),
        (&["4th May 2024"], None),
        (&["1 Okt 2024"], None),
    ];
    for &(cells, expected) in cases {
        let stats = collect_stats(cells);
        let value_format = stats.resolve_format("due", &mut create_questions(&[])).unwrap().unwrap();
        assert_eq!(stats.infer_strptime_format(value_format).as_deref(), expected, "{cells:?}");
    }
}
