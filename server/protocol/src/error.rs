//! How a request fails.

use crate::agent::PageElement;
use crate::inspect::Explanation;
use crate::locator::Step;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use std::fmt;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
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

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
pub struct Failure {
    pub code: ErrorCode,
    pub message: String,
    #[serde(default)]
    pub details: Box<Details>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Details {
    /// Of the snippet, the selector or the file, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub column: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub locator: Option<FailedLocator>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub explanation: Option<Explanation>,
    /// The switch that would cure it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub allow: Option<Permission>,
    /// What ran, when the entry was in another of Playwright's languages.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub javascript: Option<String>,
    /// The names of those that need a value first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secrets: Option<Vec<String>>,
    /// Their values are all that it wants, so nothing is to be run again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_asks: Option<bool>,
    /// How many unsaved steps a restore would drop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dropped_steps: Option<usize>,
    /// The path that needs `overwrite`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflict: Option<String>,
    /// Those that cannot be exported, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<usize>>,
    /// The path of the one that has failed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub plugin: Option<String>,
    /// Of an agent method.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element_id: Option<String>,
    /// The first of those that a selector matches.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub elements: Option<Vec<PageElement>>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum FailedLocator {
    /// As a client gets it.
    Code(String),
    /// On its way through the runtime, until the failure has been explained.
    Steps(Vec<Step>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum Permission {
    Evaluate,
}

impl Failure {
    pub fn new(code: ErrorCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), details: Box::default() }
    }

    pub fn over_limit(message: impl Into<String>) -> Self {
        Self::new(ErrorCode::LimitExceeded, message)
    }

    pub fn with(mut self, add: impl FnOnce(&mut Details)) -> Self {
        add(&mut self.details);
        self
    }

    /// The line and column of the snippet where it arose, counted from 1.
    pub fn position(&self) -> Option<(u32, u32)> {
        Some((self.details.line?.try_into().ok()?, self.details.column?.try_into().ok()?))
    }

    pub fn explanation(&self) -> Option<Explanation> {
        self.details.explanation.clone()
    }

    pub fn missing_secrets(&self) -> Vec<String> {
        self.details.secrets.clone().unwrap_or_default()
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
