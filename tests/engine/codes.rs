use csv_preflight::{Severity, get_codes};

const INTRODUCTION: &str = "\
# Issue codes

Programs should match an issue's `code`, which is stable. In a sentence, `{line}`, `{column}` and `{value}` are
the issue's own, and any other name is one of its `details`. An error rejects its row or, if it concerns no single
record, the whole file. A warning rejects nothing.

This page is generated from `src/core/report/codes` by `UPDATE_DOCS=1 cargo test --test engine codes`.
";

#[test]
fn no_two_codes_of_a_kind_share_an_id() {
    for (kind, codes) in get_codes() {
        let mut ids: Vec<_> = codes.iter().map(|code| code.id).collect();
        ids.sort_unstable();
        assert_eq!(ids.windows(2).find(|pair| pair[0] == pair[1]), None, "{kind}");
    }
}

#[test]
fn the_manual_lists_every_code() {
    let mut page = INTRODUCTION.to_owned();
    for (kind, codes) in get_codes() {
        page +=
            &format!("\n## {}{}\n\n| Code | Sentence |\n|---|---|\n", kind[..1].to_uppercase(), &kind[1..]);
        for code in codes {
            let note = if kind == "issues" && code.severity == Severity::Warning { " (warning)" } else { "" };
            page += &format!("| `{}`{note} | {} |\n", code.id, code.template.replace('|', "\\|"));
        }
    }
    assert_is_current("docs/issue-codes.md", &page);
}

#[test]
fn format_message_has_every_template() {
    let mut script =
        "// Generated from src/core/report/codes by `UPDATE_DOCS=1 cargo test --test engine codes`.\n"
            .to_owned();
    let [(_, issues), _, (_, questions)] = get_codes();
    for (name, codes) in [("ISSUE_TEMPLATES", issues), ("QUESTION_TEMPLATES", questions)] {
        script += &format!(
            "\n// biome-ignore format: generated\nexport const {name}: Record<string, string> = {{\n"
        );
        for code in codes {
            script += &format!("  \"{}\": {},\n", code.id, serde_json::json!(code.template));
        }
        script += "};\n";
    }
    assert_is_current("js/shared/message-templates.ts", &script);
}

/// With the environment variable `UPDATE_DOCS`, writes the file first.
fn assert_is_current(path: &str, expected: &str) {
    let absolute = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&absolute, expected).unwrap();
    }
    let is_current = std::fs::read_to_string(absolute).unwrap() == expected;
    assert!(is_current, "{path} is stale: run UPDATE_DOCS=1 cargo test --test engine codes");
}
