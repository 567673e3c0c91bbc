//! Excel workbooks, through rust_xlsxwriter: the accepted rows, the rejected rows, and a template.

mod cell;
mod rejected;
mod sheet;
mod table;
mod template;

pub use rejected::RejectedWriter;
pub use table::TableWriter;
pub use template::TemplateWriter;
