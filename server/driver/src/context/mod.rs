//! A browser context: its pages, its options and the stream of its events.

mod clipboard;
mod cookies;
mod download;
mod fetch;
mod new_pages;
mod options;
mod permissions;
mod storage;
mod workers;

pub use cookies::Cookie;
pub use download::{Download, DownloadResult};
pub(crate) use fetch::install_tls_provider;
pub use fetch::{FetchRequest, FetchResponse, http_client, http_client_for};
pub use options::{AppCredentials, ContextOptions, Credentials, Media, Proxy, ServiceWorkers, device, device_names};
pub use storage::StorageState;

use crate::cdp::Command;
use crate::cdp::commands::{browser, target};
use crate::network::Requester;
use crate::recording::Listening;
use crate::{Browser, Error, Event, Frame, Id, Page, PageCode, Request, Result, ServiceWorker, next_id};
use futures_util::future::{BoxFuture, join_all, try_join_all};
use parking_lot::Mutex;
use serde_json::{Map, Value};
use std::collections::HashSet;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;
use tokio::sync::mpsc;

#[derive(Clone)]
pub struct Context(Arc<Shared>);

struct Shared {
    id: Id,
    closed: tokio_util::sync::CancellationToken,
    listening: Listening,
    file_source: std::sync::OnceLock<crate::past::FileSource>,
    browser: Browser,
    cdp_id: Option<String>,
    pages: Mutex<Vec<Page>>,
    /// Pages that have crashed, and their frames. That stays the reason for their absence once they are closed.
    crashed: Mutex<Vec<Id>>,
    service_workers: Mutex<Vec<ServiceWorker>>,
    /// Held while a page of our own is being made, so that it is known for one when it attaches.
    creating: tokio::sync::RwLock<()>,
    settings: Mutex<Settings>,
    subscribers: Mutex<Vec<EventSender>>,
    downloads: Mutex<Vec<Download>>,
    /// Where pages have been, and so where there may be storage to save.
    origins: Mutex<BTreeSet<String>>,
    permissions: Mutex<HashMap<Option<String>, HashSet<browser::PermissionType>>>,
}

/// What every page of the context is set up with.
#[derive(Clone)]
pub(crate) struct Settings {
    pub options: ContextOptions,
    pub init_scripts: Vec<InitScript>,
    pub intercepting: bool,
    pub has_binding: bool,
    /// The network and the CPU are held back.
    pub is_slow: bool,
    /// The next page is ours alone, and nobody hears of it.
    pub hiding_pages: bool,
    pub file_filter: Option<UrlFilter>,
    pub navigation_gate: Option<NavigationGate>,
}

impl Settings {
    pub fn scripts_for(&self, page: Id) -> Vec<&InitScript> {
        let own = self.init_scripts.iter().filter(|script| script.page.is_none_or(|only| only == page));
        workers::blocking_script(&self.options).into_iter().chain(own).collect()
    }
}

type UrlFilter = Arc<dyn Fn(&str) -> bool + Send + Sync>;

/// Is given the page, the URL, and whether it is the first document of an iframe. The request waits for the answer.
pub type NavigationGate = Arc<dyn Fn(Id, String, bool) -> BoxFuture<'static, bool> + Send + Sync>;

/// Takes each event with the id of its context.
pub type EventSender = mpsc::UnboundedSender<(Id, Event)>;

#[derive(Clone)]
pub(crate) struct InitScript {
    pub id: Id,
    /// The one page that it is for, if not for all.
    pub page: Option<Id>,
    pub source: Arc<str>,
    /// The name of an isolated world, in whose existing documents it runs too.
    pub world: Option<&'static str>,
}

impl Context {
    pub(crate) fn new(browser: Browser, cdp_id: Option<String>, options: ContextOptions) -> Self {
        let settings = Settings {
            options,
            init_scripts: Vec::new(),
            intercepting: false,
            has_binding: false,
            is_slow: false,
            hiding_pages: false,
            file_filter: None,
            navigation_gate: None,
        };
        Self(Arc::new(Shared {
            id: next_id(),
            closed: Default::default(),
            listening: Listening::default(),
            file_source: Default::default(),
            browser,
            cdp_id,
            pages: Mutex::default(),
            crashed: Mutex::default(),
            service_workers: Mutex::default(),
            creating: tokio::sync::RwLock::default(),
            settings: Mutex::new(settings),
            subscribers: Mutex::default(),
            downloads: Mutex::default(),
            origins: Mutex::default(),
            permissions: Mutex::default(),
        }))
    }

    pub fn id(&self) -> Id {
        self.0.id
    }

    pub fn is_open(&self) -> bool {
        !self.0.closed.is_cancelled() && self.0.browser.is_connected()
    }

    /// Whether it is the browser's own profile, whose cookies and tabs are the user's.
    pub fn is_profile(&self) -> bool {
        self.0.cdp_id.is_none()
    }

    pub(crate) fn listening(&self) -> &Listening {
        &self.0.listening
    }

    pub(crate) fn file_source(&self) -> &std::sync::OnceLock<crate::past::FileSource> {
        &self.0.file_source
    }

    pub fn browser(&self) -> &Browser {
        &self.0.browser
    }

    pub fn options(&self) -> ContextOptions {
        self.0.settings.lock().options.clone()
    }

    pub(crate) fn settings(&self) -> Settings {
        self.0.settings.lock().clone()
    }

    /// Sends events from now on, after some that describe what already exists. The last is `ContextClosed`.
    pub fn subscribe(&self, sender: &EventSender) {
        let mut existing = vec![self.configured()];
        existing.extend(self.pages().iter().map(Page::announcement));
        existing.extend(self.service_workers().iter().map(ServiceWorker::announcement));
        for event in existing {
            let _ = sender.send((self.0.id, event));
        }
        self.0.subscribers.lock().push(sender.clone());
    }

    /// Puts an event in line behind all that came before it.
    pub fn emit(&self, event: &Event) {
        self.0.subscribers.lock().retain(|subscriber| subscriber.send((self.0.id, event.clone())).is_ok());
    }

    fn configured(&self) -> Event {
        let ContextOptions { base_url, test_id_attribute, is_mobile, has_touch, .. } = self.options();
        Event::Configured {
            base_url,
            test_id_attribute,
            is_mobile,
            has_touch,
            browser_version: self.0.browser.version().to_owned(),
        }
    }

    /// The open pages, oldest first.
    pub fn pages(&self) -> Vec<Page> {
        self.all_pages().into_iter().filter(Page::is_announced).collect()
    }

    /// With those that are hidden or not yet ready.
    pub(crate) fn all_pages(&self) -> Vec<Page> {
        self.0.pages.lock().clone()
    }

    pub fn page(&self, id: Id) -> Result<Page> {
        self.0.pages.lock().iter().find(|page| page.id() == id).cloned().ok_or_else(|| self.missing(id))
    }

    pub fn frame(&self, id: Id) -> Result<Frame> {
        let pages = self.all_pages();
        let has_lost_it = |page: &Page| page.state().detached_frames.contains(&id);
        let missing = || if pages.iter().any(has_lost_it) { Error::FrameDetached } else { self.missing(id) };
        pages.iter().find_map(|page| page.frame(id)).ok_or_else(missing)
    }

    pub async fn answer_dialog(&self, id: Id, accept: bool, text: Option<&str>) -> Result {
        let page = self.all_pages().into_iter().find(|page| page.dialog().is_some_and(|dialog| dialog.id == id));
        let verb = if accept { "accept" } else { "dismiss" };
        page.ok_or_else(|| Error::invalid(format!("Cannot {verb} dialog which is already handled!")))?
            .answer_dialog(accept, text)
            .await
    }

    /// Waits for it to close, or for the browser to go.
    pub async fn ended(&self) -> Error {
        self.0.closed.cancelled().await;
        self.gone()
    }

    /// Undoes what only a running script can keep up, such as routes, which would hold requests for ever.
    pub async fn forget_script(&self) -> Result {
        for page in self.all_pages() {
            let handlers = page.update(|state| {
                state.intercepting = false;
                std::mem::take(&mut state.locator_handlers)
            });
            drop(handlers);
        }
        self.set_intercepting(false).await
    }

    pub fn request(&self, id: Id) -> Option<Request> {
        let pages = self.all_pages().into_iter().map(Requester::Page);
        let workers = self.service_workers().into_iter().map(Requester::ServiceWorker);
        pages.chain(workers).find_map(|requester| requester.request(id))
    }

    /// Why something of this context is no longer there.
    pub fn gone(&self) -> Error {
        if self.0.browser.is_connected() { Error::Closed } else { Error::Disconnected }
    }

    fn missing(&self, page_or_frame: Id) -> Error {
        if self.0.crashed.lock().contains(&page_or_frame) { Error::Crashed } else { self.gone() }
    }

    pub(crate) fn note_crash(&self, page: &Page) {
        let frames = page.frames();
        self.0.crashed.lock().extend(frames.iter().map(Frame::id).chain([page.id()]));
    }

    pub(crate) fn add_page(&self, page: Page) {
        self.0.pages.lock().push(page);
    }

    pub(crate) fn remove_page(&self, id: Id) {
        self.0.pages.lock().retain(|page| page.id() != id);
        self.0.settings.lock().init_scripts.retain(|script| script.page != Some(id));
    }

    /// Makes `storage_state` look at its origin.
    pub fn note_visit(&self, url: &str) {
        if let Some(url) = url::Url::parse(url).ok().filter(|url| url.scheme().starts_with("http")) {
            self.0.origins.lock().insert(url.origin().ascii_serialization());
        }
    }

    /// For a browser-wide command that is to apply to this context.
    async fn browser_context_id(&self) -> Result<Option<browser::BrowserContextId>> {
        #[derive(serde::Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Made {
            browser_context_ids: Vec<String>,
        }

        let mut id = self.0.cdp_id.clone();
        // A guest knows every context by an id, but the profile's own must be asked for with none.
        if self.0.browser.is_guest() {
            let made: Made = self.0.browser.session().call(target::GetBrowserContextsParams::default()).await?;
            id = id.filter(|id| made.browser_context_ids.contains(id));
        }
        Ok(id.map(Into::into))
    }

    async fn run(&self, command: impl Into<Command>) -> Result {
        self.0.browser.session().run(command).await
    }

    /// It is closed to us at once. The future tells when the browser has disposed of it.
    pub fn close(&self) -> impl Future<Output = Result> + use<> {
        let id = self.0.cdp_id.as_ref().filter(|_| self.is_open() && !self.0.browser.is_guest());
        let disposed = id.map(|id| self.0.browser.session().run(target::DisposeBrowserContextParams::new(id.clone())));
        self.did_close(&Error::Closed);
        async move {
            match disposed {
                Some(disposed) => disposed.await,
                None => Ok(()),
            }
        }
    }

    pub(crate) fn did_close(&self, why: &Error) {
        self.all_pages().iter().for_each(|page| page.did_close(why));
        self.service_workers().iter().for_each(|worker| worker.did_close(why));
        self.0.browser.forget(self.0.cdp_id.as_ref());
        self.0.closed.cancel();
        self.emit(&Event::ContextClosed);
        self.0.subscribers.lock().clear();
        self.0.downloads.lock().drain(..).for_each(|download| download.discard());
    }

    /// Changes the settings and brings every page and worker in line. If the browser refuses them, the old ones return.
    pub(crate) async fn change(&self, edit: impl FnOnce(&mut Settings)) -> Result {
        let before = self.options();
        edit(&mut self.0.settings.lock());
        let apply = || try_join_all(self.all_pages().into_iter().map(async |page| page.apply_settings().await));
        let applied = apply().await;
        if applied.is_err() {
            self.0.settings.lock().options = before;
            apply().await?;
        }
        join_all(self.service_workers().iter().map(ServiceWorker::apply_settings)).await;
        applied.map(drop)
    }

    /// Changes the options that are named in `changes`, under Playwright's names.
    pub async fn configure(&self, changes: Map<String, Value>) -> Result {
        let (resizes, names_downloads) = (changes.contains_key("viewport"), changes.contains_key("acceptDownloads"));
        let options = self.options().merged(changes)?;
        self.change(|settings| settings.options = options).await?;
        if names_downloads {
            self.apply_download_option().await?;
        }
        self.emit(&self.configured());
        for page in self.pages().iter().filter(|_| resizes) {
            self.emit(&Event::Viewport { page: page.id(), viewport: page.viewport() });
        }
        Ok(())
    }

    pub async fn slow_down(&self) -> Result {
        self.change(|settings| settings.is_slow = true).await
    }

    /// While on, every request is held and raises `Event::Route`.
    pub async fn set_intercepting(&self, intercepting: bool) -> Result {
        self.change(|settings| settings.intercepting = intercepting).await
    }

    /// Blocks each `file:` URL that `allows` refuses, whichever link, frame or script asks for it.
    pub async fn filter_files(&self, allows: impl Fn(&str) -> bool + Send + Sync + 'static) -> Result {
        self.change(|settings| settings.file_filter = Some(Arc::new(allows))).await
    }

    /// Holds each request for a document, redirects and popups included, until the gate lets it leave.
    pub async fn gate_navigations(&self, gate: NavigationGate) -> Result {
        self.change(|settings| settings.navigation_gate = Some(gate)).await
    }

    pub fn lift_navigation_gate(&self) {
        self.0.settings.lock().navigation_gate = None;
        self.all_pages().iter().for_each(|page| drop(page.apply_settings()));
        self.service_workers().iter().for_each(|worker| drop(worker.apply_settings()));
    }

    /// Lets pages raise `Event::Binding`.
    pub async fn enable_binding(&self) -> Result {
        self.change(|settings| settings.has_binding = true).await
    }

    pub async fn add_init_script(&self, page: Option<&Page>, code: &PageCode, arg: &Value) -> Result<Id> {
        let id = next_id();
        let script = InitScript { id, page: page.map(Page::id), source: code.as_init_script(arg)?.into(), world: None };
        self.change(|settings| settings.init_scripts.push(script)).await?;
        Ok(id)
    }

    pub async fn remove_init_script(&self, id: Id) -> Result {
        self.change(|settings| settings.init_scripts.retain(|script| script.id != id)).await
    }

    /// For an address that the user has asked for, as opposed to one that a page has led to.
    pub fn note_opened(&self, url: &str) {
        if let Some(app) = self.0.settings.lock().options.app_credentials.as_mut().filter(|_| url.starts_with("http")) {
            app.first_opened.get_or_insert_with(|| url.to_owned());
        }
    }

    /// Resolves a URL against the base URL. One that cannot be resolved is left for the browser to refuse.
    pub fn resolve_url(&self, url: &str) -> String {
        let base = self.0.settings.lock().options.base_url.as_deref().and_then(|base| url::Url::parse(base).ok());
        match url::Url::options().base_url(base.as_ref()).parse(url) {
            // Playwright reads `localhost:3000` as an address, not as a scheme.
            Ok(parsed) if parsed.scheme() == "localhost" => format!("http://{url}"),
            Ok(parsed) => parsed.into(),
            Err(_) if url.starts_with("localhost") || url.starts_with("127.0.0.1") => format!("http://{url}"),
            Err(_) => url.to_owned(),
        }
    }
}
