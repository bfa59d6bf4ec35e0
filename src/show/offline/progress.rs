//! Shows how far a long run is: a bar on a terminal, and elsewhere a line now and then.

use indicatif::{ProgressBar, ProgressStyle};

use crate::model::Fault;

pub struct Progress {
    bar: ProgressBar,
    next_line_after_seconds: u64,
}

impl Progress {
    const LINE_EVERY_SECONDS: u64 = 5;

    pub fn new(total: u64) -> Self {
        let style = ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left");
        Self {
            bar: ProgressBar::new(total).with_style(style.unwrap_or(ProgressStyle::default_bar())),
            next_line_after_seconds: Self::LINE_EVERY_SECONDS,
        }
    }

    pub fn advance(&mut self) {
        self.bar.inc(1);
        let seconds = self.bar.elapsed().as_secs();
        if self.bar.is_hidden() && seconds >= self.next_line_after_seconds {
            self.next_line_after_seconds = seconds + Self::LINE_EVERY_SECONDS.max(seconds / 4);
            log::info!("{}% done", self.percent());
        }
    }

    /// Fails if the run was stopped before its end.
    pub fn conclude(self) -> Result<(), Fault> {
        match self.percent() {
            100 => Ok(()),
            percent => Err(Fault::new(
                format!("stopped at {percent}%, and the files hold that much"),
                "run it again for the whole",
            )),
        }
    }

    fn percent(&self) -> u64 {
        100 * self.bar.position() / self.bar.length().unwrap_or(1).max(1)
    }
}
