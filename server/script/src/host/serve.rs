//! Takes each call of a worker through the session's pipeline, and finds what it is about.

use super::WorkerRole;
use super::calls::Call;
use footlight_protocol::call_log::Caller;
use footlight_session::{CallState, Inquiry};

use super::handles::Handles;
use super::params::{About, Evaluate, EvaluationScope, Target, parse};
use crate::wire::{Body, CallMessage};
use footlight_driver::OptionQuery;
use footlight_driver::{
    Context, Download, Error, Evaluation, Frame, Handle, Id, Locator, Page, PageCode, Progress, Request, Subject,
};
use footlight_protocol::ErrorCode;
use footlight_protocol::FailedLocator;
use footlight_protocol::Failure;
use footlight_session::{Action, Policy};
use footlight_session::{Actor, CallRecorder, Fence, Question, Result, Session};
use parking_lot::Mutex;
use serde_json::{Map, Value};
use std::collections::HashSet;
use std::sync::{Arc, OnceLock};
use std::time::Duration;
use tokio_util::sync::CancellationToken;

pub struct Binding {
    pub session: Session,
    pub role: WorkerRole,
    pub fence: Mutex<Option<Arc<dyn Fence>>>,
    /// Every page that the runtime has been told of, closed or not.
    pub known_pages: Mutex<HashSet<Id>>,
    /// The calls whose code may still be running in a page.
    pub unfinished_code: Mutex<HashSet<u64>>,
    pub handles: Handles,
    /// About the entry's last call that failed. With none, about its first on a page, which counts as not made.
    pub last_inquiry: Mutex<Option<Inquiry>>,
    /// Whose entry is running.
    pub caller: Mutex<Option<Caller>>,
}

/// One call under way.
pub struct Serving<'a> {
    pub binding: &'a Binding,
    about: &'a About,
    reply_body: &'a OnceLock<Vec<u8>>,
}

pub struct Answer {
    pub result: Result<Value>,
    pub body: Option<Vec<u8>>,
}

/// An assertion that does not hold is a result to the runtime, but a failure to the person.
pub fn has_failed(result: &Result<Value>) -> bool {
    result.as_ref().map_or(true, |value| value.get("pass") == Some(&Value::Bool(false)))
}

pub fn duration_of(milliseconds: Option<f64>) -> Option<Duration> {
    Duration::try_from_secs_f64(milliseconds? / 1000.0).ok()
}

pub fn one_change(name: &str, value: Value) -> Map<String, Value> {
    Map::from_iter([(name.to_owned(), value)])
}

impl Binding {
    pub fn new(session: Session, role: WorkerRole) -> Self {
        Self {
            session,
            role,
            fence: Mutex::default(),
            handles: Handles::default(),
            known_pages: Mutex::default(),
            unfinished_code: Mutex::default(),
            last_inquiry: Mutex::default(),
            caller: Mutex::default(),
        }
    }

    pub async fn answer(
        &self,
        message: CallMessage,
        cancel: CancellationToken,
        recorder: Option<CallRecorder>,
    ) -> Answer {
        let reply_body = OnceLock::new();
        let result = self.serve(message, cancel, recorder, &reply_body).await;
        Answer { result, body: reply_body.into_inner() }
    }

    async fn serve(
        &self,
        message: CallMessage,
        cancel: CancellationToken,
        recorder: Option<CallRecorder>,
        reply_body: &OnceLock<Vec<u8>>,
    ) -> Result<Value> {
        let refuse = |failure: Failure| Failure { message: format!("{}: {failure}", message.api), ..failure };
        let (mut call, about) = parse(&message.method, message.params.get()).map_err(|error| refuse(error.into()))?;
        call.set_body(message.body);
        call.note_credentials(self.session.secrets());
        let guard = self.admit(&mut call, &about).map_err(refuse)?;
        let (caller, page) = (*self.caller.lock(), self.page_of(&about));
        let field = || self.locator(about.target.as_ref()?).ok();
        let locator = field().filter(|_| about.target.as_ref().is_some_and(|target| target.root.is_none()));
        let steps = locator.as_ref().map(|locator| locator.steps().to_vec()).unwrap_or_default();
        let inquiry =
            page.clone().and_then(|page| call.inquiry(&message.api, page, locator, caller.unwrap_or(Caller::Plugin)));
        let _explaining =
            recorder.as_ref().zip(inquiry.as_ref()).filter(|_| self.session.is_watched()).map(|(recorder, inquiry)| {
                recorder.explain_while_waiting(&self.session, std::future::ready(Some(inquiry.clone())))
            });
        let action = Action {
            api: message.api,
            effect: call.effect(),
            actor: Actor::Snippet,
            is_by_person: caller == Some(Caller::Person),
            steps,
            started_at: footlight_session::now(),
            page: page.filter(|_| !matches!(call, Call::Wait { .. })),
            typing: call.typed_text().and_then(|text| Some((field()?, text))),
            timeout: duration_of(message.timeout).unwrap_or_default(),
            keeps_own_time: matches!(call, Call::Expect { .. } | Call::WaitForFunction(_)),
            cancel,
            listeners: guard.into_iter().chain(recorder.clone().map(CallRecorder::listener)).collect(),
        };

        if call.runs_user_code() {
            self.unfinished_code.lock().insert(message.id);
        }
        let serving = &Serving { binding: self, about: &about, reply_body };
        let result = self.session.perform(action, |progress| async move { call.serve(serving, &progress).await }).await;
        if !result.as_ref().is_err_and(|it| matches!(it.code, ErrorCode::Timeout | ErrorCode::Cancelled)) {
            self.unfinished_code.lock().remove(&message.id);
        }
        let Some(inquiry) = inquiry else { return result };
        if !has_failed(&result) {
            self.last_inquiry.lock().get_or_insert(Inquiry { state: CallState::NotMade, ..inquiry });
            return result;
        }
        if let Some(recorder) = &recorder {
            recorder.keep_inquiry(&inquiry);
        }
        let has_timed_out =
            result.as_ref().map_or_else(|it| it.code == ErrorCode::Timeout, |it| it["timedOut"] == true);
        let state = if has_timed_out { CallState::TimedOut } else { CallState::Failed };
        let steps = inquiry.locator.as_ref().map(|locator| locator.steps().to_vec()).filter(|steps| !steps.is_empty());
        let error = result.as_ref().err().map(|failure| failure.message.clone());
        *self.last_inquiry.lock() = Some(Inquiry { state, error, ..inquiry });
        result.map_err(|failure| failure.with(|details| details.locator = steps.map(FailedLocator::Steps)))
    }

    pub(super) fn page_of(&self, about: &About) -> Option<Page> {
        match (about.page, about.target.as_ref().map(|target| target.frame).or(about.frame)) {
            (Some(page), _) => self.session.page(page).ok(),
            (None, frame) => Some(self.session.frame(frame?).ok()?.page().clone()),
        }
    }

    fn frame(&self, id: Id) -> Result<Frame> {
        Ok(self.session.frame(id)?)
    }

    pub(super) fn locator(&self, target: &Target) -> Result<Locator> {
        let root = target.root.map(|root| self.handles.get(root)).transpose()?;
        Ok(Locator::new(self.frame(target.frame)?, root, target.steps.clone(), target.strict))
    }
}

impl Serving<'_> {
    pub fn reply_with(&self, body: impl Into<Vec<u8>>) -> Body {
        self.reply_body.get_or_init(|| body.into());
        Body
    }

    fn missing(param: &str) -> Error {
        Error::InvalidArgument(format!("the call has no {param}"))
    }

    pub fn locator(&self) -> Result<Locator> {
        self.binding.locator(self.about.target.as_ref().ok_or_else(|| Self::missing("target"))?)
    }

    /// The page, or `None` for the whole context.
    pub fn scope(&self) -> Result<Option<Page>> {
        Ok(self.about.page.map(|page| self.binding.session.page(page)).transpose()?)
    }

    pub fn page(&self) -> Result<Page> {
        Ok(self.scope()?.ok_or_else(|| Self::missing("page"))?)
    }

    pub fn frame(&self) -> Result<Frame> {
        self.binding.frame(self.about.frame.ok_or_else(|| Self::missing("frame"))?)
    }

    pub fn handle(&self) -> Result<Handle> {
        let id = self.about.handle.as_ref().and_then(Value::as_u64).ok_or_else(|| Self::missing("handle"))?;
        Ok(self.binding.handles.get(id)?)
    }

    pub fn request(&self) -> Result<Request> {
        let id = self.about.request.ok_or_else(|| Self::missing("request"))?;
        Ok(self.binding.session.find(|context| context.request(id).ok_or(Error::Closed))?)
    }

    /// With the context that it is in.
    pub fn download(&self) -> Result<(Context, Download)> {
        let id = self.about.download.ok_or_else(|| Self::missing("download"))?;
        Ok(self.binding.session.find(|context| Ok((context.clone(), context.download(id)?)))?)
    }

    /// The one that the call names, or else the one of `page`.
    pub fn context(&self) -> Result<Context> {
        let session = &self.binding.session;
        let id = self.about.context.or_else(|| Some(session.current_page()?.context().id()));
        Ok(session.find(|context| if Some(context.id()) == id { Ok(context.clone()) } else { Err(Error::Closed) })?)
    }

    pub fn check(&self, code: &PageCode) -> Result {
        if code.is_from_user() { self.binding.session.policy().check_evaluate() } else { Ok(()) }
    }

    pub fn evaluation(&self, Evaluate { on, code, arg, handles, .. }: Evaluate) -> Result<Evaluation> {
        self.check(&code)?;
        let subject = match on {
            EvaluationScope::Frame(frame) => Subject::Frame(self.binding.frame(frame)?),
            EvaluationScope::Worker(worker) => self.binding.session.find(|context| context.worker(worker))?,
            EvaluationScope::Handle(handle) => Subject::Handle(self.binding.handles.get(handle)?),
            EvaluationScope::Element(target) => Subject::Element(self.binding.locator(&target)?),
            EvaluationScope::Elements(target) => Subject::Elements(self.binding.locator(&target)?),
        };
        let handles =
            handles.into_iter().map(|id| self.binding.handles.get(id)).collect::<footlight_driver::Result<_>>()?;
        Ok(Evaluation { subject, code, arg, handles })
    }

    pub fn session(&self) -> &Session {
        &self.binding.session
    }

    pub fn policy(&self) -> &Policy {
        self.binding.session.policy()
    }

    pub fn keep(&self, handle: Handle) -> Handle {
        self.binding.handles.keep(handle)
    }

    /// For a call that may do without one.
    pub fn element(&self) -> Result<Option<Locator>> {
        self.about.target.as_ref().map(|target| self.binding.locator(target)).transpose()
    }

    pub fn with_handles(&self, options: Vec<OptionQuery>) -> Result<Vec<(OptionQuery, Option<Handle>)>> {
        let with_handle = |option: OptionQuery| {
            let handle = option.element.map(|id| self.binding.handles.get(id)).transpose()?;
            Ok((option, handle))
        };
        options.into_iter().map(with_handle).collect()
    }

    pub async fn wait(&self, log: Vec<String>, progress: &Progress) -> Result {
        for line in log {
            progress.log(line);
        }
        let ending = match (self.scope()?, self.about.context) {
            (Some(page), _) => page.ended().await,
            (None, Some(_)) => self.context()?.ended().await,
            (None, None) => std::future::pending().await,
        };
        Err(ending.into())
    }

    pub async fn listen(&self, event: Question, listening: bool) -> Result {
        let owner = match self.about.page {
            Some(page) => page,
            None => self.context()?.id(),
        };
        self.session().listen(owner, event, listening);
        if let Some(page) = self.scope()?
            && event == Question::FileChooser
        {
            page.catch_file_choosers(listening).await?;
        }
        Ok(())
    }
}
