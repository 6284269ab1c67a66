//! A session as outside agents use it: by the agent methods, and by the tools over MCP.

mod act;
mod observe;
mod query;
mod selector;
mod turn;
mod wait;

pub use selector::Selector;
pub use turn::{ToolAnswer, Turn};

use crate::desk::Desk;
use crate::guard::Guard;
use crate::observation::References;
use crate::tools::{NAVIGATION_TIME, Toolbox, check_no_dialog};
use crate::{Settings, invalid};
use footlight_driver::{Error, Page};
use footlight_protocol::ErrorCode;
use footlight_protocol::agent::AgentRequest;
use footlight_session::{Result, Session};
use parking_lot::Mutex;
use serde_json::{Map, Value, json};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

const CONTEXT_OPTIONS: &[&str] =
    &["viewport", "locale", "timezoneId", "colorScheme", "reducedMotion", "offline", "testIdAttribute"];

pub struct Agent {
    session: Session,
    settings: Settings,
    /// The default of the agent methods.
    timeout: Mutex<Duration>,
    desk: Arc<Desk>,
    references: Arc<Mutex<References>>,
    /// Held for each action, so that they happen one at a time. It keeps their steps.
    toolbox: tokio::sync::Mutex<Option<Toolbox>>,
    /// That of MCP, made at its first call.
    guard: OnceLock<Arc<Guard>>,
}

impl Agent {
    pub(crate) fn new(
        session: &Session,
        settings: Settings,
        desk: Arc<Desk>,
        references: Arc<Mutex<References>>,
    ) -> Self {
        let (session, timeout) = (session.clone(), Mutex::new(settings.timeout));
        Self { session, settings, timeout, desk, references, toolbox: Default::default(), guard: OnceLock::new() }
    }

    /// The answer is not masked yet.
    pub async fn answer(&self, request: AgentRequest, timeout: Option<Duration>) -> Result<Value> {
        let usual = *self.timeout.lock();
        let navigates = matches!(
            request,
            AgentRequest::Navigate { .. } | AgentRequest::NavigateBack {} | AgentRequest::ResetAppState {}
        );
        let timeout = timeout.unwrap_or(if navigates && !usual.is_zero() { usual.max(NAVIGATION_TIME) } else { usual });
        let work = Box::pin(self.dispatch(request, timeout));
        let result = self.session.stop_signal().run_until_cancelled(work).await.unwrap_or(Err(Error::Cancelled.into()));
        if result.as_ref().is_err_and(|failure| failure.code == ErrorCode::Timeout) {
            self.session.shown_page().into_iter().for_each(|page| self.session.unstick(page));
        }
        result
    }

    async fn dispatch(&self, request: AgentRequest, timeout: Duration) -> Result<Value> {
        use AgentRequest::*;
        match request {
            ListElements(filter) => self.list_elements(&filter, timeout).await,
            GetElementDetails { element_id } => self.element_details(&element_id, timeout).await,
            GetTreeSnapshot { include_children } => self.tree(include_children != Some(false), timeout).await,
            GetScreenSummary {} => self.screen_summary(timeout).await,

            WaitForElement { selector } => self.wait_for_element(&selector.parse()?, timeout).await,
            WaitForNoElement { selector } => self.wait_for_no_element(&selector.parse()?, timeout).await,
            WaitForText { text } => self.wait_for_text(&text, timeout).await,
            WaitForRoute { route_name } => self.wait_for_route(&route_name, timeout).await,

            GetErrors { since_timestamp } => Ok(self.errors(since_timestamp)),
            GetLogs { level, since_timestamp } => Ok(self.logs(level, since_timestamp)),
            GetPerformanceMetrics { window_ms } => self.performance(window_ms, timeout).await,
            CaptureScreenshot { full_page, rect } => self.screenshot(full_page == Some(true), rect, timeout).await,
            SetConfig(config) => self.set_config(config, timeout).await,
            SubscribeErrors {} | UnsubscribeErrors {} => Err(invalid("Errors are streamed by the socket.")),
            action => self.act(action, timeout).await,
        }
    }

    /// The tab in view, if it can answer.
    async fn page(&self) -> Result<Page> {
        let page = self.session.page_in_view().await?;
        check_no_dialog(&page).map(|()| page)
    }

    async fn set_config(&self, mut config: Map<String, Value>, timeout: Duration) -> Result<Value> {
        config.remove("sessionId");
        let new_timeout = config.remove("timeoutMs").is_some();
        if let Some(unknown) = config.keys().find(|name| !CONTEXT_OPTIONS.contains(&name.as_str())) {
            let known = CONTEXT_OPTIONS.join(", ");
            return Err(invalid(format!("setConfig has no setting {unknown:?}. It takes: timeoutMs, {known}.")));
        }
        if !config.is_empty() {
            let _lease = self.session.lease(footlight_session::Owner::Agent).await?;
            let context = self.page().await?.context().clone();
            let zone = |zone: Value| Map::from_iter([("timezoneId".to_owned(), zone)]);
            let before = context.options().timezone_id.filter(|_| config.contains_key("timezoneId"));
            // Chromium checks a time zone only when none is set.
            if before.is_some() {
                context.configure(zone(Value::Null)).await?;
            }
            if let Err(error) = context.configure(config).await {
                if let Some(before) = before {
                    context.configure(zone(before.into())).await?;
                }
                return Err(invalid(format!("setConfig: {error}")));
            }
        }
        if new_timeout {
            *self.timeout.lock() = timeout;
        }
        Ok(json!({ "status": "ok" }))
    }
}
