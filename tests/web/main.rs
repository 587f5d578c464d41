//! `otrera serve`, through its routes. The page itself is tested in `tests/browser`.

#[path = "../common/mod.rs"]
mod common;

mod games;
mod limits;
mod server;
mod storage;
mod study;
