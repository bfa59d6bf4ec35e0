//! Who is answered: nobody too often, no other web site, and only who knows the password.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::time::{Duration, Instant};

use hyper::header::{AUTHORIZATION, HOST, HeaderMap, ORIGIN};
use hyper::http::uri::Authority;
use parking_lot::Mutex;

/// Past this many, newcomers share one ration.
const MOST_CALLERS: usize = 64;

/// So many at once, and then one in each `spacing`, for each caller.
pub struct RateLimiter {
    spacing: Duration,
    burst: u32,
    spent_until: Mutex<BTreeMap<Option<IpAddr>, Instant>>,
}

impl RateLimiter {
    pub fn new(burst: u32, spacing: Duration) -> Self {
        Self {
            spacing,
            burst,
            spent_until: Mutex::default(),
        }
    }

    /// If any is left, runs `work`, which says whether it spends one.
    pub fn try_out(
        &self,
        caller: IpAddr,
        now: Instant,
        work: impl FnOnce() -> bool,
    ) -> Option<bool> {
        let mut spent = self.spent_until.lock();
        spent.retain(|_, until| *until > now);
        let has_room = spent.len() < MOST_CALLERS || spent.contains_key(&Some(caller));
        let until = spent.entry(has_room.then_some(caller)).or_insert(now);
        (*until + self.spacing <= now + self.spacing * self.burst).then(|| {
            let spends = work();
            *until += self.spacing * u32::from(spends);
            spends
        })
    }
}

/// Whether a page of another site has made a browser send this.
pub fn is_from_another_site(headers: &HeaderMap) -> bool {
    let text = |name: &str| headers.get(name).map(|it| it.to_str().unwrap_or("?"));
    match (text("sec-fetch-site"), text(ORIGIN.as_str())) {
        (Some(site), _) if site != "same-origin" && site != "none" => true,
        (_, Some(origin)) => origin.split_once("://").map(|(_, host)| host) != text(HOST.as_str()),
        _ => false,
    }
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
    fn wrong_guesses_are_rationed_for_each_caller_and_many_addresses_gain_little() {
        let (ration, start) = (RateLimiter::new(5, Duration::from_secs(1)), Instant::now());
        let guesses = |caller: u32, millis: u64| {
            let (caller, now) = (
                IpAddr::from(caller.to_be_bytes()),
                start + Duration::from_millis(millis),
            );
            (0..100)
                .filter_map(|_| ration.try_out(caller, now, || true))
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
