//! The staff page and `/health`, served by hyper on a thread that yields to all others.
//! It reads a `Status` and sends `Control`s, and nothing else. Imports `report` and `devices`.

mod guard;
mod routes;
mod server;
mod status;

use std::sync::Arc;

use log::Level;

use crate::config::WebSettings;
use crate::devices::{Worker, keep_trying, lower_priority};
use crate::model::Control;
use crate::upkeep::Faults;
use routes::Routes;
pub use server::address_for_staff;
pub use status::{SharedStatus, StationStatus, Status};

/// Serves until the worker is dropped. There is none if the page is off.
pub fn start(
    settings: &WebSettings,
    shared_status: SharedStatus,
    obey: impl Fn(Control) + Send + Sync + 'static,
    faults: &Faults,
) -> Option<Worker> {
    let address = settings.address().filter(|_| settings.enabled)?;
    let routes = Arc::new(Routes::new(
        settings.password.clone(),
        shared_status,
        Box::new(obey),
    ));
    let alarm = faults.alarm(Level::Warn, "The show goes on");
    Some(Worker::spawn("web", move |stop| {
        lower_priority();
        keep_trying(&stop, &alarm, || {
            server::serve(address, &routes, &stop, &alarm)
        });
    }))
}
