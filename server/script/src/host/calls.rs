//! The calls that the runtime makes. No behaviour lives here, only the policy's checks.

use super::call_table::calls;
use super::files::{self, FileContents};
use super::har;
use super::modules::{self, ModuleSource};
use super::params::{Evaluate, Fetched, Property, ProxySetting, Target};
use super::serve::{Serving, duration_of, one_change};
use crate::wire::Body;
use footlight_driver::*;
use footlight_protocol::locator::Step;
use footlight_protocol::typescript::{Declarations, wire_name};
use footlight_protocol::{Point, Rect};
use footlight_session::Effect::{self, Anything, Input, Settings};
use footlight_session::{Question, Result};
use futures_util::future::BoxFuture;
use serde::Deserialize;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;
use std::path::PathBuf;
use ts_rs::TS;

const TARGET: &str = "{ target: Target }";
const FRAME: &str = "{ frame: number }";
const PAGE: &str = "{ page: number }";
const PAGE_OR_TARGET: &str = "{ page: number; target?: Target }";
const CONTEXT: &str = "{ context: number }";
const PAGE_OR_CONTEXT: &str = "{ context?: number; page?: number }";
const HANDLE: &str = "{ handle: number }";
const REQUEST: &str = "{ request: number }";
const REQUEST_WITH_BODY: &str = "{ request: number; body: Uint8Array }";
const CONTEXT_WITH_BODY: &str = "{ context: number; body?: Uint8Array }";
const DOWNLOAD: &str = "{ download: number }";
const NOTHING: &str = "object";

const READ: Effect = Effect::None;

/// Bytes.
type Base64 = String;

calls! { |it, progress|
    /// Does nothing until `end`, its timeout, or the closing of its page or context. `log` goes in its call log.
    Wait { log: Vec<String>, awaited: Option<footlight_driver::Awaited> } on PAGE_OR_CONTEXT -> (), READ => {
        drop(awaited);
        it.wait(log, progress).await?
    };

    Count {} on TARGET -> usize, READ => it.locator()?.count(progress).await?;
    ReadAll { what: ReadKind } on TARGET -> Vec<String>, READ => it.locator()?.read_all(what, progress).await?;
    Read { what: ReadKind } on TARGET -> Option<String>, READ => it.locator()?.read(what, progress).await?;
    GetAttribute { name: String } on TARGET -> Option<String>, READ => it.locator()?.attribute(name, progress).await?;
    Is { state: State } on TARGET -> bool, READ => it.locator()?.is(state, progress).await?;
    BoundingBox {} on TARGET -> Option<Rect>, READ => it.locator()?.bounding_box(progress).await?;
    /// With `handle`, gives the element if one is there at the end.
    WaitFor { state: WaitState, handle: Option<bool> } on TARGET -> Option<Handle>, READ => match handle {
        Some(true) => it.locator()?.wait_for_handle(state, progress).await?.map(|handle| it.keep(handle)),
        _ => it.locator()?.wait_for(state, progress).await.map(|()| None)?,
    };
    Query {} on TARGET -> Option<Handle>, READ => it.locator()?.query(progress).await?.map(|handle| it.keep(handle));
    QueryAll {} on TARGET -> Vec<Handle>, READ =>
        it.locator()?.query_all(progress).await?.into_iter().map(|handle| it.keep(handle)).collect();
    /// A failed assertion is a result, for the runtime to word.
    Expect { expectation: Expectation } on TARGET -> ExpectResult, READ =>
        it.locator()?.expect(expectation, progress).await?;
    AriaSnapshot(options: SnapshotOptions) on TARGET -> Value, READ =>
        it.locator()?.aria_snapshot(&options, progress).await?;
    Normalize {} on TARGET -> Vec<Step>, READ => it.locator()?.normalize(progress).await?;
    /// The words on offer inside the target's matches, or in the document if it has no steps.
    Vocabulary(query: VocabularyQuery) on TARGET -> Vec<Word>, READ => it.locator()?.vocabulary(query, progress).await?;
    /// Outlines the matches in the live view.
    Highlight { style: Option<String> } on TARGET -> (), READ =>
        it.session().highlight(it.locator()?, style, progress).await?;
    /// With no target, hides all of the page's.
    HideHighlight {} on PAGE_OR_TARGET -> (), READ => match it.element()? {
        Some(locator) => it.session().hide_highlight(&locator),
        None => it.session().hide_highlights(it.page()?.id()),
    };

    Click(options: PointerOptions) on TARGET -> (), Input => it.locator()?.click(&options, progress).await?;
    Hover(options: PointerOptions) on TARGET -> (), Input => it.locator()?.hover(&options, progress).await?;
    Tap(options: PointerOptions) on TARGET -> (), Input => it.locator()?.tap(&options, progress).await?;
    SetChecked { checked: bool, #[serde(flatten)] options: PointerOptions } on TARGET -> (), Input =>
        it.locator()?.set_checked(checked, &options, progress).await?;
    DragTo { to: Target, #[serde(flatten)] options: DragOptions } on TARGET -> (), Input =>
        it.locator()?.drag_to(&it.binding.locator(&to)?, &options, progress).await?;
    Drop { files: Option<Files>, data: Option<BTreeMap<String, String>>, position: Option<Point> } on TARGET -> (),
    Input => {
        let files = files.map(|files| files::check_uploads(it.policy(), files)).transpose()?;
        it.locator()?.drop_onto(files, &data.unwrap_or_default(), position, progress).await?
    };
    Fill { value: String, force: Option<bool> } on TARGET -> (), Input =>
        it.locator()?.fill(&value, force == Some(true), progress).await?;
    Press { key: String, delay: Option<f64>, no_wait_after: Option<bool> } on TARGET -> (), Input =>
        it.locator()?.press(&key, delay, no_wait_after == Some(true), progress).await?;
    Type { text: String, delay: Option<f64> } on TARGET -> (), Input =>
        it.locator()?.type_text(&text, delay, progress).await?;
    Focus {} on TARGET -> (), Input => it.locator()?.focus(progress).await?;
    Blur {} on TARGET -> (), Input => it.locator()?.blur(progress).await?;
    SelectText { force: Option<bool> } on TARGET -> (), Input =>
        it.locator()?.select_text(force == Some(true), progress).await?;
    SelectOption { options: Vec<OptionQuery>, force: Option<bool> } on TARGET -> Vec<String>, Input =>
        it.locator()?.select_option(it.with_handles(options)?, force == Some(true), progress).await?;
    SetInputFiles { files: Files } on TARGET -> (), Input =>
        it.locator()?.set_input_files(files::check_uploads(it.policy(), files)?, progress).await?;
    ScrollIntoView {} on TARGET -> (), Input => it.locator()?.reveal(false, progress).await.map(drop)?;
    Screenshot { mask: Option<Vec<Target>>, #[serde(flatten)] options: ScreenshotOptions } on PAGE_OR_TARGET -> Base64,
    READ => {
        let masks = mask.iter().flatten().map(|mask| it.binding.locator(mask)).collect::<Result<Vec<_>>>()?;
        it.page()?.screenshot(it.element()?.as_ref(), &masks, &options, progress).await?
    };

    KeyDown { key: String } on PAGE -> (), Input => it.page()?.key_down(&key).await?;
    KeyUp { key: String } on PAGE -> (), Input => it.page()?.key_up(&key).await?;
    KeyPress { key: String, delay: Option<f64> } on PAGE -> (), Input => it.page()?.press(&key, delay).await?;
    KeyType { text: String, delay: Option<f64> } on PAGE -> (), Input => it.page()?.type_text(&text, delay).await?;
    InsertText { text: String } on PAGE -> (), Input => it.page()?.insert_text(&text).await?;
    MouseMove { x: f64, y: f64, steps: Option<u32> } on PAGE -> (), Input =>
        it.page()?.mouse_move(Point { x, y }, steps).await?;
    MouseDown(options: ClickOptions) on PAGE -> (), Input =>
        it.page()?.mouse_down(options.button, options.click_count.unwrap_or(1)).await?;
    MouseUp(options: ClickOptions) on PAGE -> (), Input =>
        it.page()?.mouse_up(options.button, options.click_count.unwrap_or(1)).await?;
    MouseClick { x: f64, y: f64, #[serde(flatten)] options: ClickOptions } on PAGE -> (), Input =>
        it.page()?.mouse_click(Point { x, y }, &options).await?;
    MouseWheel { delta_x: f64, delta_y: f64 } on PAGE -> (), Input => {
        it.page()?.mouse_wheel(delta_x, delta_y).await?;
        // The page learns of the scroll with a frame, which Playwright's next call is seldom quick enough to miss.
        drop(it.page()?.frames_drawn().await)
    };
    TouchTap(point: Point) on PAGE -> (), Input => it.page()?.tap(point).await?;

    /// Gives the encoded value.
    Evaluate(call: Evaluate) on NOTHING -> Body, call.effect() =>
        it.reply_with(it.evaluation(call)?.value(progress).await?);
    EvaluateHandle(call: Evaluate) on NOTHING -> Handle, call.effect() =>
        it.keep(it.evaluation(call)?.handle(progress).await?);
    /// Repeats until the result is truthy, through navigations.
    WaitForFunction(call: Evaluate) on NOTHING -> Handle, if call.code.is_from_user() { Effect::UserScript } else { READ } => {
        let interval = duration_of(call.polling_ms);
        it.keep(it.evaluation(call)?.until_truthy(interval, progress).await?)
    };
    GetProperties {} on HANDLE -> Vec<Property>, READ => {
        let properties = it.handle()?.properties().await?;
        properties.into_iter().map(|(name, handle)| Property { name, handle: it.keep(handle) }).collect()
    };
    DisposeHandle { handle: Id } on NOTHING -> (), READ => it.binding.handles.dispose(handle);
    ContentFrame {} on HANDLE -> Option<Id>, READ => it.handle()?.content_frame().await?.map(|frame| frame.id());
    OwnerFrame {} on HANDLE -> Option<Id>, READ => it.handle()?.owner_frame().await?.map(|frame| frame.id());
    FrameElement {} on FRAME -> Handle, READ => it.keep(it.frame()?.element().await?);
    /// An `expression` is run as a script. A function is called with `arg`, as in `evaluate`.
    AddInitScript { code: PageCode, #[serde(default)] arg: Value } on PAGE_OR_CONTEXT -> Id, Settings => {
        it.check(&code)?;
        it.context()?.add_init_script(it.scope()?.as_ref(), &code, &arg).await?
    };
    RemoveInitScript { script: Id } on CONTEXT -> (), READ => it.context()?.remove_init_script(script).await?;
    /// Puts `__footlightBinding` in every document of the context, present and future, ahead of the init scripts.
    EnableBinding {} on CONTEXT -> (), READ => it.context()?.enable_binding().await?;

    /// These give the request of the main response. The host resolves `url` against the base URL.
    Goto { url: String, referer: Option<String>, wait_until: Option<LoadState> } on FRAME -> Option<Id>, Input =>
        it.session().goto(&it.frame()?, &url, referer.as_deref(), wait_until.unwrap_or_default(), progress).await?;
    Reload { wait_until: Option<LoadState> } on PAGE -> Option<Id>, Input =>
        it.page()?.reload(wait_until.unwrap_or_default(), progress).await?;
    GoHistory { delta: isize, wait_until: Option<LoadState> } on PAGE -> Option<Id>, Input =>
        it.page()?.go(delta, wait_until.unwrap_or_default(), progress).await?;
    SetContent { html: String, wait_until: Option<LoadState> } on FRAME -> (), Input =>
        it.frame()?.set_content(html, wait_until.unwrap_or_default(), progress).await?;
    Title {} on FRAME -> String, READ => it.frame()?.title().await?;
    Content { include_shadow: Option<bool> } on FRAME -> String, READ =>
        it.frame()?.content(include_shadow == Some(true)).await?;
    WebStorage(op: WebStorageOp) on PAGE -> Value, if op.changes() { Settings } else { READ } =>
        it.page()?.main_frame().web_storage(op).await?;

    /// It has no page, and the options and storage state of the command line.
    NewContext { proxy: Option<ProxySetting> } on NOTHING -> Id, READ =>
        it.session().new_context(proxy.map(Into::into)).await?.id();
    CloseContext {} on CONTEXT -> (), Settings => drop(it.context().map(|context| context.close()));
    NewPage {} on CONTEXT -> Id, Anything => it.context()?.new_page().await?.id();
    ClosePage { run_before_unload: Option<bool> } on PAGE -> (), Anything =>
        it.page()?.close(run_before_unload == Some(true)).await?;
    BringToFront {} on PAGE -> (), READ => it.page()?.bring_to_front().await?;
    RequestGC {} on PAGE -> (), READ => it.page()?.collect_garbage().await?;
    Pdf(options: PdfOptions) on PAGE -> Base64, READ => it.page()?.pdf(&options).await?;
    SetViewportSize { width: f64, height: f64 } on PAGE -> (), Settings => {
        let size = json!({ "width": width as i64, "height": height as i64 });
        it.page()?.set_viewport(size).await?
    };
    /// Takes the options of `page.emulateMedia`.
    EmulateMedia(features: Map<String, Value>) on PAGE -> (), Settings =>
        it.page()?.configure(features.into_iter().filter(|(name, _)| name != "page").collect()).await?;
    SetExtraHTTPHeaders { headers: BTreeMap<String, String> } on PAGE_OR_CONTEXT -> (), Settings => match it.scope()? {
        Some(page) => page.set_extra_headers(headers).await?,
        None => it.context()?.configure(one_change("extraHTTPHeaders", json!(headers))).await?,
    };
    /// Changes the fields of `ContextOptions`, under Playwright's names.
    Configure { options: Map<String, Value> } on CONTEXT -> (), Settings => it.context()?.configure(options).await?;
    GrantPermissions { permissions: Vec<String>, origin: Option<String> } on CONTEXT -> (), Settings =>
        it.context()?.grant_permissions(&permissions, origin.as_deref()).await?;
    ClearPermissions {} on CONTEXT -> (), Settings => it.context()?.clear_permissions().await?;
    Cookies { urls: Vec<String> } on CONTEXT -> Vec<Cookie>, READ => it.context()?.cookies(&urls).await?;
    AddCookies { cookies: Vec<Cookie> } on CONTEXT -> (), Settings => it.context()?.add_cookies(&cookies).await?;
    /// Takes cookies as `cookies` gave them.
    DeleteCookies { cookies: Vec<Cookie> } on CONTEXT -> (), Settings => it.context()?.delete_cookies(cookies).await?;
    StorageState { #[serde(rename = "indexedDB")] indexed_db: Option<bool> } on CONTEXT -> StorageState, READ =>
        it.context()?.storage_state(indexed_db == Some(true), progress).await?;
    SetStorageState { state: StorageState } on CONTEXT -> (), Settings =>
        it.context()?.set_storage_state(&state, progress).await?;

    /// Whether a snippet has a listener. Without one, the host dismisses a dialog or shows it to the person.
    Listen { event: Question, listening: bool } on PAGE_OR_CONTEXT -> (), READ => it.listen(event, listening).await?;
    AnswerDialog { dialog: Id, accept: bool, prompt_text: Option<String> } on CONTEXT -> (), READ =>
        it.context()?.answer_dialog(dialog, accept, prompt_text.as_deref()).await?;
    /// An action that raises `locatorHandler` waits for `locatorHandlerDone`.
    AddLocatorHandler { no_wait_after: Option<bool> } on PAGE_OR_TARGET -> Id, Settings =>
        it.page()?.add_locator_handler(it.locator()?, no_wait_after == Some(true));
    LocatorHandlerDone { handler: Id, remove: bool } on PAGE -> (), READ =>
        if remove { it.page()?.remove_locator_handler(handler) } else { it.page()?.locator_handler_done(handler) };
    RemoveLocatorHandler { handler: Id } on PAGE -> (), READ => it.page()?.remove_locator_handler(handler);

    /// While on, every request of the page or context raises `route`, and is held until it is answered.
    Intercept { enabled: bool } on PAGE_OR_CONTEXT -> (), if *enabled { Settings } else { READ } => match it.scope()? {
        Some(page) => page.set_intercepting(enabled).await?,
        None => it.context()?.set_intercepting(enabled).await?,
    };
    ContinueRequest(overrides: Overrides) on REQUEST -> (), READ => {
        if let Some(url) = &overrides.url {
            it.policy().check_url(url)?;
        }
        it.request()?.resume(overrides).await?
    };
    FulfillRequest(fulfilment: Fulfilment) on REQUEST_WITH_BODY -> (), READ => it.request()?.fulfil(fulfilment).await?;
    RedirectRequest { url: String } on REQUEST -> (), READ => {
        it.policy().check_url(&url)?;
        it.request()?.redirect(url).await?
    };
    AbortRequest { error_code: String } on REQUEST -> (), READ => it.request()?.abort(&error_code).await?;
    /// Waits for the request to finish.
    ResponseBody {} on REQUEST -> Body, READ => it.reply_with(it.request()?.body().await?);
    /// The headers as they were on the wire, cookies included.
    RawHeaders { of: Side } on REQUEST -> Vec<Header>, READ => it.request()?.raw_headers(of).await?;
    RequestSizes {} on REQUEST -> RequestSizes, READ => it.request()?.sizes().await?;
    /// An HTTP request with the context's cookies, base URL, headers, credentials and proxy.
    Fetch(request: FetchRequest) on CONTEXT_WITH_BODY -> Fetched,
    if request.only_reads() { READ } else { Settings } => {
        let context = it.context()?;
        context.note_opened(&request.url);
        let (response, body) = context.fetch(request, progress).await?;
        Fetched { response, body: it.reply_with(body) }
    };

    /// For `context.tracing`. A session has one trace, of all its contexts.
    StartTracing {} on NOTHING -> (), READ => it.session().start_tracing();
    StopTracing { path: Option<PathBuf> } on NOTHING -> (), READ => it.session().stop_tracing(path.as_deref()).await?;

    /// Waits for its end.
    DownloadResult {} on DOWNLOAD -> DownloadResult, READ => it.download()?.1.finished().await;
    SaveDownload { path: PathBuf } on DOWNLOAD -> (), READ =>
        files::save_download(it.policy(), &it.download()?.1, &path).await?;
    ReadDownload {} on DOWNLOAD -> Body, READ => it.reply_with(files::read_download(&it.download()?.1).await?);
    CancelDownload {} on DOWNLOAD -> (), READ => {
        let (context, download) = it.download()?;
        context.cancel_download(&download).await?
    };
    DeleteDownload {} on DOWNLOAD -> (), READ => it.download()?.1.delete().await;

    /// Resolves a specifier from the file `from`, or from the project folder. A package is NOT_SUPPORTED.
    ReadModule { specifier: String, #[ts(optional = nullable)] from: Option<PathBuf> } on NOTHING -> ModuleSource,
    READ => modules::read(it.policy(), &specifier, from.as_deref())?;
    /// Only inside the project folder.
    ReadFile { path: PathBuf } on NOTHING -> FileContents, READ =>
        FileContents::new(&path, it.reply_with(files::read(it.policy(), &path).await?));
    /// A HAR file, which may be in a zip. With `attachment`, that file beside it.
    ReadHar { path: PathBuf, attachment: Option<String> } on NOTHING -> Body, READ =>
        it.reply_with(har::read(it.policy(), &path, attachment).await?);
    WriteHar { path: PathBuf, text: String } on NOTHING -> (), READ => har::write(it.policy(), &path, text).await?;
    WriteFile { path: PathBuf, data: Base64 } on NOTHING -> (), READ => files::write(it.policy(), &path, &data).await?;
}
