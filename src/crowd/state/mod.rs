//! What the crowd knows from one step to the next. It decides nothing, and imports no behaviour.

mod audience;
mod commons;
mod person;
mod pose;
mod rota;
mod usage;
mod visit;

pub use audience::Listening;
pub use commons::Commons;
pub use person::{Activity, Party, Person};
pub use pose::{Act, Pose, smooth};
pub use usage::{Hold, Usage, Waiter};
pub use visit::Visit;
