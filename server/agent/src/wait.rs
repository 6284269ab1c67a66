//! The agent methods that wait. They take no turn, so that an action can bring about what they wait for.

use crate::Agent;
use crate::query::look;
use footlight_autopilot::Selector;
use footlight_autopilot::tools::poll;
use footlight_driver::{Condition, ConditionKind, Described, Page};
use footlight_protocol::agent::ActionResult;
use footlight_protocol::agent::AgentStatus;
use footlight_protocol::code::{self, Language, quote};
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Result, relative_address};
use percent_encoding::percent_decode_str;
use std::time::{Duration, Instant};

fn out_of_time(timeout: Duration, why: String) -> Failure {
    Failure::new(ErrorCode::Timeout, format!("Timeout {}ms exceeded. {why}", timeout.as_millis()))
}

/// A route is the address's path, or what follows its `#`, each with or without its query.
fn is_at_route(address: &str, route: &str) -> bool {
    let Ok(url) = url::Url::parse(address) else { return false };
    let plain = |text: &str| {
        percent_decode_str(text).decode_utf8_lossy().trim_start_matches(['#', '!']).trim_matches('/').to_owned()
    };
    let fragment = url.fragment().unwrap_or_default();
    // With a route after the `#`, the path is only where the app is served.
    let path = (!fragment.trim_start_matches('!').starts_with('/'))
        .then(|| &url[url::Position::BeforePath..url::Position::AfterQuery]);
    let routes = path.into_iter().chain((!fragment.is_empty()).then_some(fragment));
    let spellings = routes.flat_map(|whole| [whole, whole.split('?').next().unwrap_or(whole)]);
    spellings.chain([address, &url[url::Position::BeforePath..]]).any(|spelling| plain(spelling) == plain(route))
}

impl Agent {
    /// `wait` gives the element that it has found, and the Playwright that would have waited for the same.
    async fn waiting(
        &self,
        title: &str,
        wait: impl Future<Output = Result<(Option<Described>, String)>>,
    ) -> Result<ActionResult> {
        let started = Instant::now();
        let result = wait.await;
        let code =
            result.as_ref().map_or_else(|_| format!("// {}", title.replace('\n', " ")), |(_, code)| code.clone());
        self.tools.note(&code, &result.as_ref().map(drop).map_err(Clone::clone), started);
        let matched = result?.0.map(|found| self.id_of(&found.element));
        Ok(ActionResult { status: AgentStatus::Ok, matched_element_id: matched, code, dialog: None })
    }

    async fn shown(&self, page: &Page, found: Described) -> (Option<Described>, String) {
        let locators = found.element.candidates(&self.session.preferences(page)).await.map(|(locators, _)| locators);
        let assertion = |steps: &Vec<_>| code::assertion(steps, "toBeVisible", false, &[], Language::JavaScript);
        let code = locators.ok().and_then(|locators| locators.first().map(assertion));
        (Some(found), code.unwrap_or_else(|| "// The element showed, and has gone again".to_owned()))
    }

    pub(crate) async fn wait_for_element(&self, selector: &Selector, timeout: Duration) -> Result<ActionResult> {
        let wait = async {
            let page = self.page().await?;
            let first = self.find_all(&page, selector, timeout).await?.remove(0);
            Ok(self.shown(&page, first).await)
        };
        self.waiting(&format!("Wait for {}", selector.text), wait).await
    }

    pub(crate) async fn wait_for_no_element(&self, selector: &Selector, timeout: Duration) -> Result<ActionResult> {
        let title = format!("Wait until nothing shows that matches {}", selector.text.replace('\n', " "));
        let wait = async {
            let page = self.page().await?;
            let is_gone = || async {
                Ok(look(&page, selector, false, timeout).await?.iter().all(|it| !it.facts.visible).then_some(()))
            };
            let stays = || {
                out_of_time(timeout, format!("{} still matches a visible element.", selector.text))
                    .with(|details| details.selector = Some(selector.text.clone()))
            };
            poll(&page, timeout, is_gone).await?.ok_or_else(stays).map(|()| (None, format!("// {title}")))
        };
        self.waiting(&title, wait).await
    }

    pub(crate) async fn wait_for_text(&self, text: &str, timeout: Duration) -> Result<ActionResult> {
        if text.trim().is_empty() {
            return Err(crate::invalid("waitForText needs some text."));
        }
        let selector = Selector::of(vec![Condition { partial: true, ..Condition::new(ConditionKind::Text, text) }]);
        let wait = async {
            let page = self.page().await?;
            match self.find_all(&page, &selector, timeout).await {
                Ok(mut found) => Ok(self.shown(&page, found.remove(0)).await),
                Err(failure) if failure.details.selector.is_some() => {
                    Err(out_of_time(timeout, format!("The page does not show the text {text:?}.")))
                }
                Err(failure) => Err(failure),
            }
        };
        self.waiting(&format!("Wait for the text {text:?}"), wait).await
    }

    pub(crate) async fn wait_for_route(&self, route: &str, timeout: Duration) -> Result<ActionResult> {
        let wait = async {
            let page = self.page().await?;
            let arrived = || async { Ok(Some(page.url()).filter(|address| is_at_route(address, route))) };
            let elsewhere =
                || out_of_time(timeout, format!("The route is not {route:?}. The address is {}", page.url()));
            let address = poll(&page, timeout, arrived).await?.ok_or_else(elsewhere)?;
            let address = relative_address(&address, self.session.base_url().as_deref());
            Ok((None, format!("await expect(page).toHaveURL({});", quote(&address, Language::JavaScript))))
        };
        self.waiting(&format!("Wait for the route {route:?}"), wait).await
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn routes_are_paths_or_fragments() {
        for (address, route, expected) in [
            ("http://a.test/home", "/home", true),
            ("http://a.test/home/?tab=2", "home", true),
            ("http://a.test/home?tab=2", "/home?tab=2", true),
            ("http://a.test/home#top", "/home", true),
            ("http://a.test/#/my%20list?x=1", "/my list", true),
            ("http://a.test/#/", "/", true),
            ("http://a.test/#/home", "/", false),
            ("http://a.test/homework", "/home", false),
            ("http://a.test/old/home", "/home", false),
            ("http://a.test/home", "/", false),
        ] {
            assert_eq!(super::is_at_route(address, route), expected, "{route} at {address}");
        }
    }
}
