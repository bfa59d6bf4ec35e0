//! The staff page and `/health`, served by hyper on a thread that yields to all others.
//! It reads a `Status` and sends `Control`s, and nothing else. Imports `engine`, `report` and `devices`.

mod guard;
mod reporting;
mod response;
mod routes;
mod server;
mod sessions;
mod status;

use std::path::PathBuf;
use std::sync::Arc;

use log::Level;

use crate::config::WebSettings;
use crate::devices::{Worker, keep_trying, lower_priority};
use crate::model::Control;
use crate::upkeep::Faults;
use routes::Routes;
pub use server::address_for_staff;
use sessions::Sessions;
pub use status::{SharedStatus, Status};

/// Serves until the worker is dropped. There is none if the page is off.
pub fn start(
    settings: &WebSettings,
    sessions_file: PathBuf,
    shared_status: SharedStatus,
    obey: impl Fn(Control) + Send + Sync + 'static,
    faults: &Faults,
) -> Option<Worker> {
    let address = settings.address().filter(|_| settings.enabled)?;
    let password = settings.password.clone();
    let alarm = faults.alarm(Level::Warn, "The show goes on");
    Some(Worker::spawn("web", move |stop| {
        lower_priority();
        let sessions = Sessions::open(sessions_file, &password, address.port());
        let routes = Arc::new(Routes::new(
            password,
            sessions,
            shared_status,
            Box::new(obey),
        ));
        keep_trying(&stop, &alarm, || {
            server::serve(address, &routes, &stop, &alarm)
        });
    }))
}
