//! The clean end of the show, which happens once, whoever calls for it.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use parking_lot::FairMutex;

use super::runner::Runner;
use crate::devices::Worker;
use crate::model::Fault;
use crate::upkeep::RunMark;

#[derive(Clone)]
pub struct Shutdown(Rc<RefCell<Option<Running>>>);

struct Running {
    runner: Arc<FairMutex<Runner>>,
    runner_thread: Worker,
    mark: Option<RunMark>,
    _other_threads: Vec<Worker>,
}

impl Shutdown {
    pub(super) fn of(
        runner: Arc<FairMutex<Runner>>,
        runner_thread: Worker,
        mark: Option<RunMark>,
        other_threads: Vec<Worker>,
    ) -> Self {
        Self(Rc::new(RefCell::new(Some(Running {
            runner,
            runner_thread,
            mark,
            _other_threads: other_threads,
        }))))
    }

    pub(super) fn has_runner_stopped(&self) -> bool {
        (self.0.borrow().as_ref()).is_none_or(|running| running.runner_thread.has_ended())
    }

    /// Stops the show, and writes down all that is unsaved.
    pub fn run(&self) -> Result<(), Fault> {
        let Some(running) = self.0.take() else {
            return Ok(());
        };
        let has_failed = running.runner_thread.has_ended();
        drop(running.runner_thread);
        let written = running.runner.lock().finish();
        if has_failed {
            return Err(Fault::new("the show failed", "the lines above say why"));
        }
        if let Some(mark) = running.mark {
            mark.clear();
        }
        written
    }
}
