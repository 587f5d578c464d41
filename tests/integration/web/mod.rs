//! `otrera serve`, through its routes. The page itself is tested in `tests/browser`.

mod games;
mod limits;
mod server;
mod storage;
mod study;
