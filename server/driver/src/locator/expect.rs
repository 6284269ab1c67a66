//! Assertions that retry. The engine judges; this waits, and reports what was last seen.

use super::{Locator, Watch};
use crate::engine::{Expectation, Op};
use crate::{Error, Progress, Result};
use serde::Serialize;
use serde_json::Value;
use std::time::Duration;
use ts_rs::TS;

/// However short the timeout, the page gets one look, unless it is too busy to answer in this time.
const FIRST_LOOK: Duration = Duration::from_secs(1);

#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct ExpectResult {
    /// Whether the assertion held, with `not` applied.
    pub pass: bool,
    pub timed_out: bool,
    /// Time ran out before a first look, so it is not known whether the element is there.
    pub is_unseen: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub received: Option<Value>,
    /// What ended the retries early.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    pub log: Vec<String>,
}

impl Locator {
    /// Keeps to the deadline by itself, since running out of time is a result here and not an error.
    pub async fn expect(&self, expectation: Expectation, progress: &Progress) -> Result<ExpectResult> {
        let watch = Watch::default();

        let out_of_time = async {
            progress.expired().await;
            let looked = async {
                while !watch.seen.lock().has_looked {
                    tokio::time::sleep(Duration::from_millis(2)).await;
                }
            };
            let _ = tokio::time::timeout(FIRST_LOOK, looked).await;
        };
        let op = Op::Expect { expectation };
        self.log_waiting(progress);
        let result = tokio::select! {
            biased;
            held = self.retry(&op, &watch, progress) => match held {
                Ok(_) => return Ok(ExpectResult { pass: true, ..ExpectResult::default() }),
                Err(error @ (Error::Disconnected | Error::Cancelled)) => return Err(error),
                Err(error) => {
                    let error = error.to_string();
                    let error = error.strip_prefix("Error: ").unwrap_or(&error).to_owned();
                    ExpectResult { error: Some(error), ..ExpectResult::default() }
                }
            },
            () = out_of_time => {
                let mut seen = watch.seen.lock();
                let (received, is_unseen) = (seen.received.take(), !seen.has_looked);
                ExpectResult { timed_out: true, is_unseen, received, ..ExpectResult::default() }
            }
        };
        Ok(ExpectResult { log: progress.lines(), ..result })
    }
}
