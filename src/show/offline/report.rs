//! `report`: the visitor figures, written to a file.

use std::path::Path;

use jiff::civil::Date;

use crate::config::has_extension;
use crate::model::Fault;
use crate::report::{gather, page, sheet};
use crate::show::output::Destination;
use crate::show::output::claim::Replacements;
use crate::show::output::kind::OutputKind;
use crate::show::output::overlap::refuse_overlap;
use crate::show::{Failure, RunOptions, Settings};

pub fn report(settings: &Settings, out: &Path, dates: [Option<Date>; 2]) -> Result<(), Failure> {
    if let [Some(from), Some(to)] = dates
        && from > to
    {
        return Err(Fault::new(format!("--from {from} is after --to {to}"), "swap the two").into());
    }
    refuse_overlap(settings, &RunOptions::default(), [("--out", Some(out))])?;
    let mut replacements = Replacements::default();
    let is_csv = has_extension(out, "csv");
    let kind = if is_csv {
        OutputKind::Days
    } else {
        OutputKind::Report
    };
    let destination = Destination::at(out, |it| replacements.claim(it, kind))?;
    let figures = gather(&settings.config, &settings.file.path, dates);
    for (path, cause) in &figures.unread {
        log::warn!("{}: {cause}", path.display());
    }
    let mut output = destination.overwrite()?;
    output.line(
        if is_csv {
            sheet(&figures)
        } else {
            page(&figures)
        }
        .trim_end(),
    )?;
    output.flush()?;
    replacements.commit()
}
