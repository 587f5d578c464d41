//! Clocks, and the budgets that end a search.

mod budget;
mod clock;

pub use budget::{Budget, Meter, Stopped, Tally, TimeBudget};
pub use clock::{Clock, Overtime, TimeControl};
