//! The computer's monitor outputs: which should be switched on, and which should have the show.

use std::fmt::{self, Display};

use glam::IVec2;
use serde::{Deserialize, Serialize};

use crate::model::Fault;

/// A part of the screen, in pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub corner: IVec2,
    pub size: IVec2,
}

impl Area {
    fn union(self, other: Self) -> Self {
        let corner = self.corner.min(other.corner);
        Self {
            corner,
            size: (self.corner + self.size).max(other.corner + other.size) - corner,
        }
    }

    /// Whether `next` carries it on to the right. Two projectors that are blended overlap a little.
    fn is_left_of(self, next: Self) -> bool {
        let off = next.corner - self.corner;
        off.y == 0 && (self.size.x / 2..=self.size.x).contains(&off.x)
    }

    fn holds_the_middle_of(self, other: Self) -> bool {
        let middle = other.corner + other.size / 2 - self.corner;
        middle.cmpge(IVec2::ZERO).all() && middle.cmplt(self.size).all()
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MonitorOutput {
    pub name: String,
    pub is_connected: bool,
    /// What the output shows, if it is switched on. It stays on when its monitor is unplugged.
    pub area: Option<Area>,
    /// The preferred size of those that the monitor can show.
    pub best_size: Option<IVec2>,
    pub mode_names: Vec<String>,
    /// The present mode, if the output is switched on.
    pub mode: Option<Mode>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mode {
    pub name: String,
    pub hz: u32,
    /// The rotation, in quarter turns to the left.
    pub quarter_turns: usize,
    /// The reflection, as bits: 1 for x, and 2 for y.
    pub mirrors: usize,
}

impl MonitorOutput {
    pub fn is_called(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.trim())
    }

    fn is_among(&self, names: &[String]) -> bool {
        names.iter().any(|name| self.is_called(name))
    }

    pub fn shows(&self, window: Area) -> bool {
        self.area.is_some_and(|it| it.holds_the_middle_of(window))
    }

    pub fn is_a_laptops_own(&self) -> bool {
        ["eDP", "LVDS", "DSI"]
            .iter()
            .any(|kind| self.name.starts_with(kind))
    }
}

impl Display for MonitorOutput {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.area {
            Some(Area { size, .. }) => write!(out, "{} ({}x{})", self.name, size.x, size.y),
            None => write!(out, "{} (off)", self.name),
        }
    }
}

/// What the settings ask of the monitors.
#[derive(Clone, Default, PartialEq)]
pub struct MonitorRequest {
    /// The outputs to use, from left to right. With none, any will do.
    pub monitor: Vec<String>,
    /// A kiosk has no desktop to switch monitors on.
    pub is_kiosk: bool,
    pub is_fullscreen: bool,
}

impl MonitorRequest {
    /// Those of the named outputs that show a picture, from left to right.
    fn lit<'a>(&self, outputs: &'a [MonitorOutput]) -> Vec<(&'a str, Area)> {
        let named = |name: &String| {
            outputs
                .iter()
                .find(|it| it.is_connected && it.is_called(name))
        };
        let lit = |output: &'a MonitorOutput| Some((output.name.as_str(), output.area?));
        self.monitor
            .iter()
            .filter_map(named)
            .filter_map(lit)
            .collect()
    }

    /// The area that the window is to cover, if that takes in more than one output.
    pub fn span(&self, outputs: &[MonitorOutput]) -> Option<Area> {
        let lit = self.lit(outputs);
        let whole = lit.iter().map(|(_, area)| *area).reduce(Area::union);
        whole.filter(|_| self.is_fullscreen && lit.len() > 1)
    }

    /// What to tell `xrandr`, if the named outputs do not stand side by side in their order.
    pub fn args_to_line_up(&self, outputs: &[MonitorOutput]) -> Option<Vec<String>> {
        let lit = self.lit(outputs);
        if lit
            .array_windows()
            .all(|[left, right]| left.1.is_left_of(right.1))
        {
            return None;
        }
        let others = outputs
            .iter()
            .filter(|it| it.is_connected && it.area.is_some() && !it.is_among(&self.monitor));
        let row = Vec::from_iter(
            lit.iter()
                .map(|it| it.0)
                .chain(others.map(|it| it.name.as_str())),
        );
        let beside = row
            .array_windows()
            .flat_map(|[left, right]| ["--output", right, "--right-of", left]);
        Some(
            ["--output", row[0], "--pos", "0x0"]
                .into_iter()
                .chain(beside)
                .map(str::to_owned)
                .collect(),
        )
    }
}

/// The fault, if a named monitor is not connected. A system that lists no outputs misses none.
pub fn missing_monitor(outputs: &[MonitorOutput], wanted: &[String]) -> Option<Fault> {
    const REMEDY: &str = "switch it on and check its cable";
    let connected = || outputs.iter().filter(|it| it.is_connected);
    let names: Vec<_> = connected().map(|it| it.name.as_str()).collect();
    let missing = wanted
        .iter()
        .filter(|name| !connected().any(|it| it.is_called(name)));
    let missing = Vec::from_iter(missing.map(|name| format!("{name:?}"))).join(" or ");
    if outputs.is_empty() || (missing.is_empty() && !names.is_empty()) {
        None
    } else if names.is_empty() {
        Some(Fault::new("no projector or screen is connected", REMEDY))
    } else {
        Some(Fault::new(
            format!(
                "no projector or screen is connected to {missing}, only to {}",
                names.join(", ")
            ),
            format!("{REMEDY}, or choose another under Picture on the set-up screen"),
        ))
    }
}

/// Follows the outputs from one poll to the next.
#[derive(Default)]
pub struct Planner {
    /// Each output as it was when last connected.
    known: Vec<MonitorOutput>,
    /// The output that the show uses when none is named, and returns to after a night in standby.
    home: Option<String>,
    /// The show's output before another was named. It returns there if the name is taken back.
    taken_from: Option<String>,
    is_spanning: bool,
}

impl Planner {
    /// What to tell `xrandr` for each output that needs switching on, the named one first. Any
    /// that is done outdates the others.
    pub fn plan_switch_on(
        &mut self,
        outputs: &[MonitorOutput],
        request: &MonitorRequest,
    ) -> Vec<Vec<String>> {
        let connected = || outputs.iter().filter(|it| it.is_connected);
        let others = |output: &MonitorOutput| {
            Vec::from_iter(connected().filter(|it| it.name != output.name && it.area.is_some()))
        };
        let needs_switching_on = |output: &&MonitorOutput| {
            let is_named = output.is_among(&request.monitor);
            let is_wanted = is_named
                || (request.is_kiosk && (!output.is_a_laptops_own() || connected().count() == 1));
            let before = self.known.iter().find(|it| it.name == output.name);
            let has_another_monitor = before.is_some_and(|it| it.best_size != output.best_size);
            // A window can fill only one of two that show different parts of the same place.
            let is_entangled = |area: Area| {
                let mut areas = others(output).into_iter().filter_map(|it| it.area);
                areas.any(|it| {
                    it != area && (it.holds_the_middle_of(area) || area.holds_the_middle_of(it))
                })
            };
            is_wanted
                && output
                    .area
                    .is_none_or(|area| has_another_monitor || (is_named && is_entangled(area)))
        };
        let mut pending = Vec::from_iter(
            connected()
                .filter(|it| it.best_size.is_some())
                .filter(needs_switching_on),
        );
        pending.sort_by_key(|it| !it.is_among(&request.monitor));
        self.known
            .retain(|known| connected().all(|it| it.name != known.name));
        self.known.extend(connected().cloned());
        let args_for = |pending: &MonitorOutput| {
            let rightmost = others(pending)
                .into_iter()
                .max_by_key(|it| it.area.map(|area| area.corner.x + area.size.x));
            let mut args = vec!["--output", &pending.name, "--auto"];
            args.extend(rightmost.map_or(["--pos", "0x0"], |it| ["--right-of", &it.name]));
            for gone in outputs
                .iter()
                .filter(|it| !it.is_connected && it.area.is_some())
            {
                args.extend(["--output", &gone.name, "--off"]);
            }
            args.into_iter().map(str::to_owned).collect()
        };
        pending.into_iter().map(args_for).collect()
    }

    /// Where the window should go, if it is on the wrong monitor.
    pub fn plan_move(
        &mut self,
        outputs: &[MonitorOutput],
        request: &MonitorRequest,
        window: Area,
    ) -> Option<Area> {
        if let Some(span) = request.span(outputs) {
            self.is_spanning = true;
            return (span != window).then_some(span);
        }
        let has_window = |output: &MonitorOutput| output.shows(window);
        let lit = || {
            outputs
                .iter()
                .filter(|it| it.is_connected && it.area.is_some())
        };
        let best = lit().rev().max_by_key(|it| {
            let [was_left, is_home] =
                [&self.taken_from, &self.home].map(|name| name.as_ref() == Some(&it.name));
            (
                it.is_among(&request.monitor),
                was_left,
                !it.is_a_laptops_own(),
                is_home,
                has_window(it),
            )
        })?;
        if !best.is_a_laptops_own() {
            self.home.get_or_insert_with(|| best.name.clone());
        }
        if !best.is_among(&request.monitor) {
            self.taken_from.take_if(|_| has_window(best));
        } else if self.taken_from.is_none() && !has_window(best) {
            self.taken_from = lit().find(|it| has_window(it)).map(|it| it.name.clone());
        }
        // A window that has spanned several goes back to filling one.
        if std::mem::take(&mut self.is_spanning) && request.is_fullscreen {
            return best.area;
        }
        let is_ours_to_say =
            request.is_kiosk || best.is_among(&request.monitor) || self.taken_from.is_some();
        best.area
            .filter(|_| request.is_fullscreen && is_ours_to_say && !has_window(best))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HD: IVec2 = IVec2::new(1920, 1080);

    fn area(x: i32) -> Area {
        Area {
            corner: IVec2::new(x, 0),
            size: HD,
        }
    }

    fn output(name: &str, is_connected: bool, x: Option<i32>) -> MonitorOutput {
        MonitorOutput {
            name: name.to_owned(),
            is_connected,
            area: x.map(area),
            best_size: Some(HD),
            ..MonitorOutput::default()
        }
    }

    fn kiosk(monitor: &str) -> MonitorRequest {
        MonitorRequest {
            monitor: monitor.split_whitespace().map(str::to_owned).collect(),
            is_kiosk: true,
            is_fullscreen: true,
        }
    }

    #[test]
    fn named_outputs_are_put_side_by_side_in_their_order_and_the_window_spans_those_that_are_there()
    {
        let (mut planner, request) = (Planner::default(), kiosk("DP-2 dp-1"));
        let mut outputs = [
            output("eDP-1", true, Some(0)),
            output("DP-1", true, Some(0)),
            output("DP-2", true, Some(1920)),
        ];
        assert_eq!(
            request.args_to_line_up(&outputs).unwrap().join(" "),
            "--output DP-2 --pos 0x0 --output DP-1 --right-of DP-2 --output eDP-1 --right-of DP-1"
        );
        (outputs[1].area, outputs[2].area) = (Some(area(1800)), Some(area(0)));
        assert_eq!(request.args_to_line_up(&outputs), None);
        let span = planner.plan_move(&outputs, &request, area(0)).unwrap();
        assert_eq!(
            (span.corner, span.size),
            (IVec2::ZERO, IVec2::new(3720, 1080))
        );
        assert_eq!(planner.plan_move(&outputs, &request, span), None);
        outputs[2].is_connected = false;
        assert_eq!(
            planner.plan_move(&outputs, &request, span),
            Some(area(1800))
        );
        assert!(
            missing_monitor(&outputs, &request.monitor)
                .unwrap()
                .cause
                .contains("\"DP-2\", only")
        );
    }

    #[test]
    fn a_kiosk_switches_on_a_late_or_changed_projector_and_a_desktop_only_a_named_one() {
        let mut planner = Planner::default();
        let mut told = |outputs: &[MonitorOutput], request: MonitorRequest| {
            planner.plan_switch_on(outputs, &request).concat().join(" ")
        };
        let late = [output("DP-1", false, Some(0)), output("HDMI-1", true, None)];
        assert_eq!(
            told(&late, kiosk("")),
            "--output HDMI-1 --auto --pos 0x0 --output DP-1 --off"
        );
        assert_eq!(told(&late, MonitorRequest::default()), "");
        let mut beside = [output("eDP-1", true, Some(0)), output("HDMI-1", true, None)];
        let named = MonitorRequest {
            is_kiosk: false,
            ..kiosk("hdmi-1")
        };
        assert_eq!(
            told(&beside, named),
            "--output HDMI-1 --auto --right-of eDP-1"
        );
        beside[1].area = Some(area(1920));
        assert_eq!(told(&beside, kiosk("")), "");
        beside[1].best_size = Some(HD * 2);
        assert_eq!(
            told(&beside, kiosk("")),
            "--output HDMI-1 --auto --right-of eDP-1"
        );
        assert_eq!(told(&beside, kiosk("")), "");
    }

    #[test]
    fn the_show_goes_to_the_named_monitor_or_off_a_laptop_and_returns_after_standby() {
        let mut planner = Planner::default();
        let mut outputs = [
            output("eDP-1", true, Some(0)),
            output("DP-1", true, Some(1920)),
            output("HDMI-1", true, Some(3840)),
        ];
        assert_eq!(planner.plan_move(&outputs, &kiosk(""), area(3840)), None);
        outputs[2].is_connected = false;
        assert_eq!(
            planner.plan_move(&outputs, &kiosk(""), area(3840)),
            Some(area(1920))
        );
        outputs[2].is_connected = true;
        assert_eq!(
            planner.plan_move(&outputs, &kiosk(""), area(1920)),
            Some(area(3840))
        );
        assert_eq!(
            planner.plan_move(&outputs, &kiosk("eDP-1"), area(3840)),
            Some(area(0))
        );
        assert_eq!(
            Planner::default().plan_move(&outputs, &kiosk(""), area(0)),
            Some(area(1920))
        );
        let desktop = |name| MonitorRequest {
            is_kiosk: false,
            ..kiosk(name)
        };
        let mut planner = Planner::default();
        let visits = [("", 0), ("DP-1", 0), ("", 1920), ("", 0), ("", 3840)];
        let moves = visits.map(|(name, x)| planner.plan_move(&outputs, &desktop(name), area(x)));
        assert_eq!(moves, [None, Some(area(1920)), Some(area(0)), None, None]);
    }

    #[test]
    fn a_monitor_is_missing_if_none_is_connected_or_not_the_named_one() {
        let outputs = [output("DP-1", false, Some(0)), output("HDMI-1", true, None)];
        let is_missing =
            |count: usize, name| missing_monitor(&outputs[..count], &kiosk(name).monitor).is_some();
        assert!(is_missing(1, "") && is_missing(2, "DP-1"));
        assert!(!is_missing(2, "") && !is_missing(2, "hdmi-1") && !is_missing(0, "DP-1"));
    }
}
