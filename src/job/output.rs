//! Chooses the sinks of an operation, and sends their output to the caller.

use super::context::Context;
use crate::core::error::Result;
use crate::core::protocol::{Channel, Destination, Request, Verb};
use crate::options::{OnInvalid, SpreadsheetFormat};
use crate::schema::Schema;
use crate::sink::{
    BlockSink, KeySink, RejectedPageSink, RejectedSink, ReviewSink, RowSink, SinkOutput, TableSink,
    create_file_sink,
};
use crate::validate::{Cells, ValidatedBatch};
use serde_json::Value;

/// The minimum size of each write but the last.
const MIN_WRITE_BYTES: usize = 1 << 20;

struct BufferedSink {
    sink: Box<dyn TableSink>,
    output: SinkOutput,
    destination: Destination,
}

impl BufferedSink {
    fn new(sink: Box<dyn TableSink>, destination: Destination) -> Self {
        Self { sink, output: SinkOutput::default(), destination }
    }

    async fn write_batch(&mut self, checked: ValidatedBatch<'_>, channel: &Channel) -> Result<()> {
        self.sink.write_batch(checked, &mut self.output)?;
        self.flush(channel, MIN_WRITE_BYTES).await;
        Ok(())
    }

    /// Sends the pending requests, and the pending bytes if there are at least `min_bytes`.
    async fn flush(&mut self, channel: &Channel, min_bytes: usize) {
        let SinkOutput { bytes, requests } = &mut self.output;
        if bytes.len() >= min_bytes {
            requests.push(Request::Write { to: self.destination, bytes: bytes.bytes().to_vec() });
            bytes.clear();
        }
        for request in requests.drain(..) {
            channel.send(request).await;
        }
    }
}

/// The requests for the writers that the call's formats need. The job sends them before its first output.
pub fn list_writer_requests(context: &Context, schema: &Schema) -> Vec<Request> {
    let (verb, options) = (context.call.verb, &context.options);
    let writes_file = matches!(verb, Verb::Convert | Verb::Review);
    let mut requests = Vec::new();
    for (to, needs_writer) in [
        (Destination::Output, writes_file && options.format.unwrap_or_default().needs_writer()),
        (
            Destination::Rejected,
            (writes_file || verb == Verb::Stage) && options.rejected_format == Some(SpreadsheetFormat::Xlsx),
        ),
    ] {
        if needs_writer {
            let description = format!(
                r#"{{"schema":{},"settings":{},"hasSeveralFiles":{}}}"#,
                schema.to_json(),
                Value::Object(options.to_json()),
                Value::Bool(context.has_multiple_files),
            );
            requests.push(Request::OpenWriter { to, description });
        }
    }
    requests
}

pub struct OutputWriter {
    channel: Channel,
    /// Empty once an error has invalidated the output.
    sinks: Vec<BufferedSink>,
    /// Receives every batch, even after such an error.
    review: Option<BufferedSink>,
    /// Rejected rows are omitted, and do not invalidate the output.
    pub skips_rows: bool,
    /// Numbers become JavaScript doubles, directly or through JSON.
    pub uses_doubles: bool,
}

impl OutputWriter {
    pub fn new(context: &Context) -> Self {
        let (call, options) = (&context.call, &context.options);
        let file_sink = create_file_sink(options.format.unwrap_or_default(), !context.keeps_text());
        // `validate` has to report the same issues as `convert` with the same `format`.
        let uses_doubles = call.checks_rows() || file_sink.uses_doubles();
        let accepted: Option<Box<dyn TableSink>> = match call.verb {
            Verb::Infer | Verb::Validate | Verb::Preview | Verb::ValidateCells => None,
            Verb::Read | Verb::ValidateRows => Some(Box::new(RowSink)),
            Verb::Convert | Verb::Review => Some(file_sink),
            Verb::Keys => Some(Box::new(KeySink)),
            Verb::Stage => Some(Box::new(BlockSink::new(context.has_multiple_files))),
        };
        let mut sinks = Vec::from_iter(accepted.map(|sink| BufferedSink::new(sink, Destination::Output)));
        if matches!(call.verb, Verb::Convert | Verb::Review | Verb::Stage) {
            let sink: Box<dyn TableSink> = match options.rejected_format.unwrap_or_default() {
                SpreadsheetFormat::Csv => Box::new(RejectedSink::new(context.has_multiple_files)),
                SpreadsheetFormat::Xlsx => Box::new(RejectedPageSink),
            };
            sinks.push(BufferedSink::new(sink, Destination::Rejected));
        }
        Self {
            channel: context.channel.clone(),
            review: (call.verb == Verb::Review)
                .then(|| BufferedSink::new(Box::new(ReviewSink), Destination::Output)),
            skips_rows: matches!(call.verb, Verb::Review | Verb::ValidateRows)
                || options.on_invalid == Some(OnInvalid::Skip),
            uses_doubles: uses_doubles || sinks.iter().any(|buffered| buffered.sink.uses_doubles()),
            sinks,
        }
    }

    pub fn is_active(&self) -> bool {
        !self.sinks.is_empty()
    }

    /// Once `is_blocked` is true, no more rows are written. The pass continues to complete the report.
    /// `written` is `checked` without the fields that have `output: false`.
    pub async fn write_batch(
        &mut self,
        checked: ValidatedBatch<'_>,
        written: ValidatedBatch<'_>,
        is_blocked: bool,
    ) -> Result<()> {
        if is_blocked {
            self.sinks.clear();
        }
        let review = self.review.iter_mut().map(|sink| (true, sink));
        let others = self.sinks.iter_mut().map(|sink| (sink.destination == Destination::Rejected, sink));
        for (shows_input, sink) in review.chain(others) {
            sink.write_batch(if shows_input { checked } else { written }, &self.channel).await?;
        }
        Ok(())
    }

    pub async fn finish(&mut self, columns: &[Cells]) {
        let columns: Vec<_> = columns.iter().filter(|cells| cells.is_output).cloned().collect();
        for buffered in &mut self.sinks {
            buffered.sink.finish(&columns, &mut buffered.output);
            buffered.flush(&self.channel, 1).await;
        }
    }
}
