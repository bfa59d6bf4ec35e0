//! The curator's report, from the statistics: one HTML page, and its days as one CSV file.
//! Imports `upkeep` and `config`.

mod chart;
mod choice;
mod figures;
mod measures;
mod page;
mod sections;
mod sheet;
mod timeline;

pub use choice::Choice;
pub use figures::gather;
pub use page::{page, served_page};
pub use sheet::sheet;
