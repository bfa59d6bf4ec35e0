//! What each request gets.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use hyper::header::{self, HeaderValue};
use hyper::http::request::Parts;
use hyper::{Method, StatusCode};
use tokio::sync::Semaphore;
use tokio::time::sleep;

use super::guard::{self, CallerLimits};
use super::status::{SharedStatus, Status};
use crate::config::{Password, date_in};
use crate::devices::Clock;
use crate::model::{Control, Fault, Micros, query_parameter};
use crate::report;

type Response = hyper::Response<String>;
/// A status, and a sentence for the caller.
struct Refusal(StatusCode, &'static str);

const HTML: &str = "text/html; charset=utf-8";
const FILES: [(&str, &str, &str); 3] = [
    ("/", HTML, include_str!("page/index.html")),
    (
        "/staff.css",
        "text/css; charset=utf-8",
        include_str!("page/staff.css"),
    ),
    (
        "/staff.js",
        "text/javascript; charset=utf-8",
        include_str!("page/staff.js"),
    ),
];
const POLICY: &str =
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'";
/// No route reads a body, but some senders add a small one.
const MOST_BODY_BYTES: u64 = 1024;
const POLL_EVERY: Duration = Duration::from_millis(20);
/// How many looks a request waits for its turn to guess, a control to take effect, and `/health` for the devices.
const GUESS_LOOKS: u32 = 100;
const CONTROL_LOOKS: u32 = 40;
const CHECK_LOOKS: u32 = 75;
const TOO_MANY: Refusal = Refusal(
    StatusCode::TOO_MANY_REQUESTS,
    "Too many requests. Wait a moment",
);

pub struct Routes {
    password: Password,
    shared_status: SharedStatus,
    obey: Box<dyn Fn(Control) + Send + Sync>,
    requests: CallerLimits,
    guesses: CallerLimits,
    clock: Clock,
    reporting: Arc<Semaphore>,
}

impl Routes {
    pub fn new(
        password: Password,
        shared_status: SharedStatus,
        obey: Box<dyn Fn(Control) + Send + Sync>,
    ) -> Self {
        Self {
            password,
            shared_status,
            obey,
            requests: CallerLimits::new(200, Micros::from_millis(10)),
            guesses: CallerLimits::new(5, Micros::from_millis(1000)),
            clock: Clock::starting_at(Micros::ZERO),
            reporting: Arc::new(Semaphore::new(1)),
        }
    }

    pub async fn answer(&self, request: Parts, caller: IpAddr) -> Response {
        self.route(&request, caller)
            .await
            .unwrap_or_else(|Refusal(status, sentence)| {
                let mut response = respond(
                    status,
                    "text/plain; charset=utf-8",
                    format!("{sentence}.\n"),
                );
                let (name, value) = match status {
                    StatusCode::UNAUTHORIZED => (header::WWW_AUTHENTICATE, "Bearer"),
                    _ => (header::CONNECTION, "close"),
                };
                response
                    .headers_mut()
                    .insert(name, HeaderValue::from_static(value));
                response
            })
    }

    async fn route(&self, request: &Parts, caller: IpAddr) -> Result<Response, Refusal> {
        let (path, headers) = (request.uri.path(), &request.headers);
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
            return Err(Refusal(
                StatusCode::FORBIDDEN,
                "With no password, use localhost or 127.0.0.1",
            ));
        }
        if Control::PATHS.contains(&path) {
            return self.control(request, caller).await;
        }
        if ![Method::GET, Method::HEAD].contains(&request.method) {
            return Err(Refusal(StatusCode::NOT_FOUND, "There is no such control"));
        }
        match path {
            "/health" => self.health().await,
            "/status" => {
                self.admit(request, caller).await?;
                Ok(json(StatusCode::OK, &self.checked_status().await?))
            }
            "/report" => self.report(request, caller).await,
            _ => {
                let file = FILES.iter().find(|file| file.0 == path);
                let (_, kind, text) =
                    file.ok_or(Refusal(StatusCode::NOT_FOUND, "There is no such page"))?;
                Ok(respond(StatusCode::OK, kind, (*text).to_owned()))
            }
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
        Ok(json(
            code,
            &Health {
                open,
                muted,
                volume,
                faults: faults.iter().map(Fault::to_string).collect(),
            },
        ))
    }

    /// The right password waits its turn too, or a quick answer would give it away.
    async fn admit(&self, request: &Parts, caller: IpAddr) -> Result<(), Refusal> {
        if guard::is_from_another_site(&request.headers) {
            return Err(Refusal(
                StatusCode::FORBIDDEN,
                "Another web site may not do this",
            ));
        }
        if self.password.is_none() {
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

    async fn control(&self, request: &Parts, caller: IpAddr) -> Result<Response, Refusal> {
        if request.method != Method::POST {
            return Err(Refusal(StatusCode::METHOD_NOT_ALLOWED, "Use POST"));
        }
        self.admit(request, caller).await?;
        let control = Control::from_request(
            request.uri.path(),
            request.uri.query(),
            self.status()?.stations.len(),
        )
        .map_err(|remedy| Refusal(StatusCode::BAD_REQUEST, remedy))?;
        (self.obey)(control);
        for _ in 0..CONTROL_LOOKS {
            if self.status()?.shows(control) {
                break;
            }
            sleep(POLL_EVERY).await;
        }
        Ok(json(StatusCode::OK, &self.status()?))
    }

    async fn report(&self, request: &Parts, caller: IpAddr) -> Result<Response, Refusal> {
        self.admit(request, caller).await?;
        let date = |name| {
            let text = query_parameter(request.uri.query(), name).filter(|it| !it.is_empty());
            text.map(|it| {
                date_in(&it).ok().ok_or(Refusal(
                    StatusCode::BAD_REQUEST,
                    "Write dates like 2027-03-01",
                ))
            })
            .transpose()
        };
        let (dates, status) = ([date("from")?, date("to")?], self.status()?);
        let turn = Arc::clone(&self.reporting)
            .try_acquire_owned()
            .map_err(|_| TOO_MANY)?;
        let page = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            report::page(&report::gather(&status.config, &status.config_path, dates))
        });
        let page = page.await.map_err(|_| {
            Refusal(
                StatusCode::INTERNAL_SERVER_ERROR,
                "The report failed; the log says why",
            )
        })?;
        Ok(respond(StatusCode::OK, HTML, page))
    }
}

fn json(status: StatusCode, value: &impl serde::Serialize) -> Response {
    respond(
        status,
        "application/json",
        serde_json::to_string(value).unwrap_or_default(),
    )
}

fn respond(status: StatusCode, kind: &'static str, body: String) -> Response {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    for (name, value) in [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ] {
        response
            .headers_mut()
            .insert(name, HeaderValue::from_static(value));
    }
    response
}
