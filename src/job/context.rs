//! The state that all parts of a job share.

use crate::core::error::Result;
use crate::core::protocol::{Call, Channel, Request};
use crate::core::report::IssueCollector;
use crate::options::Options;
use crate::schema::Schema;
use crate::validate::Rules;
use crate::values::cast::ParseContext;
use std::rc::Rc;

pub struct Context {
    pub call: Call,
    pub options: Options,
    /// `options.schema`, parsed.
    pub schema: Option<Schema>,
    pub parse_context: ParseContext,
    pub channel: Channel,
    /// Whether the source may hold more than one file.
    pub has_multiple_files: bool,
}

impl Context {
    pub async fn compile(&self, schema: &Schema) -> Result<Rc<Rules>> {
        self.compile_with(schema, &self.options).await
    }

    pub async fn compile_with(&self, schema: &Schema, options: &Options) -> Result<Rc<Rules>> {
        for module in Rules::get_required_modules(schema) {
            self.channel.load(module).await;
        }
        Rules::new(schema, options, self.options.value_map.as_ref(), &self.call, &self.parse_context)
            .map(Rc::new)
    }

    pub fn keeps_text(&self) -> bool {
        self.options.schema.is_none() && self.options.infer_types == Some(false)
    }

    /// `logs` is true only for the pass that produces the report.
    pub fn create_collector(&self, logs: bool) -> IssueCollector {
        IssueCollector::new(self.options.max_issues.unwrap_or(1000), logs && self.call.logs)
    }

    /// Reports progress, and flushes the pending log entries.
    pub async fn end_batch(&self, collector: &mut IssueCollector) {
        self.channel.progress_mut().rows = collector.counts.records;
        if let Some(found) = collector.take_log() {
            self.channel.send(Request::Log { found }).await;
        }
    }
}
