//! A venue's own drum, from one start of the show to the next.

use crate::offline::own_drums::{PIP, choose};
use crate::rig::Hall;

#[test]
fn a_drum_that_has_gone_by_the_next_morning_is_a_fault_and_the_show_goes_on() {
    let hall = Hall::new();
    choose(&hall, "own.wav");
    let script = "pip own.wav 500 -6; show --no-window --config show.toml; finish
        rm own.wav; show --no-window --config show.toml 2> log; finish";
    hall.script(&[], &[PIP, script].concat());
    assert!(hall.read("log").contains("own.wav"));
}
