//! Exact `multipleOf` for fractional divisors.
//!
//! boon divides doubles, so 19.99 is no multiple of 0.01 there. Its only extension point is a format, which is a
//! function pointer without state. Each distinct divisor therefore becomes a format that looks it up by index.

use boon::{Compiler, Format};
use serde_json::{Number, Value, json};
use std::cell::RefCell;
use std::error::Error;
use std::rc::Rc;

macro_rules! create_formats {
    ($($index:literal)*) => { &[$(Format { name: concat!("multipleOf#", $index), func: check::<$index> }),*] };
}

const FORMATS: &[Format] =
    create_formats!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31);

thread_local! {
    static ACTIVE_DIVISORS: RefCell<Rc<[Number]>> = RefCell::default();
}

/// The fractional divisors of one schema, in the order of `FORMATS`.
pub struct Divisors(Rc<[Number]>);

impl Divisors {
    /// Replaces each fractional `multipleOf` in `schema` by a format, and registers those with `compiler`.
    pub fn extract(schema: &mut Value, compiler: &mut Compiler) -> Result<Self, String> {
        let mut divisors = Vec::new();
        replace_keywords(schema, &mut divisors)?;
        FORMATS[..divisors.len()].iter().for_each(|&format| compiler.register_format(format));
        Ok(Self(divisors.into()))
    }

    /// Must precede each validation against the schema.
    pub fn activate(&self) {
        ACTIVE_DIVISORS.set(self.0.clone());
    }
}

pub fn is_format_name(name: &str) -> bool {
    FORMATS.iter().any(|format| format.name == name)
}

fn replace_keywords(schema: &mut Value, divisors: &mut Vec<Number>) -> Result<(), String> {
    let keywords = match schema {
        Value::Object(keywords) => keywords,
        Value::Array(schemas) => {
            return schemas.iter_mut().try_for_each(|schema| replace_keywords(schema, divisors));
        }
        _ => return Ok(()),
    };
    for (keyword, value) in keywords.iter_mut() {
        match (keyword.as_str(), value) {
            // These hold instances, not schemas.
            ("const" | "enum" | "default" | "examples", _) => {}
            (
                "properties" | "patternProperties" | "dependentSchemas" | "dependencies" | "$defs"
                | "definitions",
                Value::Object(schemas),
            ) => {
                schemas.values_mut().try_for_each(|schema| replace_keywords(schema, divisors))?;
            }
            (_, value) => replace_keywords(value, divisors)?,
        }
    }
    let is_fractional = |divisor: &&Number| divisor.as_f64().is_some_and(|it| it > 0.0 && it.fract() != 0.0);
    let Some(divisor) = keywords.get("multipleOf").and_then(Value::as_number).filter(is_fractional) else {
        return Ok(());
    };
    let index = divisors.iter().position(|known| known == divisor).unwrap_or_else(|| {
        divisors.push(divisor.clone());
        divisors.len() - 1
    });
    let format = FORMATS
        .get(index)
        .ok_or_else(|| format!("it has more than {} different fractions in multipleOf", FORMATS.len()))?;
    if let Value::Array(schemas) = keywords.entry("allOf").or_insert(json!([])) {
        schemas.push(json!({ "format": format.name }));
        keywords.remove("multipleOf");
    }
    Ok(())
}

fn check<const INDEX: usize>(value: &Value) -> Result<(), Box<dyn Error>> {
    ACTIVE_DIVISORS.with_borrow(|divisors| match value {
        Value::Number(number) if !is_multiple(number, &divisors[INDEX]) => {
            Err(format!("{number} is not multipleOf {}", divisors[INDEX]).into())
        }
        _ => Ok(()),
    })
}

fn is_multiple(number: &Number, divisor: &Number) -> bool {
    let ((digits, exponent), (modulus, divisor_exponent)) = (to_decimal(number), to_decimal(divisor));
    digits == 0
        || exponent >= divisor_exponent
            && (divisor_exponent..exponent).fold(digits % modulus, |rest, _| rest * 10 % modulus) == 0
}

/// The magnitude of `number` as `digits` × 10^`exponent`, where `digits` has no trailing zeros.
fn to_decimal(number: &Number) -> (u128, i32) {
    let text = number.to_string();
    let (mantissa, exponent) = text.split_once('e').unwrap_or((&text, "0"));
    let fraction_length = mantissa.split_once('.').map_or(0, |(_, fraction)| fraction.len());
    let all_digits = mantissa.replace(['-', '.'], "");
    let digits = all_digits.trim_end_matches('0');
    let shift = (all_digits.len() - digits.len()) as i32 - fraction_length as i32;
    (digits.parse().unwrap_or(0), exponent.parse().unwrap_or(0) + shift)
}
