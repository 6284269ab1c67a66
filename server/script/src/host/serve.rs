//! Carries out each call through the session and the driver. No behaviour lives here, only the policy's checks.

use super::calls::{About, Call, Evaluate, Place, Target, parse};
use super::failed_call::{FailedCall, Purpose};
use super::handles::Handles;
use super::{Standing, files, modules};
use crate::wire::CallMessage;
use footlight_driver::{
    Context, Download, Error, Evaluation, Frame, Handle, Id, Locator, Page, PageCode, Progress, Request, Subject,
};
use footlight_protocol::{ErrorCode, Point};
use footlight_session::{Actor, CallRecorder, Fence, Question, Result, Session};
use parking_lot::Mutex;
use serde_json::{Map, Value, json};
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;
use tokio_util::sync::CancellationToken;

pub struct Binding {
    pub session: Session,
    pub standing: Standing,
    pub fence: Mutex<Option<Arc<dyn Fence>>>,
    /// Every page that the runtime has been told of, closed or not.
    pub known_pages: Mutex<HashSet<Id>>,
    /// The calls whose code may still be running in a page.
    pub unfinished_code: Mutex<HashSet<u64>>,
    pub handles: Handles,
    /// The locator of the last call that failed, for its explanation.
    pub last_failed: Mutex<Option<FailedCall>>,
    /// Set while a person's entry runs, whose actions need the leave of whoever has the browser.
    pub runs_for_person: AtomicBool,
}

/// One call under way.
struct Serving<'a> {
    binding: &'a Binding,
    about: &'a About,
    progress: &'a Progress,
}

/// An assertion that does not hold is a result to the runtime, but a failure to the person.
pub fn has_failed(result: &Result<Value>) -> bool {
    result.as_ref().map_or(true, |value| value.get("pass") == Some(&Value::Bool(false)))
}

fn duration_of(milliseconds: Option<f64>) -> Option<Duration> {
    Duration::try_from_secs_f64(milliseconds? / 1000.0).ok()
}

fn one_change(name: &str, value: Value) -> Map<String, Value> {
    Map::from_iter([(name.to_owned(), value)])
}

impl Binding {
    pub fn new(session: Session, standing: Standing) -> Self {
        Self {
            session,
            standing,
            fence: Mutex::default(),
            handles: Handles::default(),
            known_pages: Mutex::default(),
            unfinished_code: Mutex::default(),
            last_failed: Mutex::default(),
            runs_for_person: AtomicBool::default(),
        }
    }

    pub async fn answer(
        &self,
        message: CallMessage,
        cancel: CancellationToken,
        recorder: Option<CallRecorder>,
    ) -> Result<Value> {
        let start = || Progress::new(duration_of(message.timeout).unwrap_or_default(), cancel.clone());
        let mut progress = start();
        let parsed = parse(&message.method, message.params.get());
        let (mut call, about) = parsed.map_err(|error| progress.explain(&message.api, error.into()))?;
        call.note_credentials(self.session.secrets());
        let admitted = self.admit(&mut call, &about, &message.api, &progress).await;
        if admitted.map_err(|failure| progress.explain(&message.api, failure))? {
            progress = start();
        }
        if let Some(recorder) = recorder {
            let page = self.page_of(&about).filter(|_| !matches!(call, Call::Wait { .. }));
            page.iter().for_each(|page| self.session.show(page.id()));
            progress = progress.observed_by(recorder.observer(page.filter(|_| call.is_action())));
        }

        let (wish, purpose) = (call.wish(&message.api), Purpose::of(&call));
        let (typed_text, disturbs) = (call.typed_text(), call.disturbs());
        if call.stirs_page() {
            self.session.set_actor(Actor::Snippet);
        }
        self.unfinished_code.lock().extend(call.runs_user_code().then_some(message.id));
        let serving = Serving { binding: self, about: &about, progress: &progress };
        let keeps_own_time = matches!(call, Call::Expect { .. });
        // Boxed, since this future takes over 10 kB, which each wrapper would copy.
        let work = Box::pin(serving.serve(call));
        let result = if keeps_own_time {
            cancel.run_until_cancelled(work).await.unwrap_or(Ok(Value::Null))
        } else {
            progress.bound(work).await
        };
        if !result.as_ref().is_err_and(|it| matches!(it.code, ErrorCode::Timeout | ErrorCode::Cancelled)) {
            self.unfinished_code.lock().remove(&message.id);
        }
        if disturbs && result.is_ok() {
            self.session.note_action();
        }
        if let Some(text) = typed_text.filter(|_| result.is_err())
            && let Some(Ok(locator)) = about.target.as_ref().map(|target| self.locator(target))
        {
            Box::pin(self.session.suspect_undelivered(locator.page(), Some(&locator), &text)).await;
        }
        let result = result.map_err(|failure| progress.explain(&message.api, failure));
        match about.target.filter(|target| target.root.is_none() && !target.steps.is_empty() && has_failed(&result)) {
            Some(target) => {
                *self.last_failed.lock() =
                    self.locator(&target).ok().map(|locator| FailedCall { locator, wish, purpose });
                result.map_err(|failure| failure.with("locator", json!(target.steps)))
            }
            None => result,
        }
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

    fn check(&self, code: &PageCode) -> Result {
        if code.is_from_user() { self.session.policy().check_evaluate() } else { Ok(()) }
    }

    fn evaluation(&self, Evaluate { on, code, arg, handles, .. }: Evaluate) -> Result<Evaluation> {
        self.check(&code)?;
        let subject = match on {
            Place::Frame(frame) => Subject::Frame(self.frame(frame)?),
            Place::Worker(worker) => self.session.find(|context| context.worker(worker))?,
            Place::Handle(handle) => Subject::Handle(self.handles.get(handle)?),
            Place::Element(target) => Subject::Element(self.locator(&target)?),
            Place::Elements(target) => Subject::Elements(self.locator(&target)?),
        };
        let handles = handles.into_iter().map(|id| self.handles.get(id)).collect::<footlight_driver::Result<_>>()?;
        Ok(Evaluation { subject, code, arg, handles })
    }
}

impl Serving<'_> {
    fn missing(param: &str) -> Error {
        Error::InvalidArgument(format!("the call has no {param}"))
    }

    fn locator(&self) -> Result<Locator> {
        self.binding.locator(self.about.target.as_ref().ok_or_else(|| Self::missing("target"))?)
    }

    /// The page, or `None` for the whole context.
    fn scope(&self) -> Result<Option<Page>> {
        Ok(self.about.page.map(|page| self.binding.session.page(page)).transpose()?)
    }

    fn page(&self) -> Result<Page> {
        Ok(self.scope()?.ok_or_else(|| Self::missing("page"))?)
    }

    fn frame(&self) -> Result<Frame> {
        self.binding.frame(self.about.frame.ok_or_else(|| Self::missing("frame"))?)
    }

    fn handle(&self) -> Result<Handle> {
        let id = self.about.handle.as_ref().and_then(Value::as_u64).ok_or_else(|| Self::missing("handle"))?;
        Ok(self.binding.handles.get(id)?)
    }

    fn request(&self) -> Result<Request> {
        let id = self.about.request.ok_or_else(|| Self::missing("request"))?;
        Ok(self.binding.session.find(|context| context.request(id).ok_or(Error::Closed))?)
    }

    /// With the context that it is in.
    fn download(&self) -> Result<(Context, Download)> {
        let id = self.about.download.ok_or_else(|| Self::missing("download"))?;
        Ok(self.binding.session.find(|context| Ok((context.clone(), context.download(id)?)))?)
    }

    /// The one that the call names, or else the one of `page`.
    fn context(&self) -> Result<Context> {
        let session = &self.binding.session;
        let id = self.about.context.or_else(|| Some(session.current_page()?.context().id()));
        Ok(session.find(|context| if Some(context.id()) == id { Ok(context.clone()) } else { Err(Error::Closed) })?)
    }

    async fn serve(&self, call: Call) -> Result<Value> {
        let Binding { session, handles, .. } = self.binding;
        let (progress, policy) = (self.progress, session.policy());
        let keep = |handle| handles.keep(handle);
        // Each arm is boxed, or the future of every call would be as large as the largest.
        macro_rules! reply {
            ($work:expr) => {
                Ok(json!(Box::pin($work).await?))
            };
        }
        match call {
            Call::Wait { log } => {
                log.into_iter().for_each(|line| progress.log(line));
                Err(match (self.scope()?, self.about.context) {
                    (Some(page), _) => page.ended().await,
                    (None, Some(_)) => self.context()?.ended().await,
                    (None, None) => std::future::pending().await,
                }
                .into())
            }

            Call::Count {} => reply!(self.locator()?.count(progress)),
            Call::ReadAll { what } => reply!(self.locator()?.read_all(what, progress)),
            Call::Read { what } => reply!(self.locator()?.read(what, progress)),
            Call::GetAttribute { name } => reply!(self.locator()?.attribute(name, progress)),
            Call::Is { state } => reply!(self.locator()?.is(state, progress)),
            Call::BoundingBox {} => reply!(self.locator()?.bounding_box(progress)),
            Call::WaitFor { state, handle: Some(true) } => {
                Ok(json!(self.locator()?.wait_for_handle(state, progress).await?.map(keep)))
            }
            Call::WaitFor { state, .. } => reply!(self.locator()?.wait_for(state, progress)),
            Call::Query {} => Ok(json!(self.locator()?.query(progress).await?.map(keep))),
            Call::QueryAll {} => {
                Ok(json!(self.locator()?.query_all(progress).await?.into_iter().map(keep).collect::<Vec<_>>()))
            }
            Call::Expect { expectation } => reply!(self.locator()?.expect(expectation, progress)),
            Call::AriaSnapshot(options) => reply!(self.locator()?.aria_snapshot(&options, progress)),
            Call::Vocabulary(query) => reply!(self.locator()?.vocabulary(query, progress)),
            Call::Normalize {} => reply!(self.locator()?.normalize(progress)),
            Call::Highlight { style } => reply!(session.highlight(self.locator()?, style, progress)),
            Call::HideHighlight {} if self.about.target.is_none() => {
                Ok(json!(session.hide_highlights(self.page()?.id())))
            }
            Call::HideHighlight {} => Ok(json!(session.hide_highlight(&self.locator()?))),

            Call::Click(options) => reply!(self.locator()?.click(&options, progress)),
            Call::Hover(options) => reply!(self.locator()?.hover(&options, progress)),
            Call::Tap(options) => reply!(self.locator()?.tap(&options, progress)),
            Call::SetChecked { checked, options } => reply!(self.locator()?.set_checked(checked, &options, progress)),
            Call::DragTo { to, options } => {
                reply!(self.locator()?.drag_to(&self.binding.locator(&to)?, &options, progress))
            }
            Call::Drop { files, data, position } => {
                let files = files.map(|files| files::check_uploads(policy, files)).transpose()?;
                reply!(self.locator()?.drop_onto(files, &data.unwrap_or_default(), position, progress))
            }
            Call::Fill { value, force } => reply!(self.locator()?.fill(&value, force == Some(true), progress)),
            Call::Press { key, delay, no_wait_after } => {
                reply!(self.locator()?.press(&key, delay, no_wait_after == Some(true), progress))
            }
            Call::Type { text, delay } => reply!(self.locator()?.type_text(&text, delay, progress)),
            Call::Focus {} => reply!(self.locator()?.focus(progress)),
            Call::Blur {} => reply!(self.locator()?.blur(progress)),
            Call::SelectText { force } => reply!(self.locator()?.select_text(force == Some(true), progress)),
            Call::SelectOption { options, force } => {
                let with_handle = |option: footlight_driver::OptionQuery| {
                    Ok((option.clone(), option.element.map(|id| handles.get(id)).transpose()?))
                };
                let options = options.into_iter().map(with_handle).collect::<Result<_>>()?;
                reply!(self.locator()?.select_option(options, force == Some(true), progress))
            }
            Call::SetInputFiles { files } => {
                reply!(self.locator()?.set_input_files(files::check_uploads(policy, files)?, progress))
            }
            Call::ScrollIntoView {} => Ok(json!(self.locator()?.reveal(false, progress).await.map(drop)?)),
            Call::Screenshot { mask, options } => {
                let element = self.about.target.is_some().then(|| self.locator()).transpose()?;
                let masks = mask.iter().flatten().map(|mask| self.binding.locator(mask)).collect::<Result<Vec<_>>>()?;
                reply!(self.page()?.screenshot(element.as_ref(), &masks, &options, progress))
            }

            Call::KeyDown { key } => reply!(self.page()?.key_down(&key)),
            Call::KeyUp { key } => reply!(self.page()?.key_up(&key)),
            Call::KeyPress { key, delay } => reply!(self.page()?.press(&key, delay)),
            Call::KeyType { text, delay } => reply!(self.page()?.type_text(&text, delay)),
            Call::InsertText { text } => reply!(self.page()?.insert_text(&text)),
            Call::MouseMove { x, y, steps } => reply!(self.page()?.mouse_move(Point { x, y }, steps)),
            Call::MouseDown(options) => {
                reply!(self.page()?.mouse_down(options.button, options.click_count.unwrap_or(1)))
            }
            Call::MouseUp(options) => reply!(self.page()?.mouse_up(options.button, options.click_count.unwrap_or(1))),
            Call::MouseClick { x, y, options } => reply!(self.page()?.mouse_click(Point { x, y }, &options)),
            Call::MouseWheel { delta_x, delta_y } => reply!(self.page()?.mouse_wheel(delta_x, delta_y)),
            Call::TouchTap(point) => reply!(self.page()?.tap(point)),

            Call::Evaluate(call) => reply!(self.binding.evaluation(call)?.value(progress)),
            Call::EvaluateHandle(call) => Ok(json!(keep(self.binding.evaluation(call)?.handle(progress).await?))),
            Call::WaitForFunction(call) => {
                let interval = duration_of(call.polling_ms);
                Ok(json!(keep(self.binding.evaluation(call)?.until_truthy(interval, progress).await?)))
            }
            Call::GetProperties {} => {
                let properties = self.handle()?.properties().await?;
                Ok(properties
                    .into_iter()
                    .map(|(name, handle)| json!({ "name": name, "handle": keep(handle) }))
                    .collect())
            }
            Call::DisposeHandle { handle } => Ok(json!(handles.dispose(handle))),
            Call::ContentFrame {} => Ok(json!(self.handle()?.content_frame().await?.map(|frame| frame.id()))),
            Call::FrameElement {} => Ok(json!(keep(self.frame()?.element().await?))),
            Call::AddInitScript { code, arg } => {
                self.binding.check(&code)?;
                reply!(self.context()?.add_init_script(self.scope()?.as_ref(), &code, &arg))
            }
            Call::RemoveInitScript { script } => reply!(self.context()?.remove_init_script(script)),
            Call::EnableBinding {} => reply!(self.context()?.enable_binding()),

            Call::Goto { url, referer, wait_until } => {
                reply!(session.goto(&self.frame()?, &url, referer.as_deref(), wait_until, progress))
            }
            Call::Reload { wait_until } => reply!(self.page()?.reload(wait_until, progress)),
            Call::GoHistory { delta, wait_until } => reply!(self.page()?.go(delta, wait_until, progress)),
            Call::SetContent { html, wait_until } => reply!(self.frame()?.set_content(html, wait_until, progress)),
            Call::Title {} => reply!(self.frame()?.title()),
            Call::Content { include_shadow } => reply!(self.frame()?.content(include_shadow == Some(true))),
            Call::WebStorage(op) => reply!(self.page()?.main_frame().web_storage(op)),

            Call::NewContext { proxy } => Ok(json!(session.new_context(proxy.map(Into::into)).await?.id())),
            Call::CloseContext {} => Ok(json!(self.context().iter().for_each(|context| drop(context.close())))),
            Call::ReadModule { specifier, from } => modules::read(policy, &specifier, from.as_deref()),
            Call::NewPage {} => Ok(json!(self.context()?.new_page().await?.id())),
            Call::ClosePage { run_before_unload } => reply!(self.page()?.close(run_before_unload == Some(true))),
            Call::BringToFront {} => reply!(self.page()?.bring_to_front()),
            Call::RequestGc {} => reply!(self.page()?.collect_garbage()),
            Call::Pdf(options) => reply!(self.page()?.pdf(&options)),
            Call::SetViewportSize { width, height } => reply!(
                self.page()?
                    .configure(one_change("viewport", json!({ "width": width as i64, "height": height as i64 })))
            ),
            Call::EmulateMedia(mut features) => {
                features.remove("page");
                reply!(self.page()?.configure(features))
            }
            Call::SetExtraHttpHeaders { headers } => match self.scope()? {
                Some(page) => reply!(page.set_extra_headers(headers)),
                None => reply!(self.context()?.configure(one_change("extraHTTPHeaders", json!(headers)))),
            },
            Call::Configure { options } => reply!(self.context()?.configure(options)),
            Call::GrantPermissions { permissions, origin } => {
                reply!(self.context()?.grant_permissions(&permissions, origin.as_deref()))
            }
            Call::ClearPermissions {} => reply!(self.context()?.clear_permissions()),
            Call::Cookies { urls } => reply!(self.context()?.cookies(&urls)),
            Call::AddCookies { cookies } => reply!(self.context()?.add_cookies(&cookies)),
            Call::DeleteCookies { cookies } => reply!(self.context()?.delete_cookies(cookies)),
            Call::StorageState { indexed_db } => {
                reply!(self.context()?.storage_state(indexed_db == Some(true), progress))
            }
            Call::SetStorageState { state } => reply!(self.context()?.set_storage_state(&state, progress)),

            Call::Listen { event, listening } => {
                session.listen(self.about.page.map_or_else(|| self.context().map(|it| it.id()), Ok)?, event, listening);
                match self.scope()?.filter(|_| event == Question::FileChooser) {
                    Some(page) => reply!(page.catch_file_choosers(listening)),
                    None => Ok(Value::Null),
                }
            }
            Call::AnswerDialog { dialog, accept, prompt_text } => {
                reply!(self.context()?.answer_dialog(dialog, accept, prompt_text.as_deref()))
            }
            Call::AddLocatorHandler { no_wait_after } => {
                Ok(json!(self.page()?.add_locator_handler(self.locator()?, no_wait_after == Some(true))))
            }
            Call::LocatorHandlerDone { handler, remove: false } => {
                Ok(json!(self.page()?.locator_handler_done(handler)))
            }
            Call::LocatorHandlerDone { handler, .. } | Call::RemoveLocatorHandler { handler } => {
                Ok(json!(self.page()?.remove_locator_handler(handler)))
            }

            Call::Intercept { enabled } => match self.scope()? {
                Some(page) => reply!(page.set_intercepting(enabled)),
                None => reply!(self.context()?.set_intercepting(enabled)),
            },
            Call::ContinueRequest(overrides) => {
                overrides.url.iter().try_for_each(|url| policy.check_url(url))?;
                reply!(self.request()?.resume(overrides))
            }
            Call::FulfillRequest(fulfilment) => reply!(self.request()?.fulfil(fulfilment)),
            Call::AbortRequest { error_code } => reply!(self.request()?.abort(&error_code)),
            Call::ResponseBody {} => reply!(self.request()?.body()),
            Call::RawHeaders { of } => reply!(self.request()?.raw_headers(of)),
            Call::RequestSizes {} => reply!(self.request()?.sizes()),
            Call::Fetch(request) => {
                let context = self.context()?;
                context.note_opened(&request.url);
                reply!(context.fetch(request, progress))
            }

            Call::DownloadResult {} => Ok(json!(self.download()?.1.finished().await)),
            Call::SaveDownload { path } => reply!(files::save_download(policy, &self.download()?.1, &path)),
            Call::ReadDownload {} => reply!(files::read_download(&self.download()?.1)),
            Call::CancelDownload {} => {
                let (context, download) = self.download()?;
                reply!(context.cancel_download(&download))
            }
            Call::DeleteDownload {} => Ok(json!(self.download()?.1.delete().await)),
            Call::ReadFile { path } => files::read(policy, &path).await,
            Call::WriteFile { path, data } => reply!(files::write(policy, &path, &data)),
        }
    }
}
