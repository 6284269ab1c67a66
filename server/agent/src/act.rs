//! The agent methods that act. Each finds its elements, and then is one of the tools.

use crate::Agent;
use crate::invalid;
use footlight_autopilot::tools::{Options, Target, Tool};
use footlight_autopilot::{Selector, Turn};
use footlight_driver::{Described, Element, Progress};
use footlight_protocol::agent::ActionResult;
use footlight_protocol::agent::AgentStatus;
use footlight_protocol::agent::OpenDialog;
use footlight_protocol::agent::{self, AgentRequest};
use footlight_protocol::call_log::Caller;
use footlight_protocol::view::Button;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Result, milliseconds};
use std::time::{Duration, Instant};

/// Flutter and Android take 500 ms for a long press.
const LONG_PRESS_MS: u32 = 700;
/// An element that turns up at the last moment still gets this long to be acted on.
const LEAST_ACTION_TIME: Duration = Duration::from_millis(250);
const SUBMIT_BUTTON: &str =
    "button:not([type=button], [type=reset]):visible, input:is([type=submit], [type=image]):visible";

/// What a request comes to on the page as it is now.
struct Plan {
    tool: Tool,
    matched: Option<String>,
}

fn selector_of(request: &AgentRequest) -> Option<&str> {
    use AgentRequest::*;
    match request {
        Tap(it) => Some(&it.selector),
        DoubleTap(it) => Some(&it.selector),
        LongPress(it) => Some(&it.selector),
        EnterText(it) => Some(&it.selector),
        Drag(it) => Some(&it.from_selector),
        TapElement(it) => Some(&it.element_id),
        Submit(it) => it.selector.as_deref(),
        Scroll(it) => it.container_selector.as_deref(),
        _ => None,
    }
}

fn click(target: Target, double: bool) -> Tool {
    Tool::click(target, double, Button::Left)
}

impl Agent {
    pub(crate) async fn act(&self, request: AgentRequest, timeout: Duration) -> Result<ActionResult> {
        let started = Instant::now();
        // In whole tenths of a second, so that an error names the timeout that was given.
        let spent = || Duration::from_millis(milliseconds(started.elapsed()) / 100 * 100);
        let left = || {
            if timeout.is_zero() {
                timeout
            } else {
                timeout.saturating_sub(spent()).max(LEAST_ACTION_TIME.min(timeout))
            }
        };
        let named = |mut failure: Failure| {
            if failure.details.selector.is_none() {
                failure.details.selector = selector_of(&request).map(str::to_owned);
            }
            failure
        };
        loop {
            let Plan { tool, matched } = self.plan(&request, left()).await.inspect_err(|failure| {
                self.tools.note(
                    &format!("// {}", selector_of(&request).unwrap_or_default().replace('\n', " ")),
                    &Err(failure.clone()),
                    started,
                );
            })?;
            let held = if let Tool::LongPress { hold_ms, .. } = tool {
                Duration::from_millis(hold_ms.into())
            } else {
                Duration::ZERO
            };
            let mut turn = self.turn_within(left()).await?;
            turn.set_timeout(if timeout.is_zero() { timeout } else { left() + held });
            match turn.run(&tool).await {
                // The page has drawn the element anew since it was found.
                Err(failure)
                    if failure.code == ErrorCode::ElementNotFound
                        && (timeout.is_zero() || started.elapsed() < timeout) => {}
                Err(failure) => return Err(named(failure)),
                Ok(answer) => {
                    let dialog = self.session.shown_page().and_then(|page| page.dialog());
                    let dialog = dialog.map(|it| OpenDialog { id: it.id, r#type: it.kind, message: it.message });
                    return Ok(ActionResult {
                        status: AgentStatus::Ok,
                        matched_element_id: matched,
                        code: answer.code,
                        dialog,
                    });
                }
            }
        }
    }

    async fn turn_within(&self, timeout: Duration) -> Result<Turn<'_>> {
        let progress = Progress::with_timeout(timeout);
        progress.log("waiting for another action in this session to end");
        let turn = progress.bound(self.tools.turn(Caller::Agent, self.session.stop_signal())).await;
        turn.map_err(
            |failure| if failure.code == ErrorCode::Timeout { progress.explain("action", failure) } else { failure },
        )
    }

    async fn one(&self, selector: &str, timeout: Duration) -> Result<Described> {
        let selector: Selector = selector.parse()?;
        self.find_one(&self.page().await?, &selector, timeout).await
    }

    fn target(&self, element: &Element) -> Target {
        Target::by_reference(self.id_of(element))
    }

    async fn plan(&self, request: &AgentRequest, timeout: Duration) -> Result<Plan> {
        use AgentRequest::*;
        let found = match (request, selector_of(request)) {
            (TapElement(agent::TapElement { element_id }), _) => {
                Some(self.by_id(&self.page().await?, element_id, timeout).await?)
            }
            (_, Some(selector)) => Some(self.one(selector, timeout).await?),
            _ => None,
        };
        let target = found.as_ref().map(|found| self.target(&found.element)).unwrap_or_default();
        let matched = target.r#ref.clone();
        let tool = match request.clone() {
            Tap(_) | TapElement(_) => click(target, false),
            DoubleTap(_) => click(target, true),
            LongPress(agent::LongPress { duration_ms, .. }) => {
                Tool::LongPress { hold_ms: duration_ms.unwrap_or(LONG_PRESS_MS), target }
            }
            // The options of a <select> are never on the page to be tapped.
            EnterText(agent::EnterText { text, .. })
                if found.as_ref().is_some_and(|found| found.facts.r#type == "Dropdown") =>
            {
                Tool::Select { option: Options::One(text), target }
            }
            EnterText(agent::EnterText { text, clear_first: Some(false), .. }) => Tool::Append { text, target },
            EnterText(agent::EnterText { text, .. }) => Tool::Type { text, submit: false, target },
            Submit(_) => match &found {
                Some(found) => self.submitting(found, timeout).await?,
                None => Tool::Press { key: "Enter".to_owned(), target },
            },
            Scroll(agent::Scroll { amount: Some(amount), .. }) if amount < 0.0 => {
                return Err(invalid("amount is a distance, so it is 0 or more. direction says which way."));
            }
            Scroll(agent::Scroll { direction, amount, .. }) => Tool::Wheel { direction, amount, target },
            Drag(agent::Drag { to_selector, .. }) => {
                Tool::drag(target, self.target(&self.one(&to_selector, timeout).await?.element).into())
            }
            // As in `page.goto`, a path starts from the base URL. With none, it starts from the page.
            Navigate(agent::Navigate { url }) => {
                match self.session.base_url().and_then(|base| url::Url::parse(&base).ok()?.join(&url).ok()) {
                    Some(whole) if url.starts_with('/') => Tool::Navigate { url: whole.into() },
                    _ => Tool::Navigate { url },
                }
            }
            NavigateBack(_) => Tool::Back {},
            AnswerDialog(agent::AnswerDialog { accept, text }) => Tool::Dialog { accept, text },
            ResetAppState(_) if self.session.options().uses_profile => {
                let message = "Under --profile and --cdp the cookies are your own, and are not cleared. \
                    Supply resetAppState with a plugin, or work in a session from createSession.";
                return Err(Failure::new(ErrorCode::NotAllowed, message));
            }
            ResetAppState(_) => Tool::ClearState,
            _ => return Err(invalid("That is not an action.")),
        };
        Ok(Plan { tool, matched })
    }

    /// What a person does to submit the element's form.
    async fn submitting(&self, Described { element, facts, .. }: &Described, timeout: Duration) -> Result<Tool> {
        if facts.r#type == "Button" {
            return Ok(click(self.target(element), false));
        }
        let (own, progress) = (element.locator().await?, Progress::with_timeout(timeout));
        // Enter is a new line in a textarea, and does nothing on a form itself.
        let form = own.clone().narrowed("xpath=self::*[not(self::input)]/ancestor-or-self::form");
        let first =
            async |selector: &str| match form.clone().narrowed(selector).narrowed("nth=0").query(&progress).await? {
                Some(handle) => handle.element().await.map(Some),
                None => Ok(None),
            };
        if let Some(button) = progress.bound(first(SUBMIT_BUTTON)).await? {
            return Ok(click(self.target(&button), false));
        }
        let field =
            progress.bound(first("input:visible")).await?.or((facts.r#type == "TextField").then(|| element.clone()));
        let field = field.ok_or_else(|| {
            invalid(format!(
                "There is nothing to submit: that {} is not a field, a button or a part of a form.",
                facts.role
            ))
        })?;
        Ok(Tool::Press { key: "Enter".to_owned(), target: self.target(&field) })
    }
}
