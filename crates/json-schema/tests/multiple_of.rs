use csv_preflight_json_schema::JsonSchema;

/// A schema, valid instances, and invalid ones.
#[rustfmt::skip]
const CASES: &[(&str, &[&str], &[&str])] = &[
    (r#"{"multipleOf":0.01}"#, &["19.99", "-0.07", "0", "7", "1e300", r#""text""#], &["19.995", "1e-300"]),
    (r#"{"multipleOf":2.5e-7}"#, &["7.5e-7", "1"], &["1e-7"]),
    (r#"{"multipleOf":0.3,"allOf":[{"minimum":1}]}"#, &["1.2", "30"], &["0.9", "10"]),
    (r#"{"not":{"multipleOf":0.1}}"#, &["0.35"], &["0.3"]),
    (r#"{"properties":{"enum":{"multipleOf":0.1},"b":{"multipleOf":3}}}"#, &[r#"{"enum":0.7,"b":9}"#], &[r#"{"b":4}"#, r#"{"enum":0.75}"#]),
    (r#"{"const":{"multipleOf":0.1}}"#, &[r#"{"multipleOf":0.1}"#], &["{}"]),
    (r##"{"$schema":"http://json-schema.org/draft-07/schema#","items":{"$ref":"#/definitions/a"},"definitions":{"a":{"multipleOf":0.05}}}"##, &["[0.15,4.35]"], &["[0.16]"]),
];

#[test]
fn fractional_divisors_are_exact() {
    let schemas: Vec<_> = CASES.iter().map(|case| JsonSchema::new(case.0).unwrap()).collect();
    for (schema, (source, valid, invalid)) in schemas.iter().zip(CASES) {
        valid.iter().for_each(|json| assert_eq!(schema.violation(json), None, "{json} under {source}"));
        invalid.iter().for_each(|json| assert!(schema.violation(json).is_some(), "{json} under {source}"));
    }
    assert_eq!(schemas[0].violation("0.015").unwrap(), "0.015 is not multipleOf 0.01");
}
