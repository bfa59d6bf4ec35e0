//! The clean end of the show, which happens once, whoever calls for it.

use std::cell::RefCell;
use std::rc::Rc;

use super::records_thread::RecordsThread;
use crate::devices::Worker;
use crate::model::Fault;
use crate::upkeep::RunMark;

#[derive(Clone)]
pub struct Shutdown(Rc<RefCell<Option<Threads>>>);

/// The show's threads, in the order in which they end. Each has then passed all that it holds
/// to the later ones.
pub(super) struct Threads {
    pub router: Worker,
    pub engine: Worker,
    pub config: Worker,
    pub state: Worker,
    pub records: RecordsThread,
    pub supervisor: Worker,
    pub tracer: Option<Worker>,
    pub mark: Option<RunMark>,
}

impl Shutdown {
    pub(super) fn of(threads: Threads) -> Self {
        Self(Rc::new(RefCell::new(Some(threads))))
    }

    pub(super) fn has_engine_stopped(&self) -> bool {
        (self.0.borrow().as_ref()).is_none_or(|threads| threads.engine.has_ended())
    }

    /// Stops the show, and writes down all that is unsaved.
    pub fn run(&self) -> Result<(), Fault> {
        let Some(threads) = self.0.take() else {
            return Ok(());
        };
        let has_failed = threads.engine.has_ended();
        drop([
            threads.router,
            threads.engine,
            threads.config,
            threads.state,
        ]);
        let written = threads.records.finish();
        log::info!("worldtree ends");
        if let Some(mark) = threads.mark.filter(|_| !has_failed) {
            mark.clear();
        }
        drop((threads.supervisor, threads.tracer));
        match has_failed {
            true => Err(Fault::new("the show failed", "the lines above say why")),
            false => written,
        }
    }
}
