//! How a request fails.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "SCREAMING_SNAKE_CASE")]
pub enum ErrorCode {
    SyntaxError,
    Timeout,
    StrictModeViolation,
    AssertionFailed,
    InvalidSelector,
    NavigationFailed,
    ScriptError,
    NotSupported,
    NotAllowed,
    Cancelled,
    BrowserDisconnected,
    LimitExceeded,
    InvalidRequest,
    ElementNotFound,
    StorageFailed,
    ModelFailed,
    UnknownMethod,
}

impl fmt::Display for ErrorCode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(formatter)
    }
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub code: ErrorCode,
    pub message: String,
    #[serde(default)]
    pub details: Map<String, Value>,
}

impl Failure {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), details: Map::new() }
    }

    pub fn over_limit(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::LimitExceeded, message)
    }

    pub fn with(mut self, detail: &str, value: impl Into<Value>) -> Self {
        self.details.insert(detail.to_owned(), value.into());
        self
    }

    /// The line and column of the snippet where it arose, counted from 1.
    pub fn position(&self) -> Option<(u32, u32)> {
        let number = |name| self.details.get(name)?.as_u64()?.try_into().ok();
        Some((number("line")?, number("column")?))
    }

    pub fn explanation(&self) -> Option<crate::inspect::Explanation> {
        Deserialize::deserialize(self.details.get("explanation")?).ok()
    }

    /// What ran, when the entry was in another of Playwright's languages.
    pub fn javascript(&self) -> Option<&str> {
        self.details.get("javascript")?.as_str()
    }

    /// The names of the secrets that need a value first.
    pub fn missing_secrets(&self) -> Vec<String> {
        self.details.get("secrets").and_then(|names| Deserialize::deserialize(names).ok()).unwrap_or_default()
    }

    /// Whether the values of those secrets are all that it wants, so that nothing is to be run again.
    pub fn only_asks(&self) -> bool {
        self.details.contains_key("onlyAsks")
    }

    /// Whether turning on the evaluate switch would cure it.
    pub fn needs_evaluate(&self) -> bool {
        self.details.get("allow").is_some_and(|allow| allow == "evaluate")
    }
}

/// The failure of a request that cannot be carried out as it stands.
pub fn invalid(message: impl Into<String>) -> Failure {
    Failure::new(ErrorCode::InvalidRequest, message)
}

impl fmt::Display for Failure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Failure {}
