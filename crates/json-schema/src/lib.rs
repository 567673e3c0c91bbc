//! The `jsonSchema` constraint. It loads nothing from outside, and its patterns run in linear time.

mod multiple_of;
#[cfg(target_arch = "wasm32")]
mod wasm;

use boon::{
    CompileError, Compiler, ErrorKind, InstanceToken, SchemaIndex, Schemas, SchemeUrlLoader, ValidationError,
};
use multiple_of::Divisors;

/// The base URI against which the schema's own references resolve.
const BASE_URI: &str = "schema:///";
const SCHEMA_URI: &str = "schema:///field";

pub struct JsonSchema {
    schemas: Schemas,
    root: SchemaIndex,
    divisors: Divisors,
}

impl JsonSchema {
    /// The error says what is wrong, as a clause with no full stop.
    pub fn new(schema: &str) -> Result<Self, String> {
        let mut schema = serde_json::from_str(schema).map_err(|error| error.to_string())?;
        let mut compiler = Compiler::new();
        compiler.use_loader(Box::new(SchemeUrlLoader::new()));
        compiler.enable_format_assertions();
        let divisors = Divisors::extract(&mut schema, &mut compiler)?;
        compiler.add_resource(SCHEMA_URI, schema).map_err(format_compile_error)?;
        let mut schemas = Schemas::new();
        let root = compiler.compile(SCHEMA_URI, &mut schemas).map_err(format_compile_error)?;
        Ok(Self { schemas, root, divisors })
    }

    /// Why the JSON breaks the schema, if it does.
    pub fn violation(&self, json: &str) -> Option<String> {
        match serde_json::from_str(json) {
            Ok(value) => self.find_error(&value).map(|error| format_first_cause(&error)),
            Err(error) => Some(error.to_string()),
        }
    }

    /// The property of the JSON object that `violation` is about, if it is about one. The property may be absent.
    pub fn find_invalid_property(&self, json: &str) -> Option<String> {
        let value = serde_json::from_str(json).ok()?;
        let error = self.find_error(&value)?;
        let cause = find_first_cause(&error);
        match (cause.instance_location.tokens.first(), &cause.kind) {
            (Some(InstanceToken::Prop(name)), _) => Some(name.to_string()),
            (
                None,
                ErrorKind::Required { want: missing }
                | ErrorKind::Dependency { missing, .. }
                | ErrorKind::DependentRequired { missing, .. },
            ) => missing.first().map(|name| name.to_string()),
            _ => None,
        }
    }

    fn find_error<'s, 'v>(&'s self, value: &'v serde_json::Value) -> Option<ValidationError<'s, 'v>> {
        self.divisors.activate();
        self.schemas.validate(value, self.root).err()
    }
}

fn format_compile_error(error: CompileError) -> String {
    let message = match error {
        CompileError::LoadUrlError { url, .. } | CompileError::UnsupportedUrlScheme { url } => {
            format!("it refers to {url}, and nothing is loaded from outside. Put that schema under $defs")
        }
        CompileError::ValidationError { src, .. } => format_first_cause(&src),
        CompileError::InvalidRegex { regex, .. } => format!("the pattern {regex} is wrong or too large"),
        other => other.to_string(),
    };
    message.replace(SCHEMA_URI, "").replace(BASE_URI, "")
}

/// The same cause on every run, although boon finds them in the order of a hash table.
fn find_first_cause<'e, 's, 'v>(error: &'e ValidationError<'s, 'v>) -> &'e ValidationError<'s, 'v> {
    // No single branch of a choice is the cause.
    let is_choice = matches!(error.kind, ErrorKind::AnyOf | ErrorKind::OneOf(_) | ErrorKind::Contains);
    let causes = error.causes.iter().filter(|_| !is_choice).map(find_first_cause);
    causes.min_by_key(|cause| format_first_cause(cause)).unwrap_or(error)
}

fn format_first_cause(error: &ValidationError) -> String {
    let error = find_first_cause(error);
    let message = match &error.kind {
        ErrorKind::Format { want, err, .. } if multiple_of::is_format_name(want) => err.to_string(),
        other => other.to_string().split_whitespace().collect::<Vec<_>>().join(" "),
    };
    match error.instance_location.to_string() {
        location if location.is_empty() => message,
        location => format!("at {location}, {message}"),
    }
}
