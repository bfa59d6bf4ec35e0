//! The pages, in the order in which a technician needs them.

use egui::{Context, Ui};

use super::alerts::AlertsPage;
use super::draft::Draft;
use super::earlier::EarlierPage;
use super::frame_info::FrameInfo;
use super::microphones::MicrophonePage;
use super::music::MusicPage;
use super::pads::Pads;
use super::presets::PresetsPage;
use super::sound::SoundPage;
use super::staff::StaffPage;
use super::status::StatusPage;
use super::timing::TimingPage;
use super::touring::TouringPage;
use super::words::WordsPage;
use super::{handles, hours, life, picture, stations};
use crate::config::Config;
use crate::show::live::{Report, Show};

/// Each is titled by its name.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Page {
    #[default]
    Status,
    Picture,
    Stations,
    Pads,
    Microphones,
    Sound,
    Timing,
    Music,
    Life,
    Words,
    Hours,
    Staff,
    Earlier,
    Presets,
    Alerts,
    Touring,
}

impl Page {
    pub const ALL: [Self; 16] = {
        use Page::*;
        [
            Status,
            Picture,
            Stations,
            Pads,
            Microphones,
            Sound,
            Timing,
            Music,
            Life,
            Words,
            Hours,
            Staff,
            Earlier,
            Presets,
            Alerts,
            Touring,
        ]
    };
}

#[derive(Default)]
pub struct Pages {
    pub open: Page,
    /// The panel has stepped aside, for the drums to be placed.
    pub is_placing: bool,
    pub earlier: EarlierPage,
    timing: TimingPage,
    status: StatusPage,
    pads: Pads,
    microphones: MicrophonePage,
    sound: SoundPage,
    music: MusicPage,
    words: WordsPage,
    staff: StaffPage,
    presets: PresetsPage,
    alerts: AlertsPage,
    touring: TouringPage,
}

impl Pages {
    /// Whichever is open.
    pub fn listen(&mut self, show: &Show, report: &Report, frame: &FrameInfo, draft: &mut Config) {
        self.status.listen(frame);
        self.pads.listen(frame);
        // An older report may still hold the outcome of an earlier calibration.
        if report.is_current {
            self.microphones.listen(report, draft);
        }
        self.timing.listen(show, report, frame, draft);
    }

    /// What is under way knows its station by a number, which may become another's.
    pub fn stop_all(&mut self, show: &Show) {
        self.pads.stop_learning();
        self.microphones.stop_calibrating();
        self.timing.end(show);
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        show: &Show,
        report: &Report,
        frame: &FrameInfo,
        draft: &mut Draft,
    ) {
        let config = &mut draft.config;
        match self.open {
            Page::Status => self.status.page(ui, report, frame),
            Page::Picture => picture::page(ui, frame, &mut config.picture),
            Page::Stations => self.is_placing = stations::page(ui, frame, config),
            Page::Pads => self.pads.page(ui, report, config),
            Page::Microphones => self.microphones.page(ui, show, report, config),
            Page::Sound => self.sound.page(ui, show, report, config),
            Page::Timing => self.timing.page(ui, show, report, config),
            Page::Music => self.music.page(ui, show, report, &mut config.music),
            Page::Life => life::page(ui, config),
            Page::Words => self.words.page(ui, report, &mut config.picture),
            Page::Hours => hours::page(ui, &mut config.hours),
            Page::Staff => self.staff.page(ui, show, report, config),
            Page::Presets => self.presets.page(ui, show, report, config),
            Page::Alerts => self.alerts.page(ui, &mut config.alerts),
            Page::Touring => self.touring.page(ui, report),
            Page::Earlier => self.earlier.page(ui, show, report, draft),
        }
    }

    /// The part of the open page that lies on the picture.
    pub fn show_handles(&self, context: &Context, frame: &FrameInfo, draft: &mut Config) {
        match (self.open, &frame.mapping) {
            (Page::Picture, _) => handles::corners(context, &mut draft.picture.keystone),
            (Page::Stations, Some(mapping)) => handles::drums(context, mapping, draft),
            _ => {}
        }
    }
}
