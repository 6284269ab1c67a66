//! How a driver call fails. The wording follows Playwright's, so that it is familiar and searchable.

use footlight_protocol::ErrorCode;
use std::path::PathBuf;

pub type Result<T = ()> = std::result::Result<T, Error>;

#[derive(Debug, Clone, thiserror::Error)]
pub enum Error {
    #[error("Timeout {0}ms exceeded.")]
    Timeout(u128),
    #[error("Stopped.")]
    Cancelled,
    #[error("Error: strict mode violation: {0}")]
    Ambiguous(String),
    #[error("{0}")]
    InvalidSelector(String),
    #[error("{0}")]
    Navigation(String),
    #[error("Target page, context or browser has been closed")]
    Closed,
    #[error("Target crashed")]
    Crashed,
    #[error("Frame was detached")]
    FrameDetached,
    #[error("Execution context was destroyed, most likely because of a navigation.")]
    DocumentGone,
    #[error("Element is not attached to the DOM")]
    ElementDetached,
    /// The element cannot take the operation, such as `fill` on a `<div>`.
    #[error("{0}")]
    Element(String),
    /// Script in the page threw this.
    #[error("{0}")]
    Thrown(String),
    #[error("{0}")]
    InvalidArgument(String),
    #[error("{0} is not supported by Footlight.")]
    NotSupported(String),
    #[error("{0}")]
    Http(String),
    #[error("{}: {cause}", path.display())]
    File { path: PathBuf, cause: String },
    #[error("Protocol error ({method}): {message}")]
    Protocol { method: std::borrow::Cow<'static, str>, message: String },
    #[error("The redirect to another origin, {0}, is not allowed. Ask for that address itself.")]
    ForeignRedirect(String),
    #[error("The browser takes at most {0} MB in one message.")]
    TooLarge(usize),
    #[error("The locator or the page is nested too deeply.")]
    TooDeep,
    #[error("The browser has disconnected.")]
    Disconnected,
    #[error("{0}")]
    Launch(String),
}

impl Error {
    pub fn code(&self) -> ErrorCode {
        match self {
            Self::Timeout(_) => ErrorCode::Timeout,
            Self::Cancelled => ErrorCode::Cancelled,
            Self::Ambiguous(_) => ErrorCode::StrictModeViolation,
            Self::InvalidSelector(_) => ErrorCode::InvalidSelector,
            Self::Navigation(_) => ErrorCode::NavigationFailed,
            Self::ForeignRedirect(_) => ErrorCode::NotAllowed,
            Self::TooDeep | Self::TooLarge(_) => ErrorCode::LimitExceeded,
            Self::NotSupported(_) => ErrorCode::NotSupported,
            Self::Disconnected | Self::Launch(_) => ErrorCode::BrowserDisconnected,
            _ => ErrorCode::ScriptError,
        }
    }

    pub fn file(path: impl Into<PathBuf>, cause: &std::io::Error) -> Self {
        Self::File { path: path.into(), cause: cause.to_string() }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::InvalidArgument(message.into())
    }

    /// Whether a document or frame went away, so that looking again may find its successor.
    pub(crate) fn is_transient(&self) -> bool {
        matches!(self, Self::DocumentGone | Self::FrameDetached)
    }
}

impl From<Error> for footlight_protocol::Failure {
    fn from(error: Error) -> Self {
        Self::new(error.code(), error.to_string())
    }
}
