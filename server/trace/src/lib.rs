//! Playwright's traces, and a session's own past in the same form. A trace is a stranger's file: nothing in it is
//! trusted, and no name in it is ever a path on the disk.

mod archive;
mod calls;
mod code;
mod compare;
mod events;
mod folder;
mod markup;
mod reader;
mod snapshots;
mod spool;
mod writer;

pub use calls::{Call, StackFrame, TestFailure};
pub use compare::first_difference;
pub use folder::{Attempt, attempts_in};
pub use markup::map_strings;
pub use snapshots::{Content, Resource, Scene, Snapshot, Snapshots};
pub use writer::{Masks, SavedRequest};

use archive::Archive;
use footlight_driver::{Header, Id};
use footlight_protocol::inspect::{PageMessage, PageRequest};
use footlight_protocol::panels::TimeSpan;
use footlight_protocol::{ErrorCode, Failure};
use serde_json::{Map, Value};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("it is not a zip file")]
    NotZip,
    #[error("it has no Playwright trace in it")]
    NoTrace,
    #[error("it is no trace, but holds other zips, as a CI artifact does. Unzip it, and open the folder")]
    Artifact,
    #[error("it is a trace of version {0}, and Footlight reads versions {min} to {max} (Playwright 1.45 to 1.66)", min = reader::VERSIONS.start(), max = reader::VERSIONS.end())]
    Version(u32),
    #[error("{0} is larger than {1} MB")]
    TooLarge(&'static str, u64),
    #[error("that snapshot is damaged, or no longer kept")]
    BadSnapshot,
    #[error("{0}")]
    Io(#[from] std::io::Error),
}

pub type Result<T = ()> = std::result::Result<T, Error>;

impl Error {
    /// `subject` is what could not be read or written.
    pub fn about(self, subject: impl std::fmt::Display) -> Failure {
        let code =
            if matches!(self, Self::TooLarge(..)) { ErrorCode::LimitExceeded } else { ErrorCode::InvalidRequest };
        Failure::new(code, format!("{subject}: {self}."))
    }
}

/// In bytes.
pub const MAX_ZIP_SIZE: u64 = 2000 << 20;

/// Times are in milliseconds since 1970, and lists oldest first.
#[derive(Default)]
pub struct Trace {
    pub title: String,
    /// Those of its last context, under Playwright's names.
    pub options: Map<String, Value>,
    /// With the steps around them.
    pub calls: Vec<Call>,
    pub failures: Vec<TestFailure>,
    pub requests: Vec<Exchange>,
    pub messages: Vec<PageMessage>,
    pub film: Vec<FilmFrame>,
    pub snapshots: Snapshots,
    pub is_cut_off: bool,
    archive: Option<Archive>,
}

pub struct Exchange {
    pub request: PageRequest,
    pub request_headers: Vec<Header>,
    pub response_headers: Vec<Header>,
    pub payload: Option<Content>,
    pub body: Option<Content>,
    pub timing: Vec<TimeSpan>,
    redirect: String,
}

pub struct FilmFrame {
    pub id: Id,
    pub tab: Id,
    pub timestamp: f64,
    pub jpeg: Content,
}

impl Trace {
    pub fn read(&self, content: &Content) -> Option<Vec<u8>> {
        match content {
            Content::Entry(name) => self.archive.as_ref()?.read(name).ok(),
            Content::Spooled(span) => self.snapshots.spool.read(span).ok(),
        }
    }

    /// What its calls have typed into password fields, each after a name for it.
    pub fn typed_passwords(&self) -> Vec<(String, String)> {
        let typed = self.calls.iter().filter(|call| call.log.iter().any(|line| line.contains("type=\"password\"")));
        let texts = typed.filter_map(|call| call.params["value"].as_str().or(call.params["text"].as_str()));
        texts.map(|text| ("password".to_owned(), text.to_owned())).collect()
    }

    /// A file of the test, as it was when it ran.
    pub fn source(&self, file: &str) -> Option<String> {
        let (archive, hash) = (self.archive.as_ref()?, writer::hash(file.as_bytes()));
        let starts = [format!("src/{hash}"), format!("resources/src@{hash}")];
        let name = archive.names().find(|name| starts.iter().any(|start| name.starts_with(start)))?;
        Some(String::from_utf8_lossy(&archive.read(name).ok()?).into_owned())
    }
}
