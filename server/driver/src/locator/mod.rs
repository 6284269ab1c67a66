//! Locators, and how an operation of the engine is tried on one until it is done.

mod expect;
mod forms;
mod frames;
mod handlers;
mod live_view;
mod pointer;
mod read;
mod snapshot;
mod watch;

pub use expect::ExpectResult;
pub use forms::Files;
pub(crate) use handlers::LocatorHandler;
pub use pointer::{DragOptions, PointerOptions};
pub use snapshot::SnapshotOptions;

use crate::engine::{ElementId, Match, Op, PointerOp, Reply, Request, Resolved, typed};
use crate::world::World;
use crate::{Error, Frame, Handle, Page, Progress, Result};
use footlight_protocol::code::describe;
use footlight_protocol::locator::Step;
use frames::Scope;
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::time::Duration;
use watch::{Attempt, Watch};

/// How long the engine waits by itself. It is woken by changes in its own document, so this only bounds a stale wait.
const LONG_WAIT_MS: u64 = 1000;
/// When something that the engine cannot see matters too: other frames, or locator handlers.
const SHORT_WAIT_MS: u64 = 100;

#[derive(Clone)]
pub struct Locator {
    frame: Frame,
    /// The element that the steps start from.
    root: Option<Handle>,
    steps: Vec<Step>,
    strict: bool,
}

/// The end of the retry loop.
struct Done {
    frame: Frame,
    world: World,
    value: Value,
    element: Option<Resolved>,
}

impl Done {
    fn value<T: DeserializeOwned>(self) -> Result<T> {
        typed(self.value)
    }

    fn element_id(&self) -> Result<ElementId> {
        self.element.as_ref().map(|element| element.id).ok_or(Error::ElementDetached)
    }
}

impl Locator {
    pub fn new(frame: Frame, root: Option<Handle>, steps: Vec<Step>, strict: bool) -> Self {
        Self { frame, root, steps, strict }
    }

    pub fn of_handle(handle: Handle) -> Result<Self> {
        let frame = handle.frame().cloned().ok_or_else(|| Error::invalid("The handle is not an element"))?;
        Ok(Self::new(frame, Some(handle), Vec::new(), true))
    }

    pub fn narrowed(mut self, selector: &str) -> Self {
        self.steps.push(Step::selector(selector));
        self
    }

    pub fn frame(&self) -> &Frame {
        &self.frame
    }

    pub fn page(&self) -> &Page {
        self.frame.page()
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    pub(crate) fn log_waiting(&self, progress: &Progress) {
        if !self.steps.is_empty() {
            progress.log(format!("waiting for {}", describe(&self.steps)));
        }
    }

    /// Runs an operation that may have to wait, saying so in the call log.
    async fn until(&self, op: &Op, watch: Watch, progress: &Progress) -> Result<Done> {
        self.log_waiting(progress);
        self.retry(op, &watch, progress).await
    }

    /// Runs an operation that answers at once.
    async fn now(&self, op: &Op, progress: &Progress) -> Result<Done> {
        self.retry(op, &Watch::default(), progress).await
    }

    /// Repeats the operation until it is done, through navigations and frames that come and go.
    async fn retry(&self, op: &Op, watch: &Watch, progress: &Progress) -> Result<Done> {
        let attempt = || async {
            match self.attempt(op, watch, progress).await {
                Err(error) if error.is_transient() => Err(self
                    .frame
                    .with(|_| ())
                    .err()
                    .unwrap_or(if self.is_stale() { Error::DocumentGone } else { error })),
                outcome => outcome,
            }
        };
        let is_passing = |error: &Error| error.is_transient() && self.frame.with(|_| ()).is_ok() && !self.is_stale();
        crate::retry(Duration::ZERO, is_passing, attempt).await
    }

    fn is_stale(&self) -> bool {
        self.root.as_ref().is_some_and(Handle::is_stale)
    }

    async fn attempt(&self, op: &Op, watch: &Watch, progress: &Progress) -> Result<Option<Done>> {
        let key = watch.seen.lock().key.take();
        let has_handlers =
            op.traits().yields_to_handlers && Box::pin(self.page().run_locator_handlers(progress)).await?;
        let strict = self.strict && !op.traits().takes_all;
        let Scope { frame, world, root, steps, is_missing } = self.scope(strict).await?;
        let wait_ms = if has_handlers || frame.parent().is_some() { SHORT_WAIT_MS } else { LONG_WAIT_MS };
        let seen = key.as_deref().filter(|_| !is_missing);
        let hidden_frame = op.traits().minds_visibility && frame.is_hidden().await?;
        let op = match op {
            Op::Pointer(pointer) => {
                let unprovoked_ms = self.page().unprovoked_time().as_millis().try_into().unwrap_or(u64::MAX);
                &Op::Pointer(PointerOp { framed: frame.parent().is_some(), unprovoked_ms, ..pointer.clone() })
            }
            op => op,
        };
        let reply =
            world.request(&Request { id: 0, root, steps: &steps, strict, op, seen, wait_ms, hidden_frame }).await?;
        watch.saw(&reply, progress);
        match reply {
            Reply::Done { value, element } => {
                if op.traits().fires_events {
                    self.page().provoke();
                }
                Ok(Some(Done { frame, world, value, element }))
            }
            Reply::Waiting { key, received, .. } => {
                {
                    let mut seen = watch.seen.lock();
                    seen.received = received;
                    seen.has_looked = true;
                    seen.key = Some(key);
                }
                if is_missing {
                    tokio::time::sleep(frames::FRAME_POLL).await;
                }
                Ok(None)
            }
            Reply::Ambiguous { count, matches } => Err(ambiguity(&steps, count, &matches)),
            Reply::Failed { kind, message, .. } => Err(kind.into_error(message)),
        }
    }
}

fn ambiguity(steps: &[Step], count: usize, matches: &[Match]) -> Error {
    let mut message = format!("{} resolved to {count} elements:\n", describe(steps));
    for (number, Match { preview, locator }) in (1..).zip(matches) {
        message.push_str(&format!("    {number}) {preview} aka {}\n", describe(locator)));
    }
    if count > matches.len() {
        message.push_str("    ...\n");
    }
    Error::Ambiguous(message)
}
