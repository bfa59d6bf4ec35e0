//! One period for all streams on one clock.
//!
//! Many USB cards hold a second stream to the period of the first, and PipeWire runs all at the
//! shortest. A stream that grew alone would then get nothing. So all ask for the same, and when that
//! changes, all close before any opens again.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use parking_lot::{Condvar, Mutex};

use super::card::Card;
use super::route::Backend;

/// A stream that is stuck must not keep the others shut.
const PATIENCE: Duration = Duration::from_secs(2);

static MEMBERS: Mutex<Vec<PeriodRequest>> = Mutex::new(Vec::new());
static CLOSED: Condvar = Condvar::new();
static LAST_ID: AtomicU64 = AtomicU64::new(0);

struct PeriodRequest {
    id: u64,
    backend: Backend,
    /// The fewest frames that it can hold, and what it would ask for if it were alone.
    needs: u32,
    likes: u32,
    open_with: Option<u32>,
}

/// One thread's say in the period, which lasts while its stream is closed and opened.
pub struct Period {
    id: u64,
}

/// To be dropped after the stream.
pub struct PeriodLease {
    pub frames: u32,
    id: u64,
}

impl Period {
    pub fn new() -> Self {
        Self {
            id: LAST_ID.fetch_add(1, Relaxed),
        }
    }

    /// Waits until no stream on this card is open with another period. One that `needs` 0 goes along
    /// with the others.
    pub fn agree(&self, card: &Card, needs: u32, likes: u32) -> PeriodLease {
        self.agree_on(card.route.backend, needs, likes)
    }

    fn agree_on(&self, backend: Backend, needs: u32, likes: u32) -> PeriodLease {
        let (id, mut members) = (self.id, MEMBERS.lock());
        members.retain(|member| member.id != id);
        if !matches!(backend, Backend::Card(_) | Backend::PipeWire) {
            return PeriodLease { frames: likes, id };
        }
        members.push(PeriodRequest {
            id,
            backend,
            needs,
            likes,
            open_with: None,
        });
        let is_held = |members: &mut Vec<PeriodRequest>| {
            members
                .iter()
                .any(|it| it.backend == backend && is_outdated(it, members))
        };
        CLOSED.wait_while_for(&mut members, is_held, PATIENCE);
        let frames = frames_on(backend, &members);
        note_open(&mut members, id, Some(frames));
        PeriodLease { frames, id }
    }
}

impl Drop for Period {
    fn drop(&mut self) {
        MEMBERS.lock().retain(|member| member.id != self.id);
        CLOSED.notify_all();
    }
}

impl PeriodLease {
    /// Whether the stream should close, and agree again.
    pub fn is_outdated(&self) -> bool {
        let members = MEMBERS.lock();
        members
            .iter()
            .any(|it| it.id == self.id && is_outdated(it, &members))
    }
}

impl Drop for PeriodLease {
    fn drop(&mut self) {
        note_open(&mut MEMBERS.lock(), self.id, None);
        CLOSED.notify_all();
    }
}

fn frames_on(backend: Backend, members: &[PeriodRequest]) -> u32 {
    let most = |part: fn(&PeriodRequest) -> u32| {
        members
            .iter()
            .filter(|it| it.backend == backend)
            .map(part)
            .max()
    };
    let needed = most(|it| it.needs).filter(|frames| *frames > 0);
    needed.or(most(|it| it.likes)).unwrap_or_default()
}

fn is_outdated(member: &PeriodRequest, members: &[PeriodRequest]) -> bool {
    member
        .open_with
        .is_some_and(|frames| frames != frames_on(member.backend, members))
}

fn note_open(members: &mut [PeriodRequest], id: u64, frames: Option<u32>) {
    if let Some(member) = members.iter_mut().find(|it| it.id == id) {
        member.open_with = frames;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streams_on_one_card_share_a_period_and_grow_together_and_another_card_is_left_alone() {
        let (card, [speakers, microphone, other]) =
            (Backend::Card(-1), [(); 3].map(|()| Period::new()));
        let playing = speakers.agree_on(card, 64, 64);
        let elsewhere = other.agree_on(Backend::Card(-2), 0, 128);
        assert_eq!(
            (microphone.agree_on(card, 0, 128).frames, elsewhere.frames),
            (64, 128)
        );
        assert!(!playing.is_outdated());
        std::thread::scope(|scope| {
            let growing = scope.spawn(|| microphone.agree_on(card, 256, 256));
            while !playing.is_outdated() {
                std::thread::yield_now();
            }
            assert!(!growing.is_finished());
            drop(playing);
            let (playing, listening) = (speakers.agree_on(card, 64, 64), growing.join().unwrap());
            assert_eq!((playing.frames, listening.frames), (256, 256));
            assert!(!playing.is_outdated() && !listening.is_outdated() && !elsewhere.is_outdated());
        });
    }
}
