//! One browser: its contexts, and which of them each new target belongs to.

use crate::cdp::{self, Session, without_nulls};
use crate::launch::{self, LaunchOptions, Process};
use crate::page::Page;
use crate::{Context, ContextOptions, Error, Result, ServiceWorker};
use parking_lot::Mutex;
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

const START_TIME: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub struct Browser(Arc<Shared>);

struct Shared {
    session: Session,
    process: Mutex<Option<Process>>,
    folder: PathBuf,
    version: Version,
    headless: bool,
    has_no_viewer: bool,
    /// The profile's own context is under `None`.
    contexts: Mutex<HashMap<Option<String>, Context>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version {
    product: String,
    user_agent: String,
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

/// New targets wait for us, so that their set-up comes before their first script.
pub(crate) fn auto_attach() -> Value {
    json!({ "autoAttach": true, "waitForDebuggerOnStart": true, "flatten": true })
}

/// Lets a target that is none of our business run on, unobserved.
pub(crate) fn let_go(parent: &Session, session_id: String) {
    let owner = parent.clone();
    parent.child(&session_id).send_then("Runtime.runIfWaitingForDebugger", json!({}), move |_| {
        owner.fire("Target.detachFromTarget", json!({ "sessionId": session_id }));
    });
}

impl Browser {
    pub async fn launch(options: &LaunchOptions) -> Result<Self> {
        let (transport, process) = launch::start(options).await?;
        let session = Session::root(transport);
        let version = tokio::time::timeout(START_TIME, session.call("Browser.getVersion", json!({}))).await;
        let Ok(Ok(version)) = version else {
            let output = process.last_output();
            process.end().await;
            return Err(Error::Launch(format!("The browser did not start.\n{output}").trim().to_owned()));
        };
        let browser = Self(Arc::new(Shared {
            session,
            folder: process.folder.path().to_owned(),
            headless: !options.headed && process.is_ours(),
            has_no_viewer: options.has_no_viewer,
            process: Mutex::new(Some(process)),
            version,
            contexts: Mutex::default(),
        }));

        let listener = browser.clone();
        browser.0.session.listen(move |method, params| listener.on_event(method, params));
        let watcher = browser.clone();
        tokio::spawn(async move {
            watcher.0.session.disconnected().cancelled().await;
            watcher.contexts().iter().for_each(|context| context.did_close(&Error::Disconnected));
        });
        browser.0.session.run("Target.setAutoAttach", auto_attach()).await?;
        Ok(browser)
    }

    /// A context with nothing in it, like a private window.
    pub async fn new_context(&self, options: ContextOptions) -> Result<Context> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Created {
            browser_context_id: String,
        }

        let server = options.proxy.as_ref().map(|proxy| &proxy.server);
        let params = json!({ "disposeOnDetach": true, "proxyServer": server, "proxyBypassList": server.and(Some("<-loopback>")) });
        let created: Created = self.0.session.call("Target.createBrowserContext", without_nulls(params)).await?;
        self.add_context(Some(created.browser_context_id), options).await
    }

    /// The profile's own context, with its logins and the tabs that are open in it.
    pub async fn profile_context(&self, options: ContextOptions) -> Result<Context> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Targets {
            target_infos: Vec<TargetInfo>,
        }

        let context = self.add_context(None, options).await?;
        let targets: Targets = self.0.session.call("Target.getTargets", json!({})).await?;
        for target in targets.target_infos.iter().filter(|target| target.r#type == "page") {
            if self.page_where(|page| page.target_id() == target.target_id).is_none() {
                let params = json!({ "targetId": target.target_id, "flatten": true });
                self.0.session.run("Target.attachToTarget", params).await?;
                context.page_for_target(&target.target_id).await?;
            }
        }
        for target in targets.target_infos.iter().filter(|target| target.is_site_service_worker()) {
            if !context.service_workers().iter().any(|worker| worker.target_id() == target.target_id) {
                // It may have stopped for good since the list was made.
                let params = json!({ "targetId": target.target_id, "flatten": true });
                let _ = self.0.session.run("Target.attachToTarget", params).await;
            }
        }
        Ok(context)
    }

    async fn add_context(&self, id: Option<String>, options: ContextOptions) -> Result<Context> {
        let context = Context::new(self.clone(), id.clone(), options);
        self.0.contexts.lock().insert(id, context.clone());
        context.apply_download_option().await?;
        Ok(context)
    }

    pub fn context_count(&self) -> usize {
        self.0.contexts.lock().len()
    }

    pub fn is_connected(&self) -> bool {
        !self.0.session.disconnected().is_cancelled()
    }

    /// `156.0.8078.73`
    pub fn version(&self) -> &str {
        self.0.version.product.rsplit('/').next().unwrap_or_default()
    }

    pub(crate) fn major_version(&self) -> Option<u32> {
        self.version().split('.').next()?.parse().ok()
    }

    /// Ends a browser that we started. One that we connected to is left running.
    pub async fn close(&self) {
        let Some(process) = self.0.process.lock().take() else { return };
        if process.is_ours() {
            self.0.session.fire("Browser.close", json!({}));
        }
        process.end().await;
    }

    pub(crate) fn is_ours(&self) -> bool {
        self.0.process.lock().as_ref().is_some_and(Process::is_ours)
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

    /// Whether nobody can come to look at its pages, in a window or in the live view.
    pub(crate) fn is_unseen(&self) -> bool {
        self.0.headless && self.0.has_no_viewer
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
        let contexts = self.0.contexts.lock();
        let context = contexts.get(&target_info.browser_context_id).or(contexts.get(&None)).cloned();
        drop(contexts);
        let session = self.0.session.child(&session_id);
        match context {
            Some(context) if target_info.r#type == "page" => Page::attach(&context, session, target_info),
            Some(context) if target_info.is_site_service_worker() => {
                ServiceWorker::attach(&context, session, target_info);
            }
            _ => let_go(&self.0.session, session_id),
        }
    }
}
