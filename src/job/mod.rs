//! One operation, from the first byte to the report.

mod batch_reader;
mod column_batch;
mod context;
mod derived_columns;
mod detection;
mod file;
mod file_set;
mod gates;
mod inference;
mod json_rules;
mod lookahead;
mod output;
mod parsing;
mod pass;
mod preview;
mod provisional_schema;
mod references;
mod run;
mod sheet;
mod summary;
mod value_format_resolver;
mod value_questions;

use crate::core::host::Host;
use crate::core::protocol::{Call, Channel, Request};
use std::pin::Pin;
use std::rc::Rc;
use std::task::{Context, Waker};

/// A call in progress. Take its requests one by one, and answer those that ask for something.
pub struct Job {
    channel: Channel,
    future: Option<Pin<Box<dyn Future<Output = ()>>>>,
}

impl Job {
    /// `options` is JSON.
    pub fn new(call: Call, options: String, host: Rc<dyn Host>) -> Self {
        let channel = Channel::default();
        let job_channel = channel.clone();
        let future = async move {
            let result = run::run(call, &options, host, job_channel.clone()).await;
            job_channel.send(result.unwrap_or_else(Request::from)).await;
        };
        Self { channel, future: Some(Box::pin(future)) }
    }

    /// Answers the last request: with the bytes that it asked for, or with JSON.
    pub fn reply(&mut self, reply: Vec<u8>) {
        self.channel.put_reply(reply);
    }
}

impl Iterator for Job {
    type Item = Request;

    /// Runs until the next request.
    fn next(&mut self) -> Option<Request> {
        self.channel.take_request().or_else(|| {
            if self.future.as_mut()?.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_ready() {
                self.future = None;
            }
            self.channel.take_request()
        })
    }
}
