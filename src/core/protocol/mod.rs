//! The messages between a job and its caller, which does all the I/O.
//!
//! The caller makes a `Call`, and takes one `Request` after another. Some need a reply before the next is taken.

mod call;
mod channel;
mod preview;
mod replies;
mod request;
mod rows;
mod serialize;

pub use call::*;
pub use channel::{ByteStream, Channel};
pub use preview::*;
pub use replies::*;
pub use request::*;
pub use rows::*;
