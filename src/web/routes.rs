//! What each request gets.

use std::net::IpAddr;
use std::time::Duration;

use hyper::header::{self, SET_COOKIE};
use hyper::http::request::Parts;
use hyper::{Method, StatusCode};
use parking_lot::Mutex;
use tokio::time::sleep;

use super::guard::{self, CallerLimits};
use super::reporting::Reporting;
use super::response::{HTML, Refusal, Response, TOO_MANY, json, respond, with_header};
use super::sessions::Sessions;
use super::status::{SharedStatus, Status};
use crate::config::Secret;
use crate::devices::Clock;
use crate::model::{Control, Micros};

const PAGE: &str = include_str!("page/index.html");
const STYLE: &str = include_str!("page/staff.css");
/// The scripts share one scope, and are served as one.
const SCRIPT: &str = concat!(
    include_str!("page/link.js"),
    include_str!("page/verdict.js"),
    include_str!("page/drums.js"),
    include_str!("page/volume.js"),
    include_str!("page/staff.js"),
);
/// No route reads a body, but some senders add a small one.
const MOST_BODY_BYTES: u64 = 1024;
const POLL_EVERY: Duration = Duration::from_millis(20);
/// How many looks a request waits for its turn to guess, a control to take effect, and `/health` for the devices.
const GUESS_LOOKS: u32 = 100;
const CONTROL_LOOKS: u32 = 40;
const CHECK_LOOKS: u32 = 75;
const ANOTHER_SITE: Refusal = Refusal(StatusCode::FORBIDDEN, "Another web site may not do this");

pub struct Routes {
    password: Secret,
    sessions: Mutex<Sessions>,
    shared_status: SharedStatus,
    obey: Box<dyn Fn(Control) + Send + Sync>,
    requests: CallerLimits,
    guesses: CallerLimits,
    clock: Clock,
    reporting: Reporting,
}

impl Routes {
    pub fn new(
        password: Secret,
        sessions: Sessions,
        shared_status: SharedStatus,
        obey: Box<dyn Fn(Control) + Send + Sync>,
    ) -> Self {
        Self {
            password,
            sessions: sessions.into(),
            shared_status,
            obey,
            requests: CallerLimits::new(200, Micros::from_millis(10)),
            guesses: CallerLimits::new(5, Micros::from_millis(1000)),
            clock: Clock::starting_at(Micros::ZERO),
            reporting: Reporting::new(),
        }
    }

    pub async fn answer(&self, request: Parts, caller: IpAddr) -> Response {
        self.route(&request, caller)
            .await
            .unwrap_or_else(Into::into)
    }

    async fn route(&self, request: &Parts, caller: IpAddr) -> Result<Response, Refusal> {
        let (path, headers) = (request.uri.path(), &request.headers);
        // A proxy may leave its own folder in front.
        let path = &path[path.rfind('/').unwrap_or(0)..];
        self.requests
            .run(caller, self.clock.now(), || true)
            .ok_or(TOO_MANY)?;
        let length = headers
            .get(header::CONTENT_LENGTH)
            .and_then(|it| it.to_str().ok()?.parse().ok());
        if length > Some(MOST_BODY_BYTES) {
            return Err(Refusal(StatusCode::PAYLOAD_TOO_LARGE, "Send no body"));
        }
        if self.password.is_none() && guard::has_a_foreign_name(headers) {
            let remedy = "With no password, use localhost or 127.0.0.1. For any other name, set web.password";
            return Err(Refusal(StatusCode::FORBIDDEN, remedy));
        }
        if Control::PATHS.contains(&path) || ["/login", "/logout"].contains(&path) {
            return self.post(path, request, caller).await;
        }
        if ![Method::GET, Method::HEAD].contains(&request.method) {
            return Err(Refusal(StatusCode::NOT_FOUND, "There is no such control"));
        }
        let file = |kind, text: &str| Ok(respond(StatusCode::OK, kind, text.to_owned()));
        match path {
            "/" => {
                let (page, sessions) = (file(HTML, PAGE)?, self.sessions.lock());
                Ok(match sessions.token_in(headers) {
                    Some(token) => with_header(page, SET_COOKIE, &sessions.cookie(Some(&token))),
                    None => page,
                })
            }
            "/staff.css" => file("text/css; charset=utf-8", STYLE),
            "/staff.js" => file("text/javascript; charset=utf-8", SCRIPT),
            "/health" => self.health().await,
            "/status" => {
                self.admit(request, caller).await?;
                Ok(json(StatusCode::OK, &self.checked_status().await?))
            }
            "/report" | "/report.csv" => match self.admit(request, caller).await {
                // The staff page asks for the password, and then opens the report.
                Err(Refusal(status @ StatusCode::UNAUTHORIZED, _))
                    if guard::opens_a_page(request) =>
                {
                    Ok(with_header(
                        respond(status, HTML, PAGE.to_owned()),
                        header::WWW_AUTHENTICATE,
                        "Bearer",
                    ))
                }
                Err(refusal) => Err(refusal),
                Ok(()) => {
                    (self.reporting)
                        .answer(self.status()?, request.uri.query(), path == "/report.csv")
                        .await
                }
            },
            _ => Err(Refusal(StatusCode::NOT_FOUND, "There is no such page")),
        }
    }

    fn status(&self) -> Result<Status, Refusal> {
        self.shared_status.read().ok_or(Refusal(
            StatusCode::SERVICE_UNAVAILABLE,
            "The show is starting",
        ))
    }

    /// A caller who comes while the devices are being tried waits a little for the verdict.
    async fn checked_status(&self) -> Result<Status, Refusal> {
        for _ in 0..CHECK_LOOKS {
            if self.shared_status.read().is_some_and(|it| !it.is_checking) {
                break;
            }
            sleep(POLL_EVERY).await;
        }
        self.status()
    }

    async fn health(&self) -> Result<Response, Refusal> {
        #[derive(serde::Serialize)]
        struct Health {
            open: bool,
            muted: bool,
            volume: f32,
            faults: Vec<String>,
        }
        let Status {
            open,
            muted,
            volume,
            faults,
            ..
        } = self.checked_status().await?;
        let code = if faults.is_empty() {
            StatusCode::OK
        } else {
            StatusCode::SERVICE_UNAVAILABLE
        };
        let faults = faults.iter().map(|it| it.fault.to_string()).collect();
        Ok(json(
            code,
            &Health {
                open,
                muted,
                volume,
                faults,
            },
        ))
    }

    /// The right password waits its turn too, or a quick answer would give it away.
    async fn admit(&self, request: &Parts, caller: IpAddr) -> Result<(), Refusal> {
        if guard::is_from_another_site(&request.headers) && !guard::opens_a_page(request) {
            return Err(ANOTHER_SITE);
        }
        if self.password.is_none() || self.sessions.lock().token_in(&request.headers).is_some() {
            return Ok(());
        }
        let guess = guard::guess_in(&request.headers)
            .ok_or(Refusal(StatusCode::UNAUTHORIZED, "This needs the password"))?;
        for _ in 0..GUESS_LOOKS {
            match self
                .guesses
                .run(caller, self.clock.now(), || !self.password.is(guess))
            {
                Some(false) => return Ok(()),
                Some(true) => {
                    return Err(Refusal(StatusCode::UNAUTHORIZED, "That password is wrong"));
                }
                None => sleep(POLL_EVERY).await,
            }
        }
        Err(TOO_MANY)
    }

    async fn post(&self, path: &str, request: &Parts, caller: IpAddr) -> Result<Response, Refusal> {
        if request.method != Method::POST {
            return Err(Refusal(StatusCode::METHOD_NOT_ALLOWED, "Use POST"));
        }
        self.admit(request, caller).await?;
        if Control::PATHS.contains(&path) {
            return self.control(path, request.uri.query()).await;
        }
        let mut sessions = self.sessions.lock();
        if let Some(token) = sessions.token_in(&request.headers) {
            sessions.end(&token);
        }
        let token = (path == "/login").then(|| sessions.begin()).flatten();
        Ok(with_header(
            json(StatusCode::OK, &()),
            SET_COOKIE,
            &sessions.cookie(token.as_deref()),
        ))
    }

    async fn control(&self, path: &str, query: Option<&str>) -> Result<Response, Refusal> {
        let status = self.status()?;
        let control = status
            .config
            .control_at(path, query)
            .map_err(|remedy| Refusal(StatusCode::BAD_REQUEST, remedy))?;
        if let Some(obstacle) = status.obstacle_to(&control) {
            return Err(Refusal(StatusCode::CONFLICT, obstacle));
        }
        (self.obey)(control.clone());
        for _ in 0..CONTROL_LOOKS {
            if self.status()?.shows(&control) {
                break;
            }
            sleep(POLL_EVERY).await;
        }
        Ok(json(StatusCode::OK, &self.status()?))
    }
}
