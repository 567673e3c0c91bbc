//! The API for programs written in Rust.

use super::native_host::NativeHost;
use super::native_writers::Writers;
use crate::core::error::{Error, Result};
use crate::core::protocol::{Call, Destination, Request, Verb};
use crate::core::report::{Report, quote_text};
use crate::options::Options;
use serde::Serialize;
use serde_json::{Map, Value, json};
use std::collections::HashMap;
use std::rc::Rc;

/// The options of a call. Their type selects the type of the report.
pub trait RunOptions: Serialize {
    type Report;

    #[doc(hidden)]
    fn convert_report(report: Report) -> Self::Report;
}

/// Typed options give a typed report.
impl RunOptions for Options {
    type Report = Report;

    fn convert_report(report: Report) -> Report {
        report
    }
}

/// [`Report::settings`], which repeat a run.
impl RunOptions for Map<String, Value> {
    type Report = Report;

    fn convert_report(report: Report) -> Report {
        report
    }
}

/// Options as JSON give the report as JSON. Both have the shape that they have in JavaScript.
impl RunOptions for Value {
    type Report = Value;

    fn convert_report(report: Report) -> Value {
        serde_json::to_value(report).expect("a report has only string keys")
    }
}

/// The result of [`run`] or [`run_files`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Outcome<R = Value> {
    pub report: R,
    /// What [`Verb::Convert`] wrote. It is empty if there is a `refusal`.
    pub output: Vec<u8>,
    /// The rejected rows with their reasons, in the format that `rejected_format` selects.
    pub rejected: Vec<u8>,
    /// Why [`Verb::Convert`] has no output.
    pub refusal: Option<String>,
}

/// An operation in progress, for files of any size. It is an iterator of requests.
///
/// Answer each [`Request::Read`] with [`Job::reply`], and store each [`Request::Write`]. The last request is
/// [`Request::Done`] or [`Request::Failed`]. The others need no reply.
pub struct Job {
    /// The error is what prevents the next step. It is `None` once it has been returned.
    job: Result<crate::job::Job, Option<Error>>,
    /// The option `references`.
    references: Value,
    file_names: Vec<Option<String>>,
    writers: Writers,
}

impl Job {
    /// `file_names` has an entry for each file of the table, with or without a name.
    pub fn new(verb: Verb, file_names: &[Option<&str>], options: &impl RunOptions) -> Self {
        let mut options = serde_json::to_value(options).expect("options have only string keys");
        let translation = options.get_mut("schema").map_or(Ok(()), translate_schema);
        let create_job = |()| {
            let call = Call { verb, ..Call::default() };
            crate::job::Job::new(call, options.to_string(), Rc::new(NativeHost::default()))
        };
        Self {
            job: translation.map(create_job).map_err(Some),
            references: options.get_mut("references").map(Value::take).unwrap_or_default(),
            file_names: file_names.iter().map(|name| name.map(str::to_owned)).collect(),
            writers: Writers::default(),
        }
    }

    /// Answers a [`Request::Read`]. An empty `chunk` ends the stream.
    pub fn reply(&mut self, chunk: Vec<u8>) {
        if let Ok(job) = &mut self.job {
            job.reply(chunk);
        }
    }

    /// The reply to a [`Request::Reference`].
    fn read_reference(&self, resource: &str, options: &str) -> Result<Vec<u8>> {
        let Some(text) = self.references[resource].as_str() else { return Ok(Vec::new()) };
        let options: Value = serde_json::from_str(options).expect("the engine wrote this JSON");
        let problem = match run(Verb::Keys, text.as_bytes(), &options) {
            Ok(Outcome { output, refusal: None, .. }) => return Ok(output),
            Ok(Outcome { refusal: Some(message), .. }) | Err(Error { message, .. }) => message,
        };
        Err(Error::option(
            "references",
            format!("has a table {} that cannot be used. {problem}", quote_text(resource)),
        ))
    }
}

impl Iterator for Job {
    type Item = Request;

    fn next(&mut self) -> Option<Request> {
        loop {
            if let Some(request) = self.writers.take_request() {
                return Some(request);
            }
            let request = match &mut self.job {
                Ok(job) => job.next()?,
                Err(error) => return error.take().map(Request::from),
            };
            let reply = match request {
                Request::Start { .. } => json!({ "several": self.file_names.len() > 1 }),
                Request::File { index } => {
                    self.file_names.get(index).map(|name| json!({ "name": name })).into()
                }
                Request::Load { module } => {
                    if let Err(error) = NativeHost::require(module) {
                        self.job = Err(Some(error));
                    }
                    continue;
                }
                Request::Reference { resource, options } => {
                    match self.read_reference(&resource, &options) {
                        Ok(hashes) => self.reply(hashes),
                        Err(error) => self.job = Err(Some(error)),
                    }
                    continue;
                }
                request => {
                    if let Err(error) = self.writers.handle_request(request) {
                        self.job = Err(Some(error));
                    }
                    continue;
                }
            };
            self.reply(reply.to_string().into_bytes());
        }
    }
}

/// Runs an operation on one file in memory.
///
/// ```
/// use csv_preflight::{Verb, run};
///
/// let outcome = run(Verb::Convert, b"item;price\nLamp;1.299,50\n", &serde_json::json!({}))?;
/// assert_eq!(outcome.output, b"item,price\r\nLamp,1299.50\r\n");
/// assert_eq!(outcome.report["schema"]["fields"][1]["type"], "number");
/// # Ok::<(), csv_preflight::Error>(())
/// ```
pub fn run<O: RunOptions>(verb: Verb, file: &[u8], options: &O) -> Result<Outcome<O::Report>> {
    run_files(verb, &[(None, file)], options, usize::MAX)
}

/// Runs an operation on `files`, each an optional name and its bytes, as one table.
///
/// The engine receives at most `chunk_size` bytes at a time. The result does not depend on that.
pub fn run_files<O: RunOptions>(
    verb: Verb,
    files: &[(Option<&str>, &[u8])],
    options: &O,
    chunk_size: usize,
) -> Result<Outcome<O::Report>> {
    let mut job = Job::new(verb, &Vec::from_iter(files.iter().map(|file| file.0)), options);
    let (mut output, mut rejected, mut streams) = (Vec::new(), Vec::new(), HashMap::new());
    loop {
        match job.next().expect("a job ends with `Done` or `Failed`") {
            Request::Read { stream, file, size, .. } => {
                let rest: &mut &[u8] = streams.entry(stream).or_insert(files[file].1);
                let length = rest.len().min(size).min(chunk_size.max(1));
                job.reply(rest.split_off(..length).unwrap_or_default().to_vec());
            }
            Request::Write { to: Destination::Output, bytes } => output.extend(bytes),
            Request::Write { to: Destination::Rejected, bytes } => rejected.extend(bytes),
            Request::Done { report, refusal } => {
                let output = if refusal.is_some() { Vec::new() } else { output };
                return Ok(Outcome { report: O::convert_report(*report), output, rejected, refusal });
            }
            Request::Failed { code, message, details } => return Err(Error { code, message, details }),
            _ => {}
        }
    }
}

/// The schema that the output of a run with `schema` meets: the same rules, without the input's formats.
pub fn output_schema(schema: &Value) -> Result<Value> {
    let mut schema = schema.clone();
    translate_schema(&mut schema)?;
    super::convert_to_output_schema(&schema, Rc::new(NativeHost::default()))
}

/// Replaces a JSON Schema by its Table Schema. In JavaScript, the caller does that before it starts a job.
pub(super) fn translate_schema(schema: &mut Value) -> Result<()> {
    if schema.is_object() && schema.get("fields").is_none() {
        *schema = csv_preflight_schemas::translate_json_schema(schema).map_err(Error::schema)?;
    }
    Ok(())
}
