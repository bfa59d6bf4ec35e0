//! The thread that reads every gamepad.

use std::sync::Arc;
use std::time::{Duration, Instant, SystemTime};

use crossbeam_channel::Sender;
use gilrs::ev::Code;
use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{EventType, GamepadId, Gilrs};
use log::Level;

use super::{layout, library, system};
use crate::config::Config;
use crate::devices::port_watch::{PortLists, PortWatch};
use crate::devices::ports::Port;
use crate::devices::retry::keep_trying;
use crate::devices::roster::Roster;
use crate::devices::{Clock, InputQueue, Priority, StopSignal};
use crate::model::{DeviceEvent, Fault, Micros, RateLimiter};
use crate::patchbay::game_drum::{Buttons, CHANNEL, Change};
use crate::patchbay::{Hit, Input, Instrument};
use crate::upkeep::{Alarm, Faults};

const WAIT: Duration = Duration::from_millis(50);
/// The time between checks of the device nodes: longer than udev takes to tell gilrs of one.
const POLL_EVERY: Duration = Duration::from_millis(1000);
/// A gamepad that was pulled out wakes gilrs without end, until udev says so.
const REST: Duration = Duration::from_millis(1);
/// Buttons this close came in one report.
const ONE_INSTANT: Duration = Duration::from_millis(2);
/// A press that seems older than this shows that the wall clock has jumped.
const OLDEST: Duration = Duration::from_millis(100);
const MOST_AT_ONCE: usize = 256;

struct Gamepad {
    id: GamepadId,
    port: Port,
    instrument: Arc<Instrument>,
    buttons: Buttons,
    limiter: RateLimiter,
}

struct Event {
    id: GamepadId,
    time: SystemTime,
    change: Change,
}

struct Watcher {
    clock: Clock,
    input_queue: InputQueue,
    lists: PortLists,
    roster: Roster,
    gamepads: Vec<Gamepad>,
    /// Nodes on which gilrs and the system disagree, and at how many polls running.
    missed: Vec<(String, u8)>,
}

pub fn watch(
    config: &Config,
    clock: Clock,
    input_queue: InputQueue,
    events: Sender<DeviceEvent>,
    faults: &Faults,
) -> PortWatch {
    let alarm = faults
        .alarm(Level::Warn, "The other drums still play")
        .unchecked("the gamepads");
    PortWatch::spawn("gamepads", config, move |lists, stop| {
        let watcher = Watcher {
            clock,
            input_queue,
            lists,
            roster: Roster::new(events),
            gamepads: Vec::new(),
            missed: Vec::new(),
        };
        watcher.run(&stop, &alarm);
    })
}

impl Watcher {
    fn run(mut self, stop: &StopSignal, alarm: &Alarm) {
        keep_trying(stop, alarm, || {
            let mut gilrs = library::open()?;
            self.reconcile(&gilrs);
            // Not before, or gilrs's own thread would be raised too.
            Priority::Strokes.during(|| self.watch(&mut gilrs, stop, alarm));
            self.disconnect(|_| true);
            Ok(())
        });
    }

    /// Reads the gamepads until the stop, or until gilrs must be opened anew.
    fn watch(&mut self, gilrs: &mut Gilrs, stop: &StopSignal, alarm: &Alarm) {
        let (mut polled_at, mut pause) = (Instant::now(), Duration::ZERO);
        while stop.continues_after(pause) {
            pause = if self.poll_events(gilrs) {
                Duration::ZERO
            } else {
                REST
            };
            if let Ok(ignored) = self.lists.edited.try_recv() {
                self.lists.ignored = ignored;
                self.reconcile(gilrs);
            }
            if polled_at.elapsed() >= POLL_EVERY {
                polled_at = Instant::now();
                let Some(faults) = self.check() else {
                    break;
                };
                alarm.set(faults);
            }
        }
    }

    /// Waits for events and passes on their strokes. Returns whether there were any.
    fn poll_events(&mut self, gilrs: &mut Gilrs) -> bool {
        let (mut events, mut has_events) = (Vec::new(), false);
        for _ in 0..MOST_AT_ONCE {
            let next = if has_events {
                gilrs.next_event()
            } else {
                gilrs.next_event_blocking(Some(WAIT))
            };
            let Some(event) = next.filter_ev(&axis_dpad_to_button, gilrs) else {
                break;
            };
            gilrs.update(&event);
            has_events = true;
            let (id, time, gamepad) = (event.id, event.time, gilrs.gamepad(event.id));
            let slot_of = |button, code: Code| layout::slot_of(&gamepad, button, code.into_u32());
            let change = match event.event {
                EventType::ButtonPressed(button, code) => Some(Change::Down(slot_of(button, code))),
                EventType::ButtonReleased(button, code) => Some(Change::Up(slot_of(button, code))),
                EventType::AxisChanged(_, value, code) => {
                    layout::force_of(&gamepad, code.into_u32(), value)
                        .map(|(colour, force)| Change::Force(colour, force))
                }
                EventType::Connected | EventType::Disconnected => {
                    self.reconcile(gilrs);
                    None
                }
                _ => None,
            };
            events.extend(change.map(|change| Event { id, time, change }));
        }
        let is_one_report = |a: &Event, b: &Event| {
            a.id == b.id
                && b.time
                    .duration_since(a.time)
                    .is_ok_and(|gap| gap < ONE_INSTANT)
        };
        events
            .chunk_by(is_one_report)
            .for_each(|report| self.play(report));
        has_events
    }

    fn play(&mut self, report: &[Event]) {
        let Some(gamepad) = self.gamepads.iter_mut().find(|it| it.id == report[0].id) else {
            return;
        };
        let (now, age) = (
            self.clock.now(),
            report[0].time.elapsed().ok().filter(|age| *age < OLDEST),
        );
        let time = now - Micros::from_seconds(age.unwrap_or_default().as_secs_f64());
        let changes: Vec<_> = report.iter().map(|event| event.change).collect();
        for (note, velocity) in gamepad.buttons.on_report(&changes, time) {
            if !gamepad.limiter.admits(now) {
                self.input_queue.count_drop();
                continue;
            }
            let instrument = Arc::clone(&gamepad.instrument);
            self.input_queue.offer(Input::Hit(Hit {
                time,
                instrument,
                channel: CHANNEL,
                note,
                velocity,
            }));
        }
    }

    fn reconcile(&mut self, gilrs: &Gilrs) {
        let mut found = library::ports_of(gilrs);
        *self.lists.found.lock() = found.iter().map(|(_, port)| port.clone()).collect();
        found.retain(|(_, port)| !self.lists.ignored.covers(&port.name));
        self.disconnect(|gamepad| found.iter().all(|(id, _)| *id != gamepad.id));
        found.retain(|(id, _)| self.gamepads.iter().all(|gamepad| gamepad.id != *id));

        let in_use: Vec<_> = self.gamepads.iter().map(|it| it.instrument.key).collect();
        let ports: Vec<_> = found.iter().map(|(_, port)| port.clone()).collect();
        for ((id, port), instrument) in found.into_iter().zip(self.roster.register(&ports, &in_use))
        {
            self.roster.announce(&instrument, true);
            let buttons = Buttons::of(layout::model_of(&gilrs.gamepad(id)));
            self.gamepads.push(Gamepad {
                id,
                port,
                instrument,
                buttons,
                limiter: RateLimiter::STROKES,
            });
        }
    }

    fn disconnect(&mut self, is_lost: impl Fn(&Gamepad) -> bool) {
        for lost in self.gamepads.extract_if(.., |it| is_lost(it)) {
            self.roster.announce(&lost.instrument, false);
        }
    }

    /// The faults, or `None` if gilrs must be opened anew: of two changes at once it can miss one.
    fn check(&mut self) -> Option<Vec<Fault>> {
        let ports = self.lists.found.lock().clone();
        let unread = system::unread(&ports);
        let gone = self
            .gamepads
            .iter()
            .map(|gamepad| &gamepad.port)
            .filter(|port| system::is_gone(port));
        let nodes = gone
            .map(|port| &port.id)
            .chain(unread.iter().map(|it| &it.node));
        let polls_missed = |node: &String| {
            self.missed
                .iter()
                .find(|it| it.0 == *node)
                .map_or(0, |it| it.1)
        };
        let lasting = unread
            .iter()
            .filter(|it| polls_missed(&it.node) >= 2 && !self.lists.ignored.covers(&it.name));
        let mut faults = Vec::new();
        for joystick in lasting {
            match joystick.may_be_a_drum {
                true => faults.push(joystick.fault.clone()),
                false if polls_missed(&joystick.node) == 2 => log::info!("{}", joystick.fault),
                false => {}
            }
        }
        self.missed = nodes
            .map(|node| (node.clone(), polls_missed(node).saturating_add(1)))
            .collect();
        self.missed
            .iter()
            .all(|(_, polls)| *polls != 2)
            .then_some(faults)
    }
}
