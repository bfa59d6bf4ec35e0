//! The PIN of a kiosk whose settings name none.

use std::hash::{BuildHasher, RandomState};

use super::folders::kiosk_pin_file;
use crate::config::{KioskSettings, Secret, write_privately};
use crate::model::Fault;

/// It is made once, and kept apart from the config, so that it also opens a kiosk whose config is broken.
pub fn own_pin() -> Result<Secret, Fault> {
    let path = kiosk_pin_file();
    let kept = path.is_file().then(|| std::fs::read_to_string(&path).ok());
    let kept = kept.flatten().unwrap_or_default();
    if KioskSettings::PIN_LENGTHS.contains(&kept.trim().len()) {
        return Ok(Secret(kept.trim().to_owned()));
    }
    // The keys of the standard hash come from the system's secure source.
    let pin = format!("{:06}", RandomState::new().hash_one(()) % 1_000_000);
    write_privately(&path, format!("{pin}\n").as_bytes()).map_err(|error| {
        let cause = format!("the set-up screen stays locked, as its PIN cannot be kept: {error}");
        Fault::new(cause, "free some space, or write `kiosk.pin` in the config")
            .about(path.display())
    })?;
    log::info!("the set-up screen's PIN is in {}", path.display());
    Ok(Secret(pin))
}
