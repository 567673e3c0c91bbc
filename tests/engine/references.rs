//! Foreign keys to other tables.

use crate::support::{list_issues, validate};
use csv_preflight::{ErrorCode, Verb, run};
use serde_json::{Value, json};

fn create_options(prices: &str) -> Value {
    let fields = json!([{ "name": "sku", "transforms": ["upper"] }, { "name": "day", "type": "date", "format": "%d.%m.%Y" }]);
    let key = json!({ "fields": ["sku", "day"], "reference": { "resource": "prices", "fields": ["code", "from"] } });
    json!({ "schema": { "fields": fields, "foreignKeys": [key] }, "references": { "prices": prices } })
}

const ORDERS: &str = "sku,day\na,02.01.2026\nb,02.01.2026\nb,\n";

#[test]
fn a_compound_key_compares_values_whatever_their_formats() {
    let report = validate(ORDERS, create_options("From;Price;Code\n2026-01-02;1,5;A\n2026-01-03;2,5;B\n"));
    assert_eq!(list_issues(&report), ["3 foreign-key"]);
    assert_eq!(report["issues"][0]["details"]["resource"], "prices");
    assert_eq!(validate(ORDERS, report["settings"].clone()), report);
}

#[test]
fn a_table_without_rows_has_no_key() {
    assert_eq!(
        list_issues(&validate(ORDERS, create_options("code,from\n"))),
        ["2 foreign-key", "3 foreign-key"]
    );
}

#[test]
fn rejected_rows_of_the_other_table_get_a_warning() {
    let report = validate(ORDERS, create_options("code,from\nA,2026-01-02\nB,2026-02-31\n"));
    assert_eq!(list_issues(&report), ["null reference-rows-rejected", "3 foreign-key"]);
    assert_eq!(report["issues"][0]["details"]["count"], "1");
}

#[test]
fn a_table_that_lacks_the_column_or_is_ambiguous_is_an_error() {
    for prices in ["code,price\nA,1\n", "code,from\nA,01/02/2026\n"] {
        let error = run(Verb::Validate, ORDERS.as_bytes(), &create_options(prices)).unwrap_err();
        assert!(error.code == ErrorCode::Options && error.message.contains("\"prices\""), "{error:?}");
    }
}
