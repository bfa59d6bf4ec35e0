//! Who is answered: nobody too often, no other web site, and only who knows the password.

use std::collections::BTreeMap;
use std::net::IpAddr;

use hyper::Method;
use hyper::header::{ACCEPT, AUTHORIZATION, HOST, HeaderMap, ORIGIN};
use hyper::http::request::Parts;
use hyper::http::uri::Authority;
use parking_lot::Mutex;

use crate::model::{Micros, RateLimiter};

/// Past this many callers, newcomers share one limit.
const MOST_CALLERS: usize = 64;

/// A rate limit for each caller.
pub struct CallerLimits {
    unused: RateLimiter,
    by_caller: Mutex<BTreeMap<Option<IpAddr>, RateLimiter>>,
}

impl CallerLimits {
    pub fn new(burst: i64, spacing: Micros) -> Self {
        Self {
            unused: RateLimiter::new(burst, spacing),
            by_caller: Mutex::default(),
        }
    }

    /// Runs `work` if the caller is within the limit. `work` returns whether it counts against it.
    pub fn run(&self, caller: IpAddr, now: Micros, work: impl FnOnce() -> bool) -> Option<bool> {
        let mut by_caller = self.by_caller.lock();
        by_caller.retain(|_, limiter| !limiter.is_full(now));
        let has_room = by_caller.len() < MOST_CALLERS || by_caller.contains_key(&Some(caller));
        let limiter = (by_caller.entry(has_room.then_some(caller))).or_insert(self.unused);
        let mut charged = *limiter;
        let counts = charged.admits(now).then(work)?;
        if counts {
            *limiter = charged;
        }
        Some(counts)
    }
}

/// Whether a page of another site has made a browser send this. Behind a proxy the host that we
/// see is not the browser's, so our own page adds a header, which a browser lets no other site add.
pub fn is_from_another_site(headers: &HeaderMap) -> bool {
    let text = |name: &str| headers.get(name).map(|it| it.to_str().unwrap_or("?"));
    match (text("sec-fetch-site"), text(ORIGIN.as_str())) {
        (Some(site), _) => site != "same-origin" && site != "none",
        (None, Some(origin)) if text("x-staff-page").is_none() => {
            let host = origin.split_once("://").map(|(_, host)| host);
            host.is_none() || ![text(HOST.as_str()), text("x-forwarded-host")].contains(&host)
        }
        _ => false,
    }
}

/// Whether a browser is following a link. The site that has the link cannot read the answer.
pub fn opens_a_page(request: &Parts) -> bool {
    let accepted = request.headers.get(ACCEPT);
    request.method == Method::GET
        && accepted.is_some_and(|it| it.as_bytes().starts_with(b"text/html"))
}

/// Another site can point its own name at this computer, and then passes for ours.
pub fn has_a_foreign_name(headers: &HeaderMap) -> bool {
    let is_ours = |authority: Authority| {
        let host = authority.host();
        host.eq_ignore_ascii_case("localhost")
            || host.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
    };
    headers
        .get(HOST)
        .is_some_and(|host| !Authority::try_from(host.as_bytes()).is_ok_and(is_ours))
}

/// The password that a request offers.
pub fn guess_in(headers: &HeaderMap) -> Option<&[u8]> {
    let (scheme, rest) = headers.get(AUTHORIZATION)?.as_bytes().split_at_checked(7)?;
    scheme
        .eq_ignore_ascii_case(b"bearer ")
        .then(|| rest.trim_ascii_start())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wrong_guesses_are_limited_for_each_caller_and_many_addresses_gain_little() {
        let limits = CallerLimits::new(5, Micros::from_millis(1000));
        let guesses = |caller: u32, millis: i64| {
            let caller = IpAddr::from(caller.to_be_bytes());
            (0..100)
                .filter_map(|_| limits.run(caller, Micros::from_millis(millis), || true))
                .count()
        };
        assert_eq!(
            [
                guesses(1, 0),
                guesses(1, 900),
                guesses(1, 1000),
                guesses(2, 1000)
            ],
            [5, 0, 1, 5]
        );
        assert!(
            (3..10_000)
                .map(|caller| guesses(caller, 1000))
                .sum::<usize>()
                <= 5 * MOST_CALLERS
        );
    }
}
