//! A touring copy: the settings and every file that they name, in one zip archive.

mod archive;
mod export;
mod import;

use crate::config::Config;
pub use export::export;
pub use import::import;

/// Gives `copy` what belongs to one computer and never travels: its secrets, its alerts, and its
/// folder of records.
fn take_what_stays(copy: &mut Config, mut computers: Config) {
    copy.alerts = computers.alerts.clone();
    copy.records = computers.records.clone();
    for ((_, secret), (_, own)) in copy.secrets_mut().into_iter().zip(computers.secrets_mut()) {
        *secret = std::mem::take(own);
    }
    if !copy.web.password.is_none() {
        copy.web = computers.web;
    } else if let Some(address) = copy.web.address().filter(|it| !it.ip().is_loopback()) {
        // With no password, the page must not be open to the network.
        copy.web.listen = format!("127.0.0.1:{}", address.port());
    }
}
