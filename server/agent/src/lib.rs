//! The agent methods of `/ws`. They read the page through the driver, and act through the autopilot's tools.

mod act;
mod observe;
mod query;
mod wait;

use footlight_autopilot::tools::{NAVIGATION_TIMEOUT, check_no_dialog};
use footlight_autopilot::{Settings, SharedTools};
use footlight_driver::{Error, Page};
use footlight_protocol::ErrorCode;
use footlight_protocol::agent::Acknowledged;
use footlight_protocol::agent::AgentRequest;
use footlight_protocol::agent::AgentStatus;
use footlight_protocol::invalid;
use footlight_session::{RedactedJson, Result, Session};
use parking_lot::Mutex;
use serde_json::{Map, Value};
use std::sync::Arc;
use std::time::Duration;

const CONTEXT_OPTIONS: &[&str] =
    &["viewport", "locale", "timezoneId", "colorScheme", "reducedMotion", "offline", "testIdAttribute"];

pub struct Agent {
    session: Session,
    settings: Settings,
    /// The default of the agent methods.
    timeout: Mutex<Duration>,
    tools: Arc<SharedTools>,
}

impl Agent {
    pub fn new(session: &Session, settings: Settings, tools: Arc<SharedTools>) -> Self {
        Self { session: session.clone(), timeout: Mutex::new(settings.timeout), settings, tools }
    }

    pub async fn answer(&self, request: AgentRequest, timeout: Option<Duration>) -> Result<RedactedJson> {
        let usual = *self.timeout.lock();
        let navigates = matches!(
            request,
            AgentRequest::Navigate(_) | AgentRequest::NavigateBack(_) | AgentRequest::ResetAppState(_)
        );
        let timeout =
            timeout.unwrap_or(if navigates && !usual.is_zero() { usual.max(NAVIGATION_TIMEOUT) } else { usual });
        let work = Box::pin(self.dispatch(request, timeout));
        let result = self.session.stop_signal().run_until_cancelled(work).await.unwrap_or(Err(Error::Cancelled.into()));
        if result.as_ref().is_err_and(|failure| failure.code == ErrorCode::Timeout)
            && let Some(page) = self.session.shown_page()
        {
            self.session.unstick(page);
        }
        result
    }

    async fn dispatch(&self, request: AgentRequest, timeout: Duration) -> Result<RedactedJson> {
        use AgentRequest::*;
        let secrets = self.session.secrets();
        Ok(match &request {
            ListElements(it) => secrets.reply(it, self.list_elements(&it.0, timeout).await?),
            GetElementDetails(it) => secrets.reply(it, self.element_details(&it.element_id, timeout).await?),
            GetTreeSnapshot(it) => secrets.reply(it, self.tree(it.include_children != Some(false), timeout).await?),
            GetScreenSummary(it) => secrets.reply(it, self.screen_summary(timeout).await?),
            WaitForElement(it) => secrets.reply(it, self.wait_for_element(&it.selector.parse()?, timeout).await?),
            WaitForNoElement(it) => secrets.reply(it, self.wait_for_no_element(&it.selector.parse()?, timeout).await?),
            WaitForText(it) => secrets.reply(it, self.wait_for_text(&it.text, timeout).await?),
            WaitForRoute(it) => secrets.reply(it, self.wait_for_route(&it.route_name, timeout).await?),
            GetErrors(it) => secrets.reply(it, self.errors(it.since_timestamp)),
            GetLogs(it) => secrets.reply(it, self.logs(it.level, it.since_timestamp)),
            GetPerformanceMetrics(it) => secrets.reply(it, self.performance(it.window_ms, timeout).await?),
            CaptureScreenshot(it) => {
                secrets.reply(it, self.screenshot(it.full_page == Some(true), it.rect, timeout).await?)
            }
            SetConfig(it) => secrets.reply(it, self.set_config(it.0.clone(), timeout).await?),
            SubscribeErrors(_) | UnsubscribeErrors(_) => return Err(invalid("Errors are streamed by the socket.")),
            Tap(_) | TapElement(_) | DoubleTap(_) | LongPress(_) | EnterText(_) | Submit(_) | Scroll(_) | Drag(_)
            | Navigate(_) | NavigateBack(_) | AnswerDialog(_) | ResetAppState(_) => {
                let result = self.act(request, timeout).await?;
                secrets.mask().redact(result).to_json()
            }
        })
    }

    /// The tab in view, if it can answer.
    async fn page(&self) -> Result<Page> {
        let page = self.session.page_in_view().await?;
        check_no_dialog(&page).map(|()| page)
    }

    async fn set_config(&self, mut config: Map<String, Value>, timeout: Duration) -> Result<Acknowledged> {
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
        Ok(Acknowledged { status: AgentStatus::Ok })
    }
}
