//! Lets the engine be written as straight-line `async` code that waits for its caller.
//!
//! There is no runtime. A job's future is polled by hand, and is pending exactly when a request waits here.

use super::{Module, ReadPosition, Request};
use crate::core::error::{Error, ErrorCode, Result};
use serde::de::DeserializeOwned;
use std::cell::{RefCell, RefMut};
use std::collections::VecDeque;
use std::rc::Rc;
use std::task::Poll;

#[derive(Default)]
struct ChannelState {
    requests: VecDeque<Request>,
    reply: Vec<u8>,
    stream_count: u32,
    loaded_modules: Vec<Module>,
    progress: ReadPosition,
}

#[derive(Clone, Default)]
pub struct Channel(Rc<RefCell<ChannelState>>);

impl Channel {
    pub fn take_request(&self) -> Option<Request> {
        self.0.borrow_mut().requests.pop_front()
    }

    /// A chunk of a stream, or JSON.
    pub fn put_reply(&self, reply: Vec<u8>) {
        self.0.borrow_mut().reply = reply;
    }

    /// The position that subsequent reads report.
    pub fn progress_mut(&self) -> RefMut<'_, ReadPosition> {
        RefMut::map(self.0.borrow_mut(), |state| &mut state.progress)
    }

    /// Waits until the caller has handled `request`.
    pub async fn send(&self, request: Request) {
        let mut request = Some(request);
        std::future::poll_fn(|_| match request.take() {
            Some(request) => {
                self.0.borrow_mut().requests.push_back(request);
                Poll::Pending
            }
            None => Poll::Ready(()),
        })
        .await;
    }

    /// Sends `request` and parses its JSON reply.
    pub async fn request<T: DeserializeOwned>(&self, request: Request) -> Result<T> {
        serde_json::from_slice(&self.exchange(request).await).map_err(|error| {
            Error::new(ErrorCode::Internal, format!("The engine received an invalid reply: {error}."))
        })
    }

    /// Makes the `Host` methods of `module` work.
    pub async fn load(&self, module: Module) {
        if !self.0.borrow().loaded_modules.contains(&module) {
            self.0.borrow_mut().loaded_modules.push(module);
            self.send(Request::Load { module }).await;
        }
    }

    /// A file's bytes from its start.
    pub fn open(&self, file: usize, looks_ahead: bool) -> ByteStream {
        let mut state = self.0.borrow_mut();
        state.stream_count += 1;
        let id = state.stream_count;
        ByteStream {
            channel: self.clone(),
            id,
            file,
            looks_ahead,
            chunk: Vec::new(),
            offset: 0,
            has_ended: false,
        }
    }

    /// Sends `request` and returns the bytes of its reply.
    pub async fn exchange(&self, request: Request) -> Vec<u8> {
        self.send(request).await;
        std::mem::take(&mut self.0.borrow_mut().reply)
    }
}

/// One pass over a file. The caller chooses the chunk sizes, so no result may depend on them.
pub struct ByteStream {
    channel: Channel,
    id: u32,
    file: usize,
    looks_ahead: bool,
    chunk: Vec<u8>,
    offset: usize,
    has_ended: bool,
}

impl ByteStream {
    /// Small enough to stay in the CPU cache until it is copied to a window.
    const CHUNK_SIZE: usize = 512 << 10;

    /// Up to `max_length` of the next bytes; none at the end of the file.
    pub async fn take(&mut self, max_length: usize) -> &[u8] {
        if self.offset == self.chunk.len() && !self.has_ended {
            // Freed first, so that the next chunk reuses the allocation.
            self.chunk = Vec::new();
            let progress = ReadPosition { looks_ahead: self.looks_ahead, ..*self.channel.progress_mut() };
            let request =
                Request::Read { stream: self.id, file: self.file, size: Self::CHUNK_SIZE, progress };
            self.chunk = self.channel.exchange(request).await;
            (self.offset, self.has_ended) = (0, self.chunk.is_empty());
        }
        let start = self.offset;
        self.offset += max_length.min(self.chunk.len() - start);
        &self.chunk[start..self.offset]
    }
}

impl Drop for ByteStream {
    fn drop(&mut self) {
        self.channel.0.borrow_mut().requests.push_back(Request::Close { stream: self.id });
    }
}
