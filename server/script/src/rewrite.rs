//! Rewrites the code of steps, in a worker of its own. See `rewriter/src/main.ts`.

use crate::host::Process;
use crate::wire::ToWorker;
use footlight_protocol::ErrorCode;
use footlight_protocol::test::{ExportFormat, StepText};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::time::Duration;
use ts_rs::TS;

const TOO_MUCH: &str = "The code is too large, or nested too deeply, to be read.";
const REWRITE_TIME: Duration = Duration::from_secs(30);

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TestToExport {
    pub name: String,
    /// An export uses it only where the project's own settings give none.
    pub base_url: Option<String>,
    /// The variables of `process.env` that it needs.
    pub secrets: Vec<String>,
    /// Context options under Playwright's names, such as `viewport`, `locale` or `testIdAttribute`.
    pub r#use: Map<String, Value>,
    /// It drives a Flutter app, so the file gets what Playwright needs for that.
    pub flutter: bool,
    /// They share one scope, and as in the console a name may be declared again.
    pub steps: Vec<StepText>,
}

#[derive(Serialize, TS)]
#[serde(tag = "op", rename_all = "camelCase")]
pub enum RewriteRequest<'a> {
    /// Gives a console entry as a `StepText`, with `page.` before a bare finder, `await` before each call that needs
    /// it, and semicolons. Of a pasted `test(…)`, the body is taken. Other text keeps its layout.
    Step { code: &'a str },
    /// Gives a whole file for `@playwright/test` or pytest-playwright.
    Export { test: &'a TestToExport, to: &'a ExportFormat },
}

#[derive(Debug, Deserialize, TS)]
#[ts(optional_fields)]
pub struct Problem {
    /// Counted from 0. It is absent for a problem of the whole test.
    pub step: Option<usize>,
    pub message: String,
}

impl Problem {
    /// `usual` is the code of problems that are not a limit's.
    pub fn code_of(problems: &[Self], usual: ErrorCode) -> ErrorCode {
        if problems.iter().any(|it| it.message == TOO_MUCH) { ErrorCode::LimitExceeded } else { usual }
    }
}

/// A console entry as plain Playwright, with words for what it does.
pub async fn plain_step(code: &str) -> Result<StepText, Vec<Problem>> {
    rewrite(RewriteRequest::Step { code }).await
}

pub async fn export(test: &TestToExport, to: &ExportFormat) -> Result<String, Vec<Problem>> {
    rewrite(RewriteRequest::Export { test, to }).await
}

async fn rewrite<T: DeserializeOwned>(request: RewriteRequest<'_>) -> Result<T, Vec<Problem>> {
    #[derive(Deserialize)]
    #[serde(rename_all = "camelCase")]
    enum Reply<T> {
        Result(T),
        Problems(Vec<Problem>),
    }
    let problem = |message: String| vec![Problem { step: None, message }];
    let process = Process::spawn().map_err(|failure| problem(failure.message))?;
    let line = ToWorker::Rewrite { request: serde_json::to_string(&request).unwrap_or_default() }.line();
    let reply = tokio::time::timeout(REWRITE_TIME, process.ask_once(&line)).await.ok().flatten();
    match reply.and_then(|reply| footlight_driver::decode_json(&reply).ok()) {
        Some(Reply::Result(result)) => Ok(result),
        Some(Reply::Problems(mut problems)) => {
            let overflowed = problems.iter_mut().filter(|it| it.message.contains("call stack size"));
            overflowed.for_each(|it| TOO_MUCH.clone_into(&mut it.message));
            Err(problems)
        }
        None => Err(problem(TOO_MUCH.to_owned())),
    }
}
