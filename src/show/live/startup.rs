//! All that is checked before any device is touched.

use super::config_store::ConfigStore;
use super::options::LiveOptions;
use crate::config::Config;
use crate::devices::midi_file::Playlist;
use crate::devices::priority_refusal;
use crate::model::Fault;
use crate::scoring::Catalogue;
use crate::show::output::overlap::refuse_overlap;
use crate::show::settings::LostFile;
use crate::show::signals::Signals;
use crate::show::{MediaCache, Settings};
use crate::upkeep::{Faults, history, log_files, logging, logs_folder};

pub struct Startup {
    pub options: LiveOptions,
    pub(super) store: ConfigStore,
    pub(super) playlist: Playlist,
    pub faults: Faults,
    pub signals: Signals,
}

impl Startup {
    pub fn new(options: LiveOptions, catalogue: &Catalogue) -> Result<Self, Fault> {
        let (faults, media) = (Faults::default(), MediaCache::default());
        logging::start_queues();
        // With no window to say it in, the refusal must be in the log.
        let (settings, lost, refusal) = settings_at_start(&options, catalogue, &media)
            .inspect_err(|_| log_files::begin(logs_folder(&Config::default()), &faults))?;
        let mut store = ConfigStore::new(settings, media, options.overrides, &faults);
        let record = ("--record", options.record.as_deref());
        refuse_overlap(&store.settings, &options.run, [record])?;
        log_files::begin(logs_folder(&store.settings.config), &faults);
        log::info!("worldtree {} starts", env!("CARGO_PKG_VERSION"));
        store.log_remarks();
        if let Some(refusal) = priority_refusal() {
            log::warn!("{refusal}");
        }
        let playlist = Playlist::load(&options.run.plays, &store.settings.config)?;
        store.set_refusal(refusal);
        store.set_lost(lost);
        Ok(Self {
            options,
            store,
            playlist,
            faults,
            // Only now, since reading a pipe can take for ever.
            signals: Signals::catch()?,
        })
    }

    pub fn config(&self) -> &Config {
        &self.store.settings.config
    }
}

/// The file's settings; or else its last good ones, with what is wrong with the file now.
fn settings_at_start(
    options: &LiveOptions,
    catalogue: &Catalogue,
    media: &MediaCache,
) -> Result<(Settings, Vec<LostFile>, Option<Fault>), Fault> {
    let given = options.config_path.as_deref();
    let last_good = history::last_good(&Settings::path(given));
    let present = Settings::load(given, catalogue).and_then(|settings| {
        let lost = match &last_good {
            Some(_) => settings.load_media_after(last_good.as_ref(), media)?,
            None => settings.load_media(media),
        };
        Ok((settings, lost, None))
    });
    present.or_else(|fault| {
        let settings = last_good.and_then(|file| Settings::of(file, catalogue).ok());
        let settings = settings.ok_or_else(|| fault.clone())?;
        let lost = settings.load_media(media);
        Ok((settings, lost, Some(fault)))
    })
}
