//! One browser: its contexts, and which of them each new target belongs to.

use crate::cdp::commands::{browser, runtime, target};
use crate::cdp::{self, Session, Transport};
use crate::launch::{self, LaunchOptions, Process};
use crate::page::Page;
use crate::{Context, ContextOptions, Error, Result, ServiceWorker};
use futures_util::future::join_all;
use parking_lot::Mutex;
use serde::Deserialize;
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

/// The oldest version of Chromium on which the page engine has been seen to work.
const OLDEST_VERSION: u32 = 121;
/// A tab that the browser has put to sleep, or that shows a dialog, never answers.
const TAB_TIMEOUT: Duration = Duration::from_secs(3);
const NO_SANDBOX_ADVICE: &str = "Its sandbox cannot be set up here. Google Chrome's own package brings one that can. \
    As a last resort, and for sites that you trust, start Footlight with --no-sandbox.";

#[derive(Clone)]
pub struct Browser(Arc<Shared>);

type ContextListener = Box<dyn Fn(&Context) + Send + Sync>;

struct Shared {
    session: Session,
    process: Mutex<Option<Process>>,
    folder: PathBuf,
    version: Version,
    headless: bool,
    /// Set where we are a guest. It is told of each context as its first page appears.
    on_context: Option<ContextListener>,
    /// The profile's own context is under `None`.
    contexts: Mutex<HashMap<Option<String>, Context>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version {
    product: String,
    user_agent: String,
}

impl Version {
    fn number(&self) -> &str {
        self.product.rsplit('/').next().unwrap_or_default()
    }

    fn major(&self) -> Option<u32> {
        self.number().split('.').next()?.parse().ok()
    }

    fn checked(self) -> std::result::Result<Self, String> {
        if self.major().is_some_and(|major| major < OLDEST_VERSION) {
            return Err(format!("The browser is {}, and Footlight needs {OLDEST_VERSION} or later.", self.product));
        }
        Ok(self)
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct TargetInfo {
    pub target_id: String,
    pub r#type: String,
    pub url: String,
    pub opener_id: Option<String>,
    pub parent_frame_id: Option<String>,
    browser_context_id: Option<String>,
}

impl TargetInfo {
    /// An extension's is left alone: in a person's own browser, its requests and its powers are no test's business.
    fn is_site_service_worker(&self) -> bool {
        self.r#type == "service_worker" && self.url.starts_with("http")
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Attached {
    pub session_id: String,
    pub target_info: TargetInfo,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Detached {
    pub session_id: String,
}

impl Browser {
    /// Tries each browser of this machine until one starts.
    pub async fn launch(options: &LaunchOptions) -> Result<Self> {
        if let Some(address) = &options.cdp {
            return Self::greet(launch::connect(address).await?, options).await;
        }
        let (mut failures, mut lacks_sandbox) = (Vec::new(), false);
        for executable in options.find_executables()? {
            let started = launch::start(&executable, options).await?;
            let failure = match Self::greet(started, options).await {
                Err(Error::Launch(failure)) => failure,
                launched => return launched,
            };
            let is_about_sandbox = failure.contains("sandbox");
            lacks_sandbox |= is_about_sandbox;
            failures.push(format!("{}: {failure}", executable.display()));
            // Another browser would convert the profile to its own version.
            if options.profile.is_some() && !is_about_sandbox {
                break;
            }
        }
        failures.extend(lacks_sandbox.then(|| NO_SANDBOX_ADVICE.to_owned()));
        Err(Error::Launch(failures.join("\n")))
    }

    async fn greet((transport, process): (Transport, Process), options: &LaunchOptions) -> Result<Self> {
        let session = Session::root(transport);
        let version = session.call::<Version>(browser::GetVersionParams::default());
        let version = match tokio::time::timeout(launch::START_TIMEOUT, version).await {
            Ok(Ok(version)) => version.checked(),
            _ => Err(format!("The browser did not start.\n{}", process.last_output()).trim().to_owned()),
        };
        let version = match version {
            Ok(version) => version,
            Err(failure) => {
                process.end().await;
                return Err(Error::Launch(failure));
            }
        };
        let folder = process.folder.path().to_owned();
        let headless = !options.headed && process.is_ours();
        let process = Mutex::new(Some(process));
        Self::follow(Shared {
            session,
            folder,
            headless,
            on_context: None,
            process,
            version,
            contexts: Mutex::default(),
        })
        .await
    }

    /// Looks into a browser that another program drives. A guest sends no settings, holds up no target, and closes
    /// no context.
    pub async fn visit(
        socket: tokio::net::TcpStream,
        on_context: impl Fn(&Context) + Send + Sync + 'static,
    ) -> Result<Self> {
        let (reader, writer) = socket.into_split();
        let session = Session::root(Transport::pipes(writer, reader));
        let version = session.call(browser::GetVersionParams::default()).await?;
        Self::follow(Shared {
            session,
            folder: PathBuf::new(),
            headless: true,
            on_context: Some(Box::new(on_context)),
            process: Mutex::default(),
            version,
            contexts: Mutex::default(),
        })
        .await
    }

    async fn follow(shared: Shared) -> Result<Self> {
        let browser = Self(Arc::new(shared));
        let listener = browser.clone();
        browser.0.session.listen(move |method, params| listener.on_event(method, params));
        let watcher = browser.clone();
        tokio::spawn(async move {
            watcher.0.session.disconnected().cancelled().await;
            watcher.contexts().iter().for_each(|context| context.did_close(&Error::Disconnected));
        });
        browser.0.session.run(browser.auto_attach()).await?;
        Ok(browser)
    }

    /// New targets wait for us, so that their set-up comes before their first script.
    pub(crate) fn auto_attach(&self) -> target::SetAutoAttachParams {
        target::SetAutoAttachParams {
            auto_attach: true,
            wait_for_debugger_on_start: !self.is_guest(),
            flatten: Some(true),
            filter: None,
        }
    }

    /// Lets a new target run. A guest must not, since its host may still be setting it up.
    pub(crate) fn release(&self, target: &Session) {
        if !self.is_guest() {
            target.fire(runtime::RunIfWaitingForDebuggerParams::default());
        }
    }

    /// Lets a target that is none of our business run on, unobserved.
    pub(crate) fn let_go(&self, parent: &Session, session_id: String) {
        let (owner, target) = (parent.clone(), parent.child(&session_id));
        let detach = move || owner.fire(target::DetachFromTargetParams { session_id: Some(session_id.into()) });
        if self.is_guest() {
            detach();
        } else {
            target.send_then(runtime::RunIfWaitingForDebuggerParams::default(), move |_| detach());
        }
    }

    /// A context with nothing in it, like a private window.
    pub async fn new_context(&self, options: ContextOptions) -> Result<Context> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Created {
            browser_context_id: String,
        }

        let params = target::CreateBrowserContextParams {
            dispose_on_detach: Some(true),
            proxy_server: options.proxy.as_ref().map(|proxy| proxy.server.clone()),
            proxy_bypass_list: options.proxy.as_ref().map(|_| "<-loopback>".to_owned()),
            ..Default::default()
        };
        let created: Created = self.0.session.call(params).await?;
        self.add_context(Some(created.browser_context_id), options).await
    }

    /// The profile's own context, with its logins and the tabs that are open in it. Also gives the URLs of the tabs that do not
    /// answer, which are left out.
    pub async fn profile_context(&self, options: ContextOptions) -> Result<(Context, Vec<String>)> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Targets {
            target_infos: Vec<TargetInfo>,
        }

        let attach = |id: &String| target::AttachToTargetParams { target_id: id.clone().into(), flatten: Some(true) };
        let context = self.add_context(None, options).await?;
        let targets: Targets = self.0.session.call(target::GetTargetsParams::default()).await?;
        let join = async |tab: &TargetInfo| {
            if self.page_where(|page| page.target_id() == tab.target_id).is_some() {
                return None;
            }
            // It may have closed since the list was made.
            self.0.session.run(attach(&tab.target_id)).await.ok()?;
            tokio::time::timeout(TAB_TIMEOUT, context.page_for_target(&tab.target_id)).await.err()?;
            let page = self.page_where(|page| page.target_id() == tab.target_id)?;
            let session_id = Some(page.session().id().to_owned().into());
            let _ = self.0.session.run(target::DetachFromTargetParams { session_id }).await;
            Some(tab.url.clone())
        };
        let tabs: Vec<_> = targets.target_infos.iter().filter(|target| target.r#type == "page").map(join).collect();
        let silent_tabs = join_all(tabs).await.into_iter().flatten().collect();
        for target in targets.target_infos.iter().filter(|target| target.is_site_service_worker()) {
            if !context.service_workers().iter().any(|worker| worker.target_id() == target.target_id) {
                // It may have stopped for good since the list was made.

                let _ = self.0.session.run(attach(&target.target_id)).await;
            }
        }
        Ok((context, silent_tabs))
    }

    async fn add_context(&self, id: Option<String>, options: ContextOptions) -> Result<Context> {
        let context = Context::new(self.clone(), id.clone(), options);
        self.0.contexts.lock().insert(id, context.clone());
        context.apply_download_option().await?;
        Ok(context)
    }

    pub fn is_connected(&self) -> bool {
        !self.0.session.disconnected().is_cancelled()
    }

    /// `156.0.8078.73`
    pub fn version(&self) -> &str {
        self.0.version.number()
    }

    pub(crate) fn major_version(&self) -> Option<u32> {
        self.0.version.major()
    }

    /// Ends a browser that we started. One that we connected to is left running.
    pub async fn close(&self) {
        let Some(process) = self.0.process.lock().take() else { return };
        if process.is_ours() {
            self.0.session.fire(browser::CloseParams::default());
        }
        process.end().await;
    }

    pub(crate) fn sees_our_files(&self) -> bool {
        self.0.process.lock().as_ref().is_some_and(|process| process.sees_our_files)
    }

    pub(crate) fn session(&self) -> &Session {
        &self.0.session
    }

    pub(crate) fn user_agent(&self) -> &str {
        &self.0.version.user_agent
    }

    pub fn is_headless(&self) -> bool {
        self.0.headless
    }

    pub fn is_guest(&self) -> bool {
        self.0.on_context.is_some()
    }

    pub(crate) fn downloads_folder(&self) -> PathBuf {
        self.0.folder.join("downloads")
    }

    pub(crate) fn forget(&self, context: Option<&String>) {
        self.0.contexts.lock().remove(&context.cloned());
    }

    fn contexts(&self) -> Vec<Context> {
        self.0.contexts.lock().values().cloned().collect()
    }

    fn page_where(&self, wanted: impl Fn(&Page) -> bool) -> Option<Page> {
        self.contexts().iter().flat_map(Context::all_pages).find(wanted)
    }

    fn on_event(&self, method: &str, params: &str) {
        match method {
            "Target.attachedToTarget" => cdp::on(params, |event| self.on_attached(event)),
            "Target.detachedFromTarget" => cdp::on(params, |event: Detached| {
                if let Some(page) = self.page_where(|page| page.session().id() == event.session_id) {
                    page.did_close(&Error::Closed);
                    // Nothing tells of a context's end.
                    if self.is_guest() && page.context().all_pages().is_empty() {
                        page.context().did_close(&Error::Closed);
                    }
                }
                let mut workers = self.contexts().into_iter().flat_map(|context| context.service_workers());
                if let Some(worker) = workers.find(|worker| worker.session().id() == event.session_id) {
                    worker.did_close(&Error::Closed);
                }
            }),
            "Browser.downloadWillBegin" => {
                cdp::on(params, |event| self.contexts().iter().for_each(|context| context.on_download(&event)));
            }
            "Browser.downloadProgress" => {
                cdp::on(params, |event| self.contexts().iter().for_each(|it| it.on_download_progress(&event)));
            }
            _ => {}
        }
    }

    fn on_attached(&self, Attached { session_id, target_info }: Attached) {
        if let Some(on_context) = self.0.on_context.as_ref().filter(|_| target_info.r#type == "page")
            && !self.0.contexts.lock().contains_key(&target_info.browser_context_id)
        {
            let context =
                Context::new(self.clone(), target_info.browser_context_id.clone(), ContextOptions::unchanged());
            self.0.contexts.lock().insert(target_info.browser_context_id.clone(), context.clone());
            on_context(&context);
        }
        let contexts = self.0.contexts.lock();
        let context = contexts.get(&target_info.browser_context_id).or(contexts.get(&None)).cloned();
        drop(contexts);
        let session = self.0.session.child(&session_id);
        match context {
            Some(context) if target_info.r#type == "page" => Page::attach(&context, session, target_info),
            Some(context) if target_info.is_site_service_worker() && !self.is_guest() => {
                ServiceWorker::attach(&context, session, target_info);
            }
            _ => self.let_go(&self.0.session, session_id),
        }
    }
}
