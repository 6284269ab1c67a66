//! The agent methods that read errors, logs, frame times and pictures.

use footlight_protocol::agent::ErrorList;
use footlight_protocol::agent::LogList;
use footlight_protocol::agent::PerformanceMetrics;

use crate::Agent;
use crate::invalid;
use footlight_driver::{Progress, ScreenshotOptions};
use footlight_protocol::Rect;
use footlight_protocol::agent::LogLevel;
use footlight_protocol::agent::LogLine;
use footlight_protocol::agent::Screenshot;
use footlight_protocol::inspect::PageMessage;
use footlight_session::Result;
use std::time::Duration;

const USUAL_WINDOW_MS: u32 = 5000;
/// Half a frame late at 60 a second, so that one has been missed.
const JANKY_MS: f64 = 25.0;
/// For the frames that it may have to wait for first.
const SAMPLING_TIME: Duration = Duration::from_secs(1);

fn level_of(message: &PageMessage) -> LogLevel {
    match message.level.as_str() {
        "error" | "assert" | "pageerror" => LogLevel::Error,
        "warning" => LogLevel::Warning,
        "debug" | "verbose" | "trace" => LogLevel::Debug,
        _ => LogLevel::Info,
    }
}

impl Agent {
    pub(crate) fn errors(&self, since: Option<f64>) -> ErrorList {
        let mut errors = self.session.activity().errors.items();
        errors.retain(|error| since.is_none_or(|since| error.timestamp > since));
        ErrorList { errors }
    }

    pub(crate) fn logs(&self, least: Option<LogLevel>, since: Option<f64>) -> LogList {
        let is_wanted =
            |it: &PageMessage| Some(level_of(it)) >= least && since.is_none_or(|since| it.timestamp > since);
        let line = |it: PageMessage| LogLine { timestamp: it.timestamp, level: level_of(&it), message: it.text };
        let messages = self.session.activity().messages.items();
        LogList { logs: messages.into_iter().filter(is_wanted).map(line).collect() }
    }

    pub(crate) async fn performance(&self, window_ms: Option<u32>, timeout: Duration) -> Result<PerformanceMetrics> {
        if window_ms == Some(0) {
            return Err(invalid("windowMs must be above 0."));
        }
        let (page, limit) = (self.page().await?, if timeout.is_zero() { timeout } else { timeout + SAMPLING_TIME });
        let mut times =
            Progress::with_timeout(limit).bound(page.frame_times(window_ms.unwrap_or(USUAL_WINDOW_MS))).await?;
        times.sort_by(f64::total_cmp);
        let (total, count) = (times.iter().sum::<f64>(), times.len() as f64);
        let rounded = |number: f64| if number.is_finite() { (number * 100.0).round() / 100.0 } else { 0.0 };
        Ok(PerformanceMetrics {
            mean_frame_time_ms: rounded(total / count),
            p99_frame_time_ms: rounded(
                times.get((times.len() * 99).div_ceil(100).saturating_sub(1)).copied().unwrap_or(0.0),
            ),
            janky_frames: times.iter().filter(|time| **time > JANKY_MS).count(),
            fps: rounded(count * 1000.0 / total),
            frames: times.len(),
            window_ms: rounded(total),
        })
    }

    pub(crate) async fn screenshot(
        &self,
        full_page: bool,
        clip: Option<Rect>,
        timeout: Duration,
    ) -> Result<Screenshot> {
        if clip.is_some_and(|rect| rect.width <= 0.0 || rect.height <= 0.0) {
            return Err(invalid("rect needs a width and a height above 0."));
        }
        let (page, progress) = (self.page().await?, Progress::with_timeout(timeout));
        let options = ScreenshotOptions {
            full_page,
            clip,
            scale: Some("css".to_owned()),
            cover_secrets: true,
            ..Default::default()
        };
        let base64 = progress.bound(page.screenshot(None, &[], &options, &progress)).await?;
        Ok(Screenshot { format: "png".to_owned(), base64 })
    }
}
