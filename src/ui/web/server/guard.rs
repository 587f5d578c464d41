//! Who may ask, and how often.

use std::net::IpAddr;
use std::num::NonZero;

use axum::http::header::{HOST, ORIGIN};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, StatusCode};
use governor::{DefaultKeyedRateLimiter, Quota, RateLimiter};

use crate::ui::web::error::{ApiError, Result};

/// Beyond so many, the addresses that have been quiet are forgotten.
const REMEMBERED_CLIENTS: usize = 10_000;

pub struct Guard {
    address: IpAddr,
    names: Vec<String>,
    rate: NonZero<u32>,
    limiter: DefaultKeyedRateLimiter<IpAddr>,
}

impl Guard {
    pub fn new(address: IpAddr, names: &[String], rate: NonZero<u32>) -> Guard {
        let names = [names, &["localhost".to_owned()]].concat();
        Guard { address, names, rate, limiter: RateLimiter::keyed(Quota::per_second(rate)) }
    }

    /// Another site's page can reach this server under that site's own name, which `Host` gives away, or under ours,
    /// which `Origin` does.
    pub fn admit(&self, client: IpAddr, headers: &HeaderMap) -> Result<()> {
        let header = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
        let forbid = |message| Err(ApiError::new(StatusCode::FORBIDDEN, message));
        let host = header(HOST).unwrap_or_default();
        if !host.parse::<Authority>().is_ok_and(|authority| self.is_ours(authority.host())) {
            return forbid(format!("the host {host:?} is foreign; if it is this server's name, give --allow-host"));
        }
        let is_same = |origin: &str| origin.split_once("://").is_some_and(|(_, site)| site.eq_ignore_ascii_case(host));
        if let Some(origin) = header(ORIGIN).filter(|origin| !is_same(origin)) {
            return forbid(format!("the origin {origin:?} is foreign"));
        }
        if self.limiter.len() > REMEMBERED_CLIENTS {
            self.limiter.retain_recent();
        }
        self.limiter.check_key(&client).map_err(|_| {
            let message = format!("too many requests: the limit is {} a second (--rate)", self.rate);
            ApiError::new(StatusCode::TOO_MANY_REQUESTS, message)
        })
    }

    fn is_ours(&self, host: &str) -> bool {
        let is_listened_on = |ip: IpAddr| ip.is_loopback() || ip == self.address || self.address.is_unspecified();
        host.trim_matches(['[', ']']).parse().is_ok_and(is_listened_on)
            || self.names.iter().any(|name| name.eq_ignore_ascii_case(host))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn listening_everywhere_admits_addresses_but_only_the_names_given() {
        let guard = |address: &str| Guard::new(address.parse().unwrap(), &["Club.lan".into()], NonZero::<u32>::MAX);
        let hosts = ["localhost", "[::1]", "club.lan", "192.0.2.7", "localhost.example", "127.0.0.1.example"];
        assert_eq!(hosts.map(|host| guard("127.0.0.1").is_ours(host)), [true, true, true, false, false, false]);
        assert_eq!(hosts.map(|host| guard("0.0.0.0").is_ours(host)), [true, true, true, true, false, false]);
    }
}
