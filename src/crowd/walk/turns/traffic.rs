//! Which way each pinch carries people just now, and who waits for it.

use glam::Vec2;

use super::passage::Crossing;
use crate::crowd::plaza::Pinch;
use crate::model::STEPS_PER_SECOND;

/// For this long after a turn begins, people join it ahead of those who wait at the other end.
const JOINING_SECONDS: f32 = 8.0;
/// A long passage takes long to empty, so it changes direction less often.
const JOINING_SECONDS_PER_M: f32 = 1.0;
/// Where two can pass, turns are taken for this long after a jam, and while this many wait.
const BUSY_STEPS: u64 = 60 * STEPS_PER_SECOND as u64;
const BUSY_WAITERS: u16 = 6;

#[derive(Clone, Copy, Debug, Default)]
struct PinchFlow {
    /// The way of the latest turn, and the step until which it may be joined.
    forward: bool,
    joined_until: u64,
    /// Whether anyone has been let through in this round, and where the first of them comes out.
    is_taken: bool,
    exit: Option<Vec2>,
    /// How many people wait to go backward, and forward.
    waiting: [u16; 2],
}

#[derive(Clone, Debug)]
pub struct Traffic {
    flows: Vec<PinchFlow>,
    /// For each row of pinches, the step until which people take turns there.
    busy_until: Vec<u64>,
    step: u64,
}

impl Traffic {
    pub fn new(pinches: usize) -> Self {
        Self {
            flows: vec![PinchFlow::default(); pinches],
            busy_until: vec![0; pinches],
            step: 0,
        }
    }

    /// Everyone asks afresh in every round, so nothing stays reserved by mistake.
    pub fn begin_round(&mut self, step: u64) {
        self.step = step;
        for flow in &mut self.flows {
            (flow.is_taken, flow.exit, flow.waiting) = (false, None, [0; 2]);
        }
    }

    pub fn is_one_way(&self, pinch: &Pinch) -> bool {
        pinch.is_single_file() || self.step < self.busy_until[pinch.row]
    }

    pub fn note_busy(&mut self, pinch: &Pinch) {
        self.busy_until[pinch.row] = self.step + BUSY_STEPS;
    }

    pub fn runs_with(&self, crossing: &Crossing) -> bool {
        let flow = self.flow(crossing);
        flow.is_taken && flow.forward == crossing.forward
    }

    pub fn runs_against(&self, crossing: &Crossing) -> bool {
        let flow = self.flow(crossing);
        flow.is_taken && flow.forward != crossing.forward
    }

    /// Whether someone waits at the other end, and it is too late to join the present turn.
    pub fn is_owed_to_others(&self, crossing: &Crossing) -> bool {
        let flow = self.flow(crossing);
        let may_join = flow.forward == crossing.forward && self.step < flow.joined_until;
        flow.waiting[usize::from(!crossing.forward)] > 0 && !may_join
    }

    pub fn waiting_for(&self, crossing: &Crossing) -> u16 {
        self.flow(crossing).waiting[usize::from(crossing.forward)]
    }

    pub fn exit(&self, pinch: &Pinch) -> Option<Vec2> {
        self.flows[pinch.index].exit
    }

    pub fn reserve(&mut self, crossings: &[Crossing], exit: Option<Vec2>) {
        let length_m = crossings.last().map_or(0.0, |last| last.ahead_m);
        let joining_s = JOINING_SECONDS + JOINING_SECONDS_PER_M * length_m;
        let until = self.step + (joining_s * STEPS_PER_SECOND as f32) as u64;
        for crossing in crossings {
            let flow = &mut self.flows[crossing.pinch.index];
            if flow.forward != crossing.forward {
                (flow.forward, flow.joined_until) = (crossing.forward, until);
            }
            (flow.is_taken, flow.exit) = (true, flow.exit.or(exit));
        }
    }

    pub fn wait_for(&mut self, crossings: &[Crossing]) {
        for crossing in crossings {
            let waiting = &mut self.flows[crossing.pinch.index].waiting;
            let same_way = &mut waiting[usize::from(crossing.forward)];
            *same_way = same_way.saturating_add(1);
            if *same_way >= BUSY_WAITERS {
                self.note_busy(&crossing.pinch);
            }
        }
    }

    fn flow(&self, crossing: &Crossing) -> &PinchFlow {
        &self.flows[crossing.pinch.index]
    }
}
