//! All that is checked before any device is touched.

use log::Level;

use super::edits::rejected;
use super::options::LiveOptions;
use crate::config::Config;
use crate::devices::midi_file::Playlist;
use crate::devices::priority_refusal;
use crate::model::Fault;
use crate::scoring::Catalogue;
use crate::show::Settings;
use crate::show::overlap::refuse_overlap;
use crate::show::signals::Signals;
use crate::upkeep::{Alarm, Faults, history, log_files, logging, logs_folder};

pub struct Startup {
    pub options: LiveOptions,
    pub settings: Settings,
    /// Why the config file was passed over for its last good copy.
    pub(super) bad_edit: Option<Fault>,
    pub(super) edit_alarm: Alarm,
    pub(super) playlist: Playlist,
    pub faults: Faults,
    pub signals: Signals,
}

impl Startup {
    pub fn new(options: LiveOptions, catalogue: &Catalogue) -> Result<Self, Fault> {
        let faults = Faults::default();
        logging::start_queues();
        // With no window to say it in, the refusal must be in the log.
        let (mut settings, bad_edit) = settings_at_start(&options, catalogue)
            .inspect_err(|_| log_files::begin(logs_folder(&Config::default()), &faults))?;
        options.overrides.apply(&mut settings.config);
        let record = ("--record", options.record.as_deref());
        refuse_overlap(&settings, &options.run, [record])?;
        log_files::begin(logs_folder(&settings.config), &faults);
        log::info!("worldtree {} starts", env!("CARGO_PKG_VERSION"));
        settings.remark();
        if let Some(refusal) = priority_refusal() {
            log::warn!("{refusal}");
        }
        let playlist = Playlist::load(&options.run.plays, &settings.config)?;
        let edit_alarm = faults.alarm(Level::Error, "The last good settings stay");
        edit_alarm.set(bad_edit.iter().cloned().map(rejected).collect());
        Ok(Self {
            options,
            settings,
            bad_edit,
            edit_alarm,
            playlist,
            faults,
            // Only now, since reading a pipe can take for ever.
            signals: Signals::catch()?,
        })
    }
}

/// The file's settings; or else its last good ones, with what is wrong with the file now.
fn settings_at_start(
    options: &LiveOptions,
    catalogue: &Catalogue,
) -> Result<(Settings, Option<Fault>), Fault> {
    let given = options.config_path.as_deref();
    match Settings::load_for_the_show(given, catalogue) {
        Ok(settings) => Ok((settings, None)),
        Err(fault) => match history::last_good(&Settings::path(given))
            .and_then(|file| Settings::with_what_can_be_read(file, catalogue).ok())
        {
            Some(settings) => Ok((settings, Some(fault))),
            None => Err(fault),
        },
    }
}
