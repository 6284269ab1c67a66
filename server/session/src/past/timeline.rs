//! The timeline as a list, with its pictures and a locator's matches along it.

use crate::picker::looking;
use crate::{Result, Session};
use base64::prelude::{BASE64_STANDARD, Engine};
use footlight_driver::{Error, Id, Locator, Page, Picture, ScreenshotOptions};
use footlight_protocol::call_log::Status;
use footlight_protocol::locator::Step;
use footlight_protocol::timeline::{CountAt, LocatorHistory, Phase, Timeline, TimelineAction};
use footlight_trace::{Call, StackFrame, Trace};
use std::path::{Component, Path, PathBuf};
use std::sync::atomic::Ordering;

/// Each takes the drawing of a page.
const MAX_HISTORY_LENGTH: usize = 100;

/// The film's last frame of a call, which may come a moment after its end.
fn film_frame(trace: &Trace, call: &Call, next: Option<&Call>) -> Option<Id> {
    let until = next.map_or(f64::INFINITY, |next| next.start).min(call.end + 300.0).max(call.end);
    trace.film.iter().rfind(|frame| frame.timestamp <= until && Some(frame.tab) == call.tab).map(|frame| frame.id)
}

impl Session {
    /// The project's own copy of a file that a trace names, which may have been made in another folder.
    pub fn project_file(&self, traced: &str) -> Option<PathBuf> {
        let traced = traced.replace('\\', "/");
        let names: Vec<_> =
            Path::new(&traced).components().filter(|part| matches!(part, Component::Normal(_))).collect();
        let project = self.policy().project();
        let ends = (0..names.len()).map(|skipped| project.join(names[skipped..].iter().collect::<PathBuf>()));
        ends.filter_map(|path| dunce::canonicalize(path).ok()).find(|path| path.is_file() && path.starts_with(project))
    }

    pub(crate) fn place_of(&self, stack: &[StackFrame]) -> Option<String> {
        let StackFrame { file, line } = stack.first()?;
        let project = self.policy().project();
        let own = self.project_file(file).and_then(|path| Some(path.strip_prefix(project).ok()?.display().to_string()));
        Some(format!("{}:{line}", own.as_ref().unwrap_or(file)))
    }

    pub fn timeline(&self) -> Timeline {
        let (view, trace) = (self.trace_view(), self.trace());
        let trace = trace.lock();
        let mut places = std::collections::HashMap::new();
        let mut actions = Vec::new();
        for (index, call) in trace.calls.iter().enumerate().filter(|(_, call)| !call.end.is_nan()) {
            let top = call.stack.first().map(|frame| (&frame.file, frame.line));
            let next = trace.calls[index + 1..].iter().find(|next| !next.is_step);
            actions.push(TimelineAction {
                id: call.id,
                title: call.title.clone(),
                status: if call.error.is_some() { Status::Error } else { Status::Done },
                place: places.entry(top).or_insert_with(|| self.place_of(&call.stack)).clone(),
                is_step: call.is_step,
                depth: call.depth,
                duration_ms: (call.end - call.start) as u64,
                picture: film_frame(&trace, call, next).or(call.picture),
            });
        }
        Timeline { actions, trace: view }
    }

    /// A frame of the trace's film, or a picture of a snapshot, which is drawn when it is first asked for.
    pub async fn past_picture(&self, id: Id) -> Option<Vec<u8>> {
        let trace = self.trace();
        let (call, phase) = {
            let trace = trace.lock();
            if let Some(frame) = trace.film.iter().find(|frame| frame.id == id) {
                return trace.read(&frame.jpeg);
            }
            let phase_of = |call: &Call| match Some(id) {
                id if id == call.picture => Some(Phase::After),
                id if id == call.picture_before => Some(Phase::Before),
                _ => None,
            };
            trace
                .calls
                .iter()
                .find_map(|call| Some((phase_of(call)?, call)))
                .map(|(phase, call)| (call.clone(), phase))?
        };
        let scene = self.scene(&trace, &call, phase).ok()??;
        let shoot = async |page: Page| {
            let options =
                ScreenshotOptions { r#type: Some("jpeg".to_owned()), quality: Some(70), ..Default::default() };
            let progress = looking();
            progress.bound(page.screenshot(None, &[], &options, &progress)).await.ok()
        };
        let jpeg = BASE64_STANDARD.decode(self.look_at(&scene, shoot).await.ok()??).ok()?;
        self.log().keep_drawn_picture(Picture::without_secrets(id, &jpeg, scene.viewport));
        Some(jpeg)
    }

    /// The picture after the last call that has one, if that began after this time.
    pub fn last_picture_since(&self, time: f64) -> Option<Id> {
        self.log()
            .recording
            .trace
            .lock()
            .calls
            .iter()
            .rev()
            .take_while(|call| call.start >= time)
            .find_map(|call| call.picture)
    }

    /// For the actions around the moment that is shown, or the last ones. A later request ends this one.
    pub async fn locator_history(&self, steps: &[Step]) -> Result<LocatorHistory> {
        let (trace, requests) = (self.trace(), &self.0.past.history_requests);
        let own_number = requests.fetch_add(1, Ordering::Relaxed) + 1;
        let mut calls: Vec<_> =
            trace.lock().calls.iter().filter(|it| !it.is_step && !it.end.is_nan()).cloned().collect();
        let shown = self.shown_moment().map(|shown| calls.partition_point(|call| call.start <= shown.call.start));
        calls.truncate(shown.map_or(usize::MAX, |shown| (shown + MAX_HISTORY_LENGTH / 2).max(MAX_HISTORY_LENGTH)));
        calls.drain(..calls.len().saturating_sub(MAX_HISTORY_LENGTH));

        let (mut counts, mut last) = (Vec::new(), None);
        for call in calls {
            if requests.load(Ordering::Relaxed) != own_number {
                return Err(Error::Cancelled.into());
            }
            let Ok(Some(scene)) = self.scene(&trace, &call, Phase::After) else { continue };
            let count = match last.take() {
                Some((document, count)) if document == scene.document => count,
                _ => {
                    let count = async |page: Page| {
                        let (locator, progress) =
                            (Locator::new(page.main_frame(), None, steps.to_vec(), false), looking());
                        progress.bound(locator.count(&progress)).await.unwrap_or(0)
                    };
                    self.look_at(&scene, count).await?
                }
            };
            counts.push(CountAt { action: call.id, count });
            last = Some((scene.document, count));
        }
        Ok(LocatorHistory { counts })
    }
}
