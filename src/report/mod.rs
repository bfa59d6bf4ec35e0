//! The curator's report: one HTML file, from the statistics. Imports `upkeep` and `config`.

mod chart;
mod figures;
mod page;

pub use figures::gather;
pub use page::page;
