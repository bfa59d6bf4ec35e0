//! Answers, and the headers that every one has.

use hyper::StatusCode;
use hyper::header::{self, HeaderName, HeaderValue};

pub type Response = hyper::Response<String>;
/// A status, and a sentence for the caller.
pub struct Refusal(pub StatusCode, pub &'static str);

pub const HTML: &str = "text/html; charset=utf-8";
pub const TOO_MANY: Refusal = Refusal(
    StatusCode::TOO_MANY_REQUESTS,
    "Too many requests. Wait a moment",
);
const POLICY: &str =
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'";

impl From<Refusal> for Response {
    fn from(Refusal(status, sentence): Refusal) -> Self {
        let response = respond(
            status,
            "text/plain; charset=utf-8",
            format!("{sentence}.\n"),
        );
        match status {
            StatusCode::UNAUTHORIZED => with_header(response, header::WWW_AUTHENTICATE, "Bearer"),
            _ => with_header(response, header::CONNECTION, "close"),
        }
    }
}

pub fn with_header(mut response: Response, name: HeaderName, value: &str) -> Response {
    if let Ok(value) = HeaderValue::from_str(value) {
        response.headers_mut().insert(name, value);
    }
    response
}

pub fn json(status: StatusCode, value: &impl serde::Serialize) -> Response {
    respond(
        status,
        "application/json",
        serde_json::to_string(value).unwrap_or_default(),
    )
}

pub fn respond(status: StatusCode, kind: &str, body: String) -> Response {
    let mut response = Response::new(body);
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
    ];
    (headers.into_iter()).fold(response, |response, (name, value)| {
        with_header(response, name, value)
    })
}
