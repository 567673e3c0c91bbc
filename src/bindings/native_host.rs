//! The host outside WebAssembly, where the libraries are linked in.

use super::native_workbook::NativeWorkbook;
use crate::core::batch::{Span, Text};
use crate::core::error::{Error, Result};
use crate::core::host::{Decoder, EncodingCandidate, EncodingDetector, Host, JsonSchema, Pattern, Workbook};
use crate::core::protocol::Module;
use csv_preflight_encodings as encodings;
use csv_preflight_patterns as patterns;
use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;
use tz::TimeZone;

/// Time zones come from the system's database.
#[derive(Default)]
pub struct NativeHost {
    zones: RefCell<HashMap<String, Option<TimeZone>>>,
}

impl NativeHost {
    /// Answers a `Request::Load`: an error if the crate was built without that module.
    pub fn require(module: Module) -> Result<()> {
        match module {
            Module::JsonSchema if !cfg!(feature = "json-schema") => {
                Err(Error::schema(format_missing_feature("json-schema")))
            }
            Module::Phone if !cfg!(feature = "phone") => Err(Error::schema(format_missing_feature("phone"))),
            _ => Ok(()),
        }
    }
}

fn format_missing_feature(feature: &str) -> String {
    format!("The schema needs csv-preflight's \"{feature}\" feature. Turn it on in Cargo.toml.")
}

impl Host for NativeHost {
    fn resolve_encoding_label(&self, label: &str) -> Option<String> {
        encodings::resolve_label(label)
    }

    fn create_decoder(&self, name: &str) -> Box<dyn Decoder> {
        Box::new(encodings::Decoder::new(name).expect("`name` comes from the same library"))
    }

    fn create_detector(&self) -> Box<dyn EncodingDetector> {
        Box::new(encodings::Detector::default())
    }

    fn pattern(&self, source: &str) -> Result<Box<dyn Pattern>, String> {
        Ok(Box::new(RefCell::new(patterns::Pattern::new(source)?)))
    }

    #[cfg(feature = "json-schema")]
    fn json_schema(&self, schema: &str) -> Result<Box<dyn JsonSchema>, String> {
        Ok(Box::new(csv_preflight_json_schema::JsonSchema::new(schema)?))
    }

    #[cfg(not(feature = "json-schema"))]
    fn json_schema(&self, _: &str) -> Result<Box<dyn JsonSchema>, String> {
        Err(format_missing_feature("json-schema"))
    }

    #[cfg(feature = "phone")]
    fn knows_phone_region(&self, region: &str) -> bool {
        region.parse::<phonenumber::country::Id>().is_ok()
    }

    #[cfg(not(feature = "phone"))]
    fn knows_phone_region(&self, _: &str) -> bool {
        false
    }

    #[cfg(feature = "phone")]
    fn phone(&self, raw: &str, region: Option<&str>) -> Option<String> {
        // The library extracts a number from surrounding text, and maps letters to keypad digits.
        if raw.contains(char::is_alphabetic) {
            return None;
        }
        let number = phonenumber::parse(region.and_then(|region| region.parse().ok()), raw).ok()?;
        (number.is_valid() && number.extension().is_none())
            .then(|| number.format().mode(phonenumber::Mode::E164).to_string())
    }

    #[cfg(not(feature = "phone"))]
    fn phone(&self, _: &str, _: Option<&str>) -> Option<String> {
        None
    }

    fn get_countries(&self) -> String {
        include_str!("../../data/countries.tsv").to_owned()
    }

    fn create_workbook(&self) -> Rc<dyn Workbook> {
        Rc::new(NativeWorkbook::default())
    }

    fn zone_offset(&self, zone: &str, unix_seconds: i64) -> Option<i32> {
        let mut zones = self.zones.borrow_mut();
        let zone = zones.entry(zone.to_owned()).or_insert_with(|| find_zone(zone)).as_ref()?;
        Some(zone.find_local_time_type(unix_seconds).ok()?.ut_offset())
    }
}

fn find_zone(name: &str) -> Option<TimeZone> {
    // The name becomes a path. It must stay inside the database, and must not select the device's own `localtime`.
    let is_name = name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"/_+-".contains(&byte));
    match name {
        "UTC" => Some(TimeZone::utc()),
        _ if is_name => TimeZone::from_posix_tz(&format!(":{name}")).ok(),
        _ => None,
    }
}

impl Decoder for encodings::Decoder {
    fn decode(&mut self, bytes: &[u8], is_last: bool, text: &mut Text) -> bool {
        let (decoded, is_valid) = Self::decode(self, bytes, is_last);
        text.push(decoded);
        is_valid
    }
}

impl EncodingDetector for encodings::Detector {
    fn feed(&mut self, bytes: &[u8]) -> bool {
        Self::feed(self, bytes)
    }

    fn finish(&mut self, region: Option<&str>) -> Vec<EncodingCandidate> {
        let create_candidate =
            |encodings::Candidate { encoding, example, line }| EncodingCandidate { encoding, example, line };
        Self::finish(self, region).into_iter().map(create_candidate).collect()
    }
}

impl Pattern for RefCell<patterns::Pattern> {
    fn mismatches(&self, text: &Text, cells: &[Span], failed: &mut Vec<u32>) {
        failed.extend(self.borrow_mut().mismatches(cells.iter().map(|&cell| text.get(cell))));
    }
}

#[cfg(feature = "json-schema")]
impl JsonSchema for csv_preflight_json_schema::JsonSchema {
    fn violation(&self, json: &str) -> Option<String> {
        Self::violation(self, json)
    }

    fn find_invalid_property(&self, json: &str) -> Option<String> {
        Self::find_invalid_property(self, json)
    }
}
