//! The staff page and `/health`, served by hyper on a thread that yields to all others.
//! It reads a `Status` and sends `Control`s, and nothing else. Imports `report` and `devices`.

mod guard;
mod routes;
mod server;
mod status;

use std::sync::Arc;

use log::Level;

use crate::config::WebSettings;
use crate::devices::{Worker, keep_trying, yield_to_all};
use crate::model::Control;
use crate::upkeep::Faults;
use routes::Site;
pub use server::address_for_staff;
pub use status::{Noticeboard, StationStatus, Status};

/// Serves until the worker is dropped. There is none if the page is off.
pub fn start(
    settings: &WebSettings,
    board: Noticeboard,
    obey: impl Fn(Control) + Send + Sync + 'static,
    faults: &Faults,
) -> Option<Worker> {
    let address = settings.address().filter(|_| settings.enabled)?;
    let site = Arc::new(Site::new(settings.password.clone(), board, Box::new(obey)));
    let alarm = faults.alarm(Level::Warn, "The show goes on");
    Some(Worker::spawn("web", move |stop| {
        yield_to_all();
        keep_trying(&stop, &alarm, || {
            server::serve(address, &site, &stop, &alarm)
        });
    }))
}
