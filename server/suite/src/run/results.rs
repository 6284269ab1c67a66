//! What a run has found. Every report is written from this, through its mask.

use crate::files::shown;
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_protocol::Failure;
use footlight_session::{Mask, read_text};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::time::Duration;
use ts_rs::TS;

const LINES_AROUND: usize = 2;
const MAX_EMBEDDED_SIZE: u64 = 16 << 20;

#[derive(Clone)]
pub struct Case {
    /// From the project folder.
    pub file: String,
    /// Zero for a Markdown test.
    pub line: usize,
    /// Its describes, then its own title.
    pub titles: Vec<String>,
    pub project: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub enum TestStatus {
    Passed,
    Failed,
    Skipped,
    Interrupted,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct TestStep {
    pub title: String,
    pub depth: usize,
    pub duration_ms: f64,
    pub failed: bool,
}

#[derive(Deserialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(optional_fields)]
pub struct Attachment {
    pub name: String,
    pub content_type: String,
    pub path: Option<PathBuf>,
    pub base64: Option<String>,
}

impl Attachment {
    /// Its file is read now, since a retry may remove it. A trace or a video cannot be masked, and is only named.
    pub(super) fn loaded(self, project: &Path) -> Self {
        let can_embed = !self.content_type.starts_with("video/") && self.content_type != "application/zip";
        let path = self.path.as_ref().filter(|path| path.metadata().is_ok_and(|file| file.len() <= MAX_EMBEDDED_SIZE));
        let read = || Some(BASE64_STANDARD.encode(std::fs::read(path?).ok()?));
        let base64 = self.base64.or_else(read).filter(|_| can_embed);
        Self { base64, path: self.path.map(|path| shown(&path, project).into()), ..self }
    }
}

impl Case {
    pub fn title(&self) -> String {
        self.titles.join(" › ")
    }

    /// `[chromium] tests/login.spec.ts:3 › logs in`
    pub fn label(&self) -> String {
        let project = if self.project.is_empty() { String::new() } else { format!("[{}] ", self.project) };
        let line = if self.line == 0 { String::new() } else { format!(":{}", self.line) };
        format!("{project}{}{line} › {}", self.file, self.title())
    }
}

pub struct Attempt {
    pub status: TestStatus,
    pub duration: Duration,
    pub errors: Vec<Fault>,
    pub steps: Vec<TestStep>,
    /// JPEG, as base64.
    pub screenshot: Option<String>,
    pub attachments: Vec<Attachment>,
    pub page_errors: Vec<String>,
    pub output: Vec<String>,
    /// The base URL of a Markdown test.
    pub address: Option<String>,
}

pub struct Fault {
    pub failure: Failure,
    /// Such as `tests/login.spec.ts:12`.
    pub place: Option<String>,
    /// The lines around it.
    pub excerpt: Vec<(usize, bool, String)>,
}

impl Attempt {
    pub(super) fn new(status: TestStatus) -> Self {
        Self {
            status,
            duration: Duration::ZERO,
            errors: Vec::new(),
            steps: Vec::new(),
            screenshot: None,
            attachments: Vec::new(),
            page_errors: Vec::new(),
            output: Vec::new(),
            address: None,
        }
    }

    pub fn has_failed(&self) -> bool {
        self.status == TestStatus::Failed
    }

    pub fn has_passed(&self) -> bool {
        self.status == TestStatus::Passed
    }
}

/// The inspector's explanation of a failure, a line for each cause and each fix.
pub fn advice(failure: &Failure) -> Vec<String> {
    let explanation = failure.explanation().unwrap_or_default();
    let reasons = explanation.reasons.iter().map(|reason| format!("Why: {reason}"));
    reasons
        .chain(
            explanation
                .suggestions
                .iter()
                .map(|fix| format!("{}: {}", if fix.opens { "First" } else { "Try" }, fix.code)),
        )
        .collect()
}

impl Fault {
    pub(super) fn unplaced(failure: Failure) -> Self {
        Self { failure, place: None, excerpt: Vec::new() }
    }

    pub(super) fn at(failure: Failure, file: &Path, line: usize, project: &Path) -> Self {
        let text = read_text(file).unwrap_or_default();
        let near = (1..).zip(text.lines()).filter(|(number, _): &(usize, _)| number.abs_diff(line) <= LINES_AROUND);
        let excerpt = near.map(|(number, code)| (number, number == line, code.to_owned())).collect();
        Self { failure, place: Some(format!("{}:{line}", shown(file, project))), excerpt }
    }

    pub(super) fn source(&self, mask: &Mask) -> Vec<String> {
        let line = |(number, is_it, code): &(usize, bool, String)| {
            format!("{} {number:>3} | {}", if *is_it { '>' } else { ' ' }, mask.text(&mask.code(code)))
        };
        self.excerpt.iter().map(line).chain(self.place.iter().map(|place| format!("at {place}"))).collect()
    }

    pub fn text(&self, mask: &Mask) -> String {
        let parts = [
            mask.text(self.failure.message.trim_end()),
            mask.text(&advice(&self.failure).join("\n")),
            self.source(mask).join("\n"),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n\n")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Failed,
    /// It failed, and then passed a retry or skipped it.
    Flaky,
    NotRun,
    Passed,
    Skipped,
}

impl Outcome {
    pub fn word(self) -> &'static str {
        match self {
            Self::Failed => "failed",
            Self::Flaky => "flaky",
            Self::NotRun => "not run",
            Self::Passed => "passed",
            Self::Skipped => "skipped",
        }
    }
}

pub struct CaseResult {
    pub case: Case,
    pub attempts: Vec<Attempt>,
}

impl CaseResult {
    pub fn outcome(&self) -> Outcome {
        let has_failed = self.attempts.iter().any(Attempt::has_failed);
        match self.attempts.last().map(|attempt| attempt.status) {
            None => Outcome::NotRun,
            Some(TestStatus::Passed | TestStatus::Skipped) if has_failed => Outcome::Flaky,
            _ if has_failed => Outcome::Failed,
            Some(TestStatus::Skipped) => Outcome::Skipped,
            Some(_) => Outcome::Passed,
        }
    }

    pub fn duration(&self) -> Duration {
        self.attempts.iter().map(|attempt| attempt.duration).sum()
    }
}

pub struct Report {
    pub results: Vec<CaseResult>,
    /// Why the run ended before its last test.
    pub cut_short: Option<String>,
    pub duration: Duration,
    pub mask: Mask,
}

impl Report {
    pub fn is_success(&self) -> bool {
        self.cut_short.is_none() && self.results.iter().all(|result| result.outcome() != Outcome::Failed)
    }

    pub(super) fn counts(&self) -> Vec<(Outcome, usize)> {
        let mut outcomes: Vec<_> = self.results.iter().map(CaseResult::outcome).collect();
        outcomes.sort();
        outcomes.chunk_by(|one, other| one == other).map(|run| (run[0], run.len())).collect()
    }

    /// `1 failed, 11 passed (3.2 s)`
    pub fn summary(&self) -> String {
        let counts: Vec<_> =
            self.counts().iter().map(|(outcome, count)| format!("{count} {}", outcome.word())).collect();
        format!(
            "{} ({})",
            if counts.is_empty() { "No tests in this shard".to_owned() } else { counts.join(", ") },
            Self::time(self.duration)
        )
    }

    pub fn time(duration: Duration) -> String {
        if duration < Duration::from_secs(1) {
            format!("{} ms", duration.as_millis())
        } else {
            format!("{:.1} s", duration.as_secs_f64())
        }
    }
}
