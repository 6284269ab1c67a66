//! One operation's deadline, cancellation and call log.

use crate::call_log::CallLog;
use crate::{Error, Page, Result};
use footlight_protocol::{Failure, Point};
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use std::time::Duration;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;

/// Hears of an operation as it goes.
pub trait Observer: Send + Sync {
    fn logged(&self, lines: &[String]);
    /// The element is ready, and input is about to be sent: at this point of the page, if it is the pointer's.
    fn before_input<'a>(&'a self, page: &'a Page, point: Option<Point>) -> BoxFuture<'a, ()>;
}

pub struct Progress {
    timeout: Option<Duration>,
    started: Mutex<Instant>,
    cancel: CancellationToken,
    log: Mutex<CallLog>,
    /// The lines that tell a person what it is waiting for.
    headlines: Mutex<CallLog>,
    observer: Option<Box<dyn Observer>>,
}

impl Progress {
    /// A timeout of zero means none, as in Playwright.
    pub fn new(timeout: Duration, cancel: CancellationToken) -> Self {
        let timeout = Some(timeout).filter(|timeout| !timeout.is_zero());
        let started = Mutex::new(Instant::now());
        Self { timeout, started, cancel, log: Mutex::default(), headlines: Mutex::default(), observer: None }
    }

    pub fn with_timeout(timeout: Duration) -> Self {
        Self::new(timeout, CancellationToken::new())
    }

    pub fn observed_by(mut self, observer: impl Observer + 'static) -> Self {
        self.observer = Some(Box::new(observer));
        self
    }

    /// Drops `work` when time runs out or on Stop, so the driver cleans up in `Drop` and nothing resumes later.
    pub async fn bound<T, E: From<Error>>(
        &self,
        work: impl Future<Output = std::result::Result<T, E>>,
    ) -> std::result::Result<T, E> {
        tokio::select! {
            biased;
            () = self.cancel.cancelled() => Err(Error::Cancelled.into()),
            result = work => result,
            error = self.expired() => Err(error.into()),
        }
    }

    /// As `bound`, for work that keeps to the deadline by itself.
    pub async fn until_cancelled<T, E: From<Error>>(
        &self,
        work: impl Future<Output = std::result::Result<T, E>>,
    ) -> std::result::Result<T, E> {
        self.cancel.run_until_cancelled(work).await.unwrap_or(Err(Error::Cancelled.into()))
    }

    pub(crate) async fn expired(&self) -> Error {
        let Some((timeout, deadline)) =
            self.timeout.and_then(|time| Some((time, self.started.lock().checked_add(time)?)))
        else {
            return std::future::pending().await;
        };
        tokio::time::sleep_until(deadline).await;
        Error::Timeout(timeout.as_millis())
    }

    pub fn log(&self, line: impl Into<String>) {
        let line = line.into();
        self.show(&line);
        self.log_details(vec![line]);
    }

    /// For the error alone. If the same lines come again, they are counted.
    pub(crate) fn log_details(&self, lines: Vec<String>) {
        if !lines.is_empty() {
            self.log.lock().add(lines);
        }
    }

    /// For the observer alone.
    pub(crate) fn show(&self, line: &str) {
        let Some(observer) = &self.observer else { return };
        let mut headlines = self.headlines.lock();
        if headlines.add(vec![line.to_owned()]) {
            observer.logged(&headlines.plain());
        }
    }

    pub(crate) async fn before_input(&self, page: &Page, point: Option<Point>) {
        if let Some(observer) = &self.observer {
            observer.before_input(page, point).await;
        }
    }

    /// Gives it its whole time again, as after a question to the user.
    pub fn restart(&self) {
        *self.started.lock() = Instant::now();
        *self.log.lock() = CallLog::default();
        *self.headlines.lock() = CallLog::default();
    }

    /// The call log as it stands in an error.
    pub fn lines(&self) -> Vec<String> {
        self.log.lock().printed()
    }

    /// Words a failure as Playwright does: the API's name, the cause, then the call log.
    pub fn explain(&self, api: &str, mut failure: Failure) -> Failure {
        let lines = self.lines();
        let log = if lines.is_empty() { String::new() } else { format!("\nCall log:\n{}\n", lines.join("\n")) };
        failure.message = format!("{api}: {}{log}", failure.message);
        failure
    }
}

/// Waits, if a delay was asked for.
pub(crate) async fn pause(milliseconds: Option<f64>) -> Result {
    if let Some(milliseconds) = milliseconds.filter(|milliseconds| *milliseconds > 0.0) {
        let delay = Duration::try_from_secs_f64(milliseconds / 1000.0);
        tokio::time::sleep(delay.map_err(|_| Error::invalid("delay: the number is too large"))?).await;
    }
    Ok(())
}
