//! Drives Chromium over CDP, with Playwright's behaviour. The only crate that knows CDP.

mod agent;
mod browser;
mod bundles;
mod call_log;
mod cdp;
mod context;
mod diagnosis;
mod engine;
mod engine_calls;
mod error;
mod evaluate;
mod event;
mod field;
mod handle;
mod input;
mod inspect;
mod launch;
mod listeners;
mod locator;
mod network;
mod observe;
mod page;
mod past;
mod progress;
mod recording;
mod retry;
mod service_worker;
mod target;
mod timers;
mod typescript;
mod watched;
mod world;

pub use agent::{Condition, ConditionKind, Described, WheelSpot};
pub use browser::Browser;
pub use bundles::read_bundle;
pub use cdp::decode as decode_json;
pub use context::{
    AppCredentials, Context, ContextOptions, Cookie, Credentials, Download, DownloadResult, EventSender, FetchRequest,
    FetchResponse, Media, NavigationGate, Proxy, ServiceWorkers, StorageState, device, device_names, http_client,
    http_client_for,
};
pub use diagnosis::{Awaited, AwaitedKind, Clue, ClueKind, Demand, Diagnosis, Finding, Fix, InDocument};
pub use engine::{
    Expectation, OptionQuery, ReadKind, SelectList, State, StorageAction, StorageArea, WaitState, WebStorageOp,
};
pub use error::{Error, Result};
pub use evaluate::{Evaluation, PageCode, Subject};
pub use event::{Event, LoadState, Location, RequestSource};
pub use field::{Field, FieldKind, FieldOption, TextSpan};
pub use footlight_protocol::Id;
pub use footlight_protocol::locator_methods::Need;
pub use handle::Handle;
pub use input::{ClickOptions, Grip, Modifier};
pub use inspect::{Element, Preferences, VocabularyQuery, Word};
pub use launch::{InstalledBrowser, LaunchOptions, install_browser};
pub use locator::{DragOptions, ExpectResult, Files, Locator, PointerOptions, SnapshotOptions};
pub use network::{Fulfilment, Header, Overrides, Request, RequestSizes, Side, Timing};
pub use observe::{Consequence, Fit, Line, MAX_FRAMES, Omitted, Outline, Place, Purpose};
pub use page::{ChooserHold, Dialog, Frame, History, Page, PdfOptions, Picture, ScreenshotOptions};
pub use past::{Capture, PastDocument};
pub use progress::{Observer, Progress};
pub use recording::{
    Browsing, Change, Choice, Fact, FactKind, Gesture, GestureTarget, Keystroke, RecorderEvent, TypedSecret, by_person,
};
pub use retry::retry;
pub use service_worker::ServiceWorker;
pub use timers::TimerWatch;
pub use typescript::engine_types;

use std::sync::atomic::{AtomicU64, Ordering};

/// An id that nothing else in this process has had.
pub fn next_id() -> Id {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

/// An id for something that is stored: no earlier run has had it either. It is exact as a JavaScript number.
pub fn lasting_id() -> Id {
    const EPOCH: std::time::Duration = std::time::Duration::from_secs(1_750_000_000);
    static START: std::sync::LazyLock<Id> = std::sync::LazyLock::new(|| {
        let age = (std::time::UNIX_EPOCH + EPOCH).elapsed().unwrap_or_default();
        age.as_micros().try_into().unwrap_or_default()
    });
    *START + next_id()
}
