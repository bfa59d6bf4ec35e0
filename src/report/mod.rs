//! The curator's report: one HTML file, from the statistics. Imports `upkeep` and `config`.

mod chart;
mod figures;
mod page;

use jiff::civil::Date;

use crate::config::Config;
pub use figures::Figures;

/// The figures from the first date to the last, where they are given.
pub fn gather(config: &Config, dates: [Option<Date>; 2]) -> Figures {
    Figures::read(
        config,
        dates[0].unwrap_or(Date::MIN)..=dates[1].unwrap_or(Date::MAX),
    )
}

pub use page::page;
