//! A guide bird for each drum, which attends to its own visitor.

mod antics;
mod company;
mod conversation;
mod lessons;
mod pecking;

use super::hatchery::Hatchery;
use super::moment::Moment;
use super::news::{News, Outbox};
use super::prompt::Hand;
use super::script::Script;
use super::visitor::Visitor;
use crate::config::Config;
use crate::model::{Act, MAX_STATIONS, Micros, Performer, Rng, StationId, Stroke, rng_for};
pub use antics::GuideView;
use company::Company;
use conversation::{Conversation, Talk};
use pecking::Pecking;

/// A guide keeps off a drum for this long after a stroke, and none pecks for as long after any.
const MAKES_WAY: Micros = Micros::from_millis(5000);

struct Guide {
    conversation: Conversation,
    view: GuideView,
    is_out_of_play: bool,
}

pub struct Guides {
    guides: Vec<Guide>,
    /// When any drum was last struck, by a visitor or the crowd.
    struck_at: Option<Micros>,
    pecking: Pecking,
    owes_farewell: bool,
    rng: Rng,
}

impl Guides {
    pub fn new(seed: u64, start: Micros) -> Self {
        Self {
            guides: Vec::new(),
            struck_at: None,
            pecking: Pecking::new(start),
            owes_farewell: false,
            rng: rng_for("guides", seed),
        }
    }

    pub fn reconfigure(&mut self, config: &Config) {
        let count = config.stations.len() * usize::from(config.guide.enabled);
        self.guides.truncate(count);
        self.guides
            .extend((self.guides.len()..count).map(|index| Guide {
                conversation: Conversation::new(StationId::from_index(index)),
                view: GuideView::default(),
                is_out_of_play: false,
            }));
        for (guide, station) in self.guides.iter_mut().zip(&config.stations) {
            guide.is_out_of_play = station.out_of_play;
        }
    }

    pub fn give_up(&mut self, outbox: &mut Outbox) {
        (self.guides.iter_mut()).for_each(|guide| guide.conversation.give_up(outbox));
    }

    /// By station.
    pub fn at_call_and_echo(&self) -> [bool; MAX_STATIONS] {
        self.each(Conversation::is_on)
    }

    pub fn awaiting_answers(&self) -> [bool; MAX_STATIONS] {
        self.each(Conversation::awaits_her)
    }

    pub fn mid_phrase(&self) -> [bool; MAX_STATIONS] {
        self.each(Conversation::is_mid_phrase)
    }

    fn each(&self, is_so: fn(&Conversation) -> bool) -> [bool; MAX_STATIONS] {
        std::array::from_fn(|at| {
            self.guides
                .get(at)
                .is_some_and(|it| is_so(&it.conversation))
        })
    }

    pub fn views(&self) -> impl Iterator<Item = GuideView> {
        self.guides.iter().map(|guide| guide.view)
    }

    pub fn on_stroke(&mut self, stroke: &Stroke, outbox: &mut Outbox) {
        self.struck_at = Some(stroke.time);
        if stroke.performer() == Performer::Visitor {
            self.pecking.interrupt(stroke.time, outbox);
        }
    }

    pub fn on_onset(&mut self, station: StationId, visitor: &Visitor, outbox: &mut Outbox) {
        if let Some(guide) = self.guides.get_mut(station.index()) {
            guide.conversation.on_onset(visitor, outbox);
        }
    }

    /// A guide keeps quiet while a bird hatches on its drum, and leaves the talking to a `game`.
    pub fn step(
        &mut self,
        moment: &Moment,
        hatchery: &Hatchery,
        game: Option<&Script>,
        outbox: &mut Outbox,
    ) {
        let (hatching, due) = (hatchery.hatching(), hatchery.due());
        let (now, act) = (moment.now, moment.act());
        let is_upstaged = act.is_some_and(Act::holds_the_stage);
        self.owes_farewell =
            act.is_some() && moment.surroundings.is_open && (self.owes_farewell || is_upstaged);
        let farewell = self.take_farewell(moment);
        for (index, (guide, visitor)) in self.guides.iter_mut().zip(moment.visitors).enumerate() {
            let is_heard =
                !is_upstaged || (moment.is_latecomer(visitor) && act != Some(Act::Breath));
            let is_taken = hatching[index] || game.is_some_and(|it| it.place_of(index).is_some());
            if !is_heard || is_taken || !moment.surroundings.is_open || !visitor.is_person() {
                guide.conversation.stand_back(now, outbox);
                continue;
            }
            let talk = &mut Talk {
                now,
                visitor,
                company: Company::of(index, moment.visitors, moment.beat, now),
                may_lead: !is_upstaged && game.is_none() && !due[index],
                rng: &mut self.rng,
                outbox,
            };
            guide.conversation.step(talk);
            if farewell == Some(index) && !guide.conversation.is_on() {
                guide.conversation.say_farewell(talk);
            }
        }
        let is_quiet = self.struck_at.is_none_or(|last| now - last > MAKES_WAY);
        let is_free = act.is_none() && game.is_none() && !self.at_call_and_echo().contains(&true);
        if is_quiet && is_free {
            let on_drums =
                (self.guides.iter()).map(|it| it.view.aside == 0.0 && !it.is_out_of_play);
            (self.pecking).step(now, on_drums, moment.is_deserted, &mut self.rng, outbox);
        }
        self.show_verdicts(&outbox.news);
        self.move_bodies(moment, hatching, game);
    }

    /// Whose guide says farewell now: once a finale is over and all have stopped, hers who played last.
    fn take_farewell(&mut self, moment: &Moment) -> Option<usize> {
        let now = moment.now;
        let stayers = moment.visitors.iter().enumerate();
        let stayers = stayers.filter(|(_, it)| it.is_person() && !moment.is_latecomer(it));
        let is_due = self.owes_farewell
            && moment.act() == Some(Act::Lull)
            && stayers.clone().all(|(_, it)| it.has_paused(now));
        self.owes_farewell &= !is_due;
        let last = stayers
            .filter(|_| is_due)
            .min_by_key(|(_, it)| it.silence(now));
        last.map(|(index, _)| index)
    }

    fn show_verdicts(&mut self, news: &[News]) {
        for (stations, is_success) in news.iter().filter_map(News::verdict) {
            for station in stations {
                let guide = self.guides.get_mut(station.index());
                guide
                    .into_iter()
                    .for_each(|it| it.view.show_verdict(is_success));
            }
        }
    }

    fn move_bodies(
        &mut self,
        moment: &Moment,
        hatching: [bool; MAX_STATIONS],
        game: Option<&Script>,
    ) {
        let now = moment.now;
        for (index, (guide, visitor)) in self.guides.iter_mut().zip(moment.visitors).enumerate() {
            let in_game = game.and_then(|it| Some(it.prompt(it.place_of(index)?, now, visitor)));
            let mut prompt = in_game.unwrap_or_else(|| guide.conversation.prompt(now, visitor));
            let is_played =
                visitor.silence(now) < MAKES_WAY || moment.surroundings.is_manned[index];
            if moment.act() == Some(Act::Breath) && is_played && !hatching[index] {
                prompt.hand = Some(Hand::inviting(now));
            }
            let makes_way = is_played || hatching[index];
            (guide.view).step(now, &prompt, self.pecking.pecks_of(index), makes_way);
        }
    }
}
