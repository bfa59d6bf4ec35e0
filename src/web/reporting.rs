//! `/report` and `/report.csv`.

use std::sync::Arc;
use std::time::Duration;

use hyper::StatusCode;
use hyper::header::CONTENT_DISPOSITION;
use jiff::Timestamp;
use tokio::sync::Semaphore;
use tokio::time::timeout;

use super::response::{HTML, Refusal, Response, TOO_MANY, respond, with_header};
use super::status::Status;
use crate::report::{self, Choice};

/// How long a report waits for the one before it.
const TURN_WITHIN: Duration = Duration::from_secs(3);

/// One report is made at a time.
pub struct Reporting(Arc<Semaphore>);

impl Reporting {
    pub fn new() -> Self {
        Self(Arc::new(Semaphore::new(1)))
    }

    pub async fn answer(
        &self,
        status: Status,
        query: Option<&str>,
        is_csv: bool,
    ) -> Result<Response, Refusal> {
        let choice = Choice::of(query, status.config.hours.local(Timestamp::now()).date());
        let dates = match choice.dates {
            Ok(dates) => dates,
            Err(mistake) if is_csv => return Err(Refusal(StatusCode::BAD_REQUEST, mistake)),
            Err(_) => {
                return Ok(respond(
                    StatusCode::BAD_REQUEST,
                    HTML,
                    report::served_page(None, &choice),
                ));
            }
        };
        let turn = timeout(TURN_WITHIN, Arc::clone(&self.0).acquire_owned()).await;
        let turn = turn.map_err(|_| TOO_MANY)?;
        let made = tokio::task::spawn_blocking(move || {
            let _turn = turn;
            let figures = report::gather(&status.config, &status.config_path, dates);
            if !is_csv {
                return respond(
                    StatusCode::OK,
                    HTML,
                    report::served_page(Some(&figures), &choice),
                );
            }
            let sheet = respond(
                StatusCode::OK,
                "text/csv; charset=utf-8",
                report::sheet(&figures),
            );
            with_header(
                sheet,
                CONTENT_DISPOSITION,
                "attachment; filename=\"worldtree-days.csv\"",
            )
        });
        let failed = Refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            "The report failed; the log says why",
        );
        made.await.map_err(|_| failed)
    }
}
