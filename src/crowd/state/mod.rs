//! What the crowd knows from one step to the next. It decides nothing, and imports no behaviour.

mod audience;
mod commons;
mod person;
mod pose;
mod rota;
mod spectacle;
mod usage;
mod visit;

pub use audience::Listening;
pub use commons::Commons;
pub use person::{Party, Person, PersonActivity};
pub use pose::{Awe, BodyAction, Pose};
pub use spectacle::Spectacle;
pub use usage::{Hold, Usage, Waiter};
pub use visit::PropVisit;
