//! Word of faults for those who are not in the gallery, and a heartbeat while all is well.
//! It has a thread of its own, and sends nothing unless an address is set. Imports `devices` and `upkeep`.

mod client;
mod ledger;
mod outbox;

use std::path::PathBuf;
use std::time::Duration;

use crate::config::{AlertSettings, Secret, single_spaced, write_atomically};
use crate::devices::{Clock, Latest, Worker, lower_priority};
use crate::model::{Fault, Micros};
use crate::upkeep::{Faults, health};
pub use client::send_test;
use ledger::Ledger;
use outbox::Outbox;

const LOOK_EVERY: Duration = Duration::from_millis(500);
const HEARTBEAT_EVERY: Micros = Micros::from_millis(60_000);
/// The settings come each second from a show that runs.
const UNHEARD_FOR: Micros = Micros::from_millis(30_000);

/// So long after an alert was given up, the faults that still stand are told anew.
const RETOLD_AFTER: Micros = Micros::from_seconds(6.0 * 3600.0);

pub struct Alerts {
    settings: Latest<AlertSettings>,
    _thread: Worker,
}

struct Watch {
    ledger: Ledger,
    /// Where the ledger is kept, so that a fault that a restart has mended is told to have ended.
    file: PathBuf,
    outbox: Outbox,
    /// When an alert was given up, and at which address.
    given_up: Option<(Micros, Secret)>,
    next_heartbeat: Micros,
    heartbeat_failure: Option<Fault>,
}

impl Alerts {
    pub fn start(file: PathBuf, faults: &Faults, clock: Clock) -> Self {
        let ((settings, told), faults) = (Latest::<AlertSettings>::channel(), faults.clone());
        let thread = Worker::spawn("alerts", move |stop| {
            lower_priority();
            let (mut watch, mut last) = (Watch::open(file, clock.now()), None);
            while stop.continues_after(LOOK_EVERY) {
                let now = clock.now();
                last = told.try_recv().map(|it| (it, now)).ok().or(last);
                let Some((settings, told_at)) = last.as_ref().filter(|_| !faults.is_checking())
                else {
                    continue;
                };
                let mut present = faults.present();
                present.extend((now - *told_at > UNHEARD_FOR).then(health::no_answer));
                watch.look(settings, &present, &faults.excused(), now);
            }
        });
        Self {
            settings,
            // A receiver that does not answer must not hold up the end of the show.
            _thread: thread.with_patience(Duration::from_millis(100)),
        }
    }

    /// Call it once a second.
    pub fn tell(&self, settings: &AlertSettings) {
        self.settings.post(settings.clone());
    }
}

impl Watch {
    fn open(file: PathBuf, now: Micros) -> Self {
        Self {
            ledger: Ledger::resume(&std::fs::read(&file).unwrap_or_default(), now),
            file,
            outbox: Outbox::default(),
            given_up: None,
            next_heartbeat: now,
            heartbeat_failure: None,
        }
    }

    /// Makes one request at most, so that the thread is never long in showing a sign of life.
    fn look(&mut self, settings: &AlertSettings, faults: &[Fault], excused: &[Fault], now: Micros) {
        if !settings.url.is_none() {
            let may_work =
                |(at, url): &mut (Micros, Secret)| now - *at > RETOLD_AFTER || *url != settings.url;
            if self.given_up.take_if(may_work).is_some() {
                self.ledger.retell();
            }
            for news in self.ledger.follow(faults, excused, now) {
                let name = single_spaced(&settings.name);
                self.outbox.push(format!("{name} {news}."));
            }
        }
        if faults.is_empty() && !settings.heartbeat_url.is_none() && now >= self.next_heartbeat {
            self.next_heartbeat = now + HEARTBEAT_EVERY;
            let failure = client::call(&settings.heartbeat_url)
                .err()
                .map(|it| it.fault);
            if let Some(fault) = failure
                .as_ref()
                .filter(|_| failure != self.heartbeat_failure)
            {
                log::warn!("{}", fault.clone().about("the heartbeat was not sent"));
            }
            self.heartbeat_failure = failure;
        } else if !settings.url.is_none() {
            match self
                .outbox
                .send_due(now, |sentence| client::post(settings, sentence))
            {
                Some(false) => self.given_up = Some((now, settings.url.clone())),
                // What is not saved is told again after a restart. A full disk is a fault of its own.
                Some(true) if self.outbox.is_empty() && self.given_up.is_none() => {
                    drop(write_atomically(&self.file, &self.ledger.to_keep()));
                }
                _ => {}
            }
        }
    }
}
