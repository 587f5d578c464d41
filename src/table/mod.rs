//! What threads share without locks: what they have found, and what they are working on.

mod claims;
mod field;
mod slots;

pub use claims::{Claim, Claims};
pub use field::Field;
pub use slots::{Key, Table};
