//! What staff can make the show do, alike by OSC, HTTP and the set-up screen.

use super::StationId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Control {
    Mute(bool),
    /// From 0 to 1.
    Volume(f32),
    /// Wakes the show, or sends it to sleep, whatever the hours say.
    Open(bool),
    InPlay(StationId, bool),
}
