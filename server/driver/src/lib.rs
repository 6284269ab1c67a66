//! Drives Chromium over CDP, with Playwright's behaviour. The only crate that knows CDP.

mod browser;
mod bundles;
mod cdp;
mod context;
mod engine;
mod error;
mod evaluate;
mod event;
mod handle;
mod input;
mod inspect;
mod launch;
mod locator;
mod network;
mod page;
mod progress;
mod world;

pub use browser::Browser;
pub use bundles::development_bundle;
pub use cdp::decode as decode_json;
pub use context::{
    Context, ContextOptions, Cookie, Credentials, Download, DownloadResult, FetchRequest, FetchResponse, Media, Proxy,
    StorageState, device,
};
pub use engine::{Expectation, OptionQuery, ReadKind, SelectList, State, WaitState, WebStorageOp};
pub use error::{Error, Result};
pub use evaluate::{Evaluation, PageCode, Subject};
pub use event::{Event, LoadState, Location};
pub use footlight_protocol::Id;
pub use handle::Handle;
pub use input::{ClickOptions, Modifier};
pub use inspect::{Diagnosis, Element, Fix, Need, Preferences, VocabularyQuery};
pub use launch::LaunchOptions;
pub use locator::{DragOptions, ExpectResult, Files, Locator, PointerOptions, SnapshotOptions};
pub use network::{Fulfilment, Header, Overrides, Request, Side};
pub use page::{Dialog, Frame, History, Page, PdfOptions, Picture, ScreenshotOptions};
pub use progress::{Observer, Progress};

use std::sync::atomic::{AtomicU64, Ordering};

/// An id that nothing else in this process has had.
pub fn next_id() -> Id {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}
