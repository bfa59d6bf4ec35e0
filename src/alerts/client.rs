//! The HTTP requests. No error quotes an address, since that is a secret.

use std::net::IpAddr;
use std::time::Duration;

use ureq::http::{Response, StatusCode, Uri};
use ureq::tls::{RootCerts, TlsConfig, TlsProvider};
use ureq::{Agent, Body, Error, Proxy};

use crate::config::{AlertSettings, Secret};
use crate::model::Fault;

const ANSWER_WITHIN: Duration = Duration::from_secs(10);

pub struct Undelivered {
    pub fault: Fault,
    /// Another try would end the same way.
    pub is_final: bool,
}

/// Sends a test to each address that is set. It can take many seconds.
pub fn send_test(settings: &AlertSettings) -> Result<(), Fault> {
    if !settings.url.is_none() {
        let sentence = format!(
            "{} sends this as a test, and will tell of its faults here.",
            settings.name
        );
        post(settings, &sentence).map_err(|it| it.fault.about("The alert"))?;
    }
    if !settings.heartbeat_url.is_none() {
        call(&settings.heartbeat_url).map_err(|it| it.fault.about("The heartbeat"))?;
    }
    Ok(())
}

pub fn post(settings: &AlertSettings, sentence: &str) -> Result<(), Undelivered> {
    let (kind, body) = match settings.is_json() {
        true => (
            "application/json",
            serde_json::json!({ "text": as_chat_text(sentence) }).to_string(),
        ),
        false => ("text/plain; charset=utf-8", sentence.to_owned()),
    };
    let request = agent_for(&settings.url).post(&settings.url.0);
    verdict(request.content_type(kind).send(body))
}

pub fn call(address: &Secret) -> Result<(), Undelivered> {
    verdict(agent_for(address).get(&address.0).call())
}

/// In Slack these three make links and mentions. In other chats an `@` does.
fn as_chat_text(text: &str) -> String {
    let marks = [
        ("&", "&amp;"),
        ("<", "&lt;"),
        (">", "&gt;"),
        ("@", "@\u{200b}"),
    ];
    (marks.iter()).fold(text.to_owned(), |text, (mark, plain)| {
        text.replace(mark, plain)
    })
}

fn agent_for(address: &Secret) -> Agent {
    let uri = address.0.parse::<Uri>().unwrap_or_default();
    let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
    let is_here = host == "localhost" || host.parse().is_ok_and(|it: IpAddr| it.is_loopback());
    let tls = TlsConfig::builder()
        .provider(TlsProvider::NativeTls)
        .root_certs(RootCerts::PlatformVerifier);
    let config = Agent::config_builder()
        .tls_config(tls.build())
        .proxy(Proxy::try_from_env().filter(|_| !is_here))
        .timeout_global(Some(ANSWER_WITHIN))
        // A redirect would turn a POST into a GET, which delivers nothing.
        .max_redirects(0)
        .http_status_as_error(false)
        .user_agent(concat!("worldtree/", env!("CARGO_PKG_VERSION")));
    config.build().into()
}

fn verdict(outcome: Result<Response<Body>, Error>) -> Result<(), Undelivered> {
    const NETWORK: &str = "check the address, and this computer's network";
    let passing = |cause: &str, remedy| Undelivered {
        fault: Fault::new(cause, remedy),
        is_final: false,
    };
    let status = outcome.map(|it| it.status()).map_err(|error| match error {
        Error::Timeout(_) => passing("the receiver did not answer in time", NETWORK),
        Error::NativeTls(_) | Error::Tls(_) => passing(
            "no secure connection could be made",
            "check the computer's clock, and the receiver's certificate",
        ),
        Error::Http(_) | Error::BadUri(_) => passing("the address does not read", "copy it again"),
        _ => passing("the receiver cannot be reached", NETWORK),
    })?;
    if status.is_success() {
        return Ok(());
    }
    let is_final = !status.is_server_error() && status != StatusCode::TOO_MANY_REQUESTS;
    let remedy = match is_final {
        true => "copy the address again, and check whether it takes text or JSON",
        false => "try again later",
    };
    let fault = Fault::new(format!("the receiver answered {status}"), remedy);
    Err(Undelivered { fault, is_final })
}
