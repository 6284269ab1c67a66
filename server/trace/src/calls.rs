//! A call or a step of a timeline, and which of them a test has failed on.

use footlight_driver::Id;
use footlight_protocol::Point;
use serde::Deserialize;
use serde_json::Value;

#[derive(Debug, Clone, Default)]
pub struct Call {
    pub id: Id,
    /// By which its snapshots name it.
    pub key: String,
    /// A step's title, or a call as JavaScript.
    pub title: String,
    /// It is the runner's, and no call to the browser.
    pub is_step: bool,
    pub depth: usize,
    /// It is a call on the browser's context, and not on a page.
    pub is_on_context: bool,
    /// As Playwright's protocol names it, such as `click` or `expect`.
    pub method: String,
    pub params: Value,
    pub tab: Option<Id>,
    pub start: f64,
    /// For one that never ended, when the test gave up on it.
    pub end: f64,
    pub error: Option<String>,
    /// Innermost first.
    pub stack: Vec<StackFrame>,
    pub log: Vec<String>,
    pub point: Option<Point>,
    /// The ids by which pictures of its snapshots are asked for.
    pub picture: Option<Id>,
    pub picture_before: Option<Id>,
}

#[derive(Debug, Clone, Default, PartialEq, Deserialize)]
#[serde(default)]
pub struct StackFrame {
    /// On the machine that ran the test.
    pub file: String,
    pub line: usize,
}

#[derive(Debug, Clone)]
pub struct TestFailure {
    pub message: String,
    pub call: Option<Id>,
    pub stack: Vec<StackFrame>,
}

/// `errors` are those that the runner has reported. With no runner, it is the last call that failed.
pub(crate) fn failures(calls: &[Call], errors: Option<Vec<(String, Vec<StackFrame>)>>) -> Vec<TestFailure> {
    let of_call =
        |message: String, call: &Call| TestFailure { message, call: Some(call.id), stack: call.stack.clone() };
    let last_failed = || calls.iter().rfind(|call| call.error.is_some() && !call.is_step);
    let Some(errors) = errors else {
        let with_log = |call: &Call| {
            let log: String = call.log.iter().map(|line| format!("\n  - {}", line.trim())).collect();
            format!("{}: {}\nCall log:{log}", call.method_name(), call.error.as_deref().unwrap_or_default())
        };
        return last_failed().map(|call| of_call(with_log(call), call)).into_iter().collect();
    };

    let mut failures: Vec<TestFailure> = Vec::new();
    for (message, stack) in errors {
        // A step has the error of the call inside it, which comes later.
        let with_error = calls.iter().rfind(|call| call.error.as_ref().is_some_and(|error| *error == message));
        let at_line =
            || calls.iter().rfind(|it| it.error.is_some() && !it.stack.is_empty() && it.stack.first() == stack.first());
        let cut_short = || last_failed().filter(|_| message.contains("imeout of"));
        match with_error.or_else(at_line).or_else(cut_short) {
            Some(call) if let Some(known) = failures.iter_mut().find(|known| known.call == Some(call.id)) => {
                known.message = format!("{}\n{message}", known.message);
            }
            Some(call) => failures.push(of_call(message, call)),
            None => failures.push(TestFailure { message, call: None, stack }),
        }
    }
    failures
}
