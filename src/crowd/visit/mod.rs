//! A visit to a prop. `tree` is the plan, `queuing` and `using` are its steps.

mod queuing;
mod tree;
mod user;
mod using;

pub use tree::tick;
pub use user::PropUser;
