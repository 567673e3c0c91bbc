//! Detection of the dialect, the start of the table and the header.

mod dialect;
mod limits;
mod outline;
mod preamble;
mod presence;
mod random;
