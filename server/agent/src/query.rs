//! The agent methods that say what is on the page, and the search that the others start with.

use crate::Agent;
use footlight_autopilot::MAX_ELEMENTS;
use footlight_autopilot::Selector;
use footlight_autopilot::tools::{check_no_dialog, poll};
use footlight_driver::{Condition, ConditionKind, Described, Element, Error, Page, Progress};
use footlight_protocol::agent::DocumentNode;
use footlight_protocol::agent::ElementBrief;
use footlight_protocol::agent::ElementDetails;
use footlight_protocol::agent::ElementList;
use footlight_protocol::agent::ElementNode;
use footlight_protocol::agent::PageElement;
use footlight_protocol::agent::ScreenSummary;
use footlight_protocol::agent::TreeSnapshot;
use footlight_protocol::agent::{ElementFacts, ElementFilter};
use footlight_protocol::code::{self, Language};
use footlight_protocol::inspect::ElementRef;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Result, clipped_to};
use parking_lot::Mutex;
use std::collections::{HashMap, HashSet};
use std::time::Duration;

const SUMMARY_ELEMENTS: usize = 200;
const GUESSED_ACTIONS: usize = 5;
const LISTED_MATCHES: usize = 10;
/// Deeper elements are listed side by side, since JSON readers refuse much more.
const DEEPEST_TREE: usize = 50;
/// However short the timeout, a large page gets this long for one look.
const LEAST_LOOK: Duration = Duration::from_secs(5);

/// One look, tried again if a navigation comes between.
pub(crate) async fn look(page: &Page, selector: &Selector, seek: bool, timeout: Duration) -> Result<Vec<Described>> {
    let is_passing = |error: &Error| matches!(error, Error::DocumentGone);
    let look =
        footlight_driver::retry(Duration::ZERO, is_passing, || async { selector.matches(page, seek).await.map(Some) });
    let progress = Progress::with_timeout(if timeout.is_zero() { timeout } else { timeout.max(LEAST_LOOK) });
    tokio::select! {
        found = progress.bound(look) => Ok(found?),
        Ok(()) = page.blocked_by_dialog() => check_no_dialog(page).map(|()| Vec::new()),
    }
}

fn name_of(facts: &ElementFacts) -> &str {
    if facts.label.is_empty() { &facts.text } else { &facts.label }
}

impl Agent {
    pub(crate) fn id_of(&self, element: &Element) -> String {
        self.tools.name_of(element.reference())
    }

    fn written(&self, Described { element, facts, .. }: &Described) -> PageElement {
        PageElement { id: self.id_of(element), facts: facts.clone() }
    }

    /// Waits for visible matches.
    pub(crate) async fn find_all(&self, page: &Page, selector: &Selector, timeout: Duration) -> Result<Vec<Described>> {
        let hidden = Mutex::new(0);
        let look = || async {
            let (shown, others): (Vec<_>, _) =
                look(page, selector, true, timeout).await?.into_iter().partition(|it| it.facts.visible);
            *hidden.lock() = others.len();
            Ok(Some(shown).filter(|shown| !shown.is_empty()))
        };
        if let Some(shown) = poll(page, timeout, look).await? {
            return Ok(shown);
        }
        let (text, time, hidden) = (&selector.text, timeout.as_millis(), *hidden.lock());
        let failure = match hidden {
            0 => Failure::new(ErrorCode::ElementNotFound, format!("No element matched {text} within {time} ms.")),
            _ => Failure::new(
                ErrorCode::Timeout,
                format!("Timeout {time}ms exceeded. What matches {text} is not visible."),
            ),
        };
        Err(failure.with(|details| details.selector = Some(text.clone())))
    }

    pub(crate) async fn find_one(&self, page: &Page, selector: &Selector, timeout: Duration) -> Result<Described> {
        let mut found = self.find_all(page, selector, timeout).await?;
        if found.len() == 1 {
            return Ok(found.remove(0));
        }
        let first = &found[..found.len().min(LISTED_MATCHES)];
        let line = |it: &Described| {
            format!("\n  {}: {} {:?}", self.id_of(&it.element), it.facts.role, clipped_to(name_of(&it.facts), 60))
        };
        let message = format!(
            "{} matches {} elements. Add a condition or nth=, or use an id:{}",
            selector.text,
            found.len(),
            first.iter().map(line).collect::<String>()
        );
        let elements: Vec<_> = first.iter().map(|it| self.written(it)).collect();
        Err(Failure::new(ErrorCode::StrictModeViolation, message).with(|details| {
            details.selector = Some(selector.text.clone());
            details.elements = Some(elements);
        }))
    }

    pub(crate) async fn by_id(&self, page: &Page, id: &str, timeout: Duration) -> Result<Described> {
        let message = format!("The element {id} is not on this page any more, or never was.");
        let gone = Failure::new(ErrorCode::ElementNotFound, message).with(|details| {
            details.selector = Some(id.to_owned());
            details.element_id = Some(id.to_owned());
        });
        let element = self.tools.element_named(id).and_then(|it| page.element(it)).ok_or_else(|| gone.clone())?;
        match Progress::with_timeout(timeout).bound(element.described()).await {
            Err(Error::ElementDetached | Error::DocumentGone | Error::FrameDetached) => Err(gone),
            described => Ok(described?),
        }
    }

    pub(crate) async fn list_elements(&self, filter: &ElementFilter, timeout: Duration) -> Result<ElementList> {
        let selector = Selector::of_filter(filter)?;
        let found = look(&self.page().await?, &selector, false, timeout).await?;
        let elements: Vec<_> = found.iter().take(MAX_ELEMENTS).map(|it| self.written(it)).collect();
        Ok(ElementList { elements, truncated: found.len() > MAX_ELEMENTS })
    }

    pub(crate) async fn element_details(&self, id: &str, timeout: Duration) -> Result<ElementDetails> {
        let page = self.page().await?;
        let described = self.by_id(&page, id, timeout).await?;
        let preferences = self.session.preferences(&page);
        let (locators, _) = Progress::with_timeout(timeout).bound(described.element.candidates(&preferences)).await?;
        let locator = locators.first().map(|steps| code::locator(steps, Language::JavaScript));
        Ok(ElementDetails { element: self.written(&described), locator })
    }

    pub(crate) async fn tree(&self, with_children: bool, timeout: Duration) -> Result<TreeSnapshot> {
        let page = self.page().await?;
        let found = look(&page, &Selector::of(vec![Condition::visible()]), false, timeout).await?;
        let listed = &found[..found.len().min(MAX_ELEMENTS)];
        // Each element comes after the one that holds it, so its place is known from that one's.
        let (mut places, mut parents) = (HashMap::<ElementRef, (Option<usize>, usize)>::new(), Vec::new());
        for (index, described) in listed.iter().enumerate() {
            let (parent, depth) = described.parent.and_then(|parent| places.get(&parent).copied()).unwrap_or((None, 0));
            let for_children = if depth < DEEPEST_TREE { (Some(index), depth + 1) } else { (parent, depth) };
            places.insert(described.element.reference(), for_children);
            parents.push(parent);
        }
        let mut nodes = HashMap::<Option<usize>, Vec<ElementNode>>::new();
        let counted = |mut children: Vec<ElementNode>| {
            children.reverse();
            (children.len(), if with_children { children } else { Vec::new() })
        };
        let elements: Vec<_> = listed.iter().map(|it| self.written(it)).collect();
        for (index, (element, parent)) in elements.into_iter().zip(parents).enumerate().rev() {
            let (child_count, children) = counted(nodes.remove(&Some(index)).unwrap_or_default());
            nodes.entry(parent).or_default().push(ElementNode { element, child_count, children });
        }
        let (child_count, children) = counted(nodes.remove(&None).unwrap_or_default());
        let label = page.main_frame().title().await?;
        let root = DocumentNode {
            id: (),
            role: "document".to_owned(),
            r#type: "Screen".to_owned(),
            label,
            child_count,
            children,
        };
        Ok(TreeSnapshot { root, truncated: found.len() > MAX_ELEMENTS })
    }

    pub(crate) async fn screen_summary(&self, timeout: Duration) -> Result<ScreenSummary> {
        let page = self.page().await?;
        let mut found =
            look(&page, &Selector::of(vec![Condition::new(ConditionKind::Salient, "")]), false, timeout).await?;
        // What is in a frame is within reach only if the frame is, and comes after it.
        let mut in_reach = HashSet::new();
        found.retain(|it| {
            let is_reached =
                it.element.frame().parent().is_none() || it.parent.is_some_and(|parent| in_reach.contains(&parent));
            is_reached && in_reach.insert(it.element.reference())
        });
        let mut primary = self.settings.app.primary_actions_on(&page).await;
        if found.iter().any(|it| it.facts.role.ends_with("dialog")) {
            primary.retain(|it| in_reach.contains(&it.element.reference()));
        }
        if primary.is_empty() {
            primary = found.iter().filter(|it| it.facts.r#type == "Button" && it.facts.enabled).cloned().collect();
            primary.sort_by_key(|it| it.facts.attrs.get("type").is_none_or(|kind| kind != "submit"));
        }
        let mut actions = Vec::new();
        for label in primary.iter().map(|it| name_of(&it.facts)).filter(|label| !label.is_empty()) {
            let has_room = actions.len() < GUESSED_ACTIONS.max(self.settings.app.primary_actions.len());
            actions.extend((has_room && !actions.contains(&label)).then_some(label));
        }

        let heading = found.iter().find(|it| it.facts.role == "heading").map(|it| name_of(&it.facts).to_owned());
        let title = Some(page.main_frame().title().await?).filter(|title| !title.is_empty());
        // A Flutter app has one title for all of its screens.
        let title = if page.is_flutter().await { heading.or(title) } else { title.or(heading) };
        let truncated = found.len() > SUMMARY_ELEMENTS;
        if truncated {
            // What has been scrolled past gives way first.
            let is_above = |it: &Described| it.facts.bounds.is_some_and(|bounds| bounds.y + bounds.height < 0.0);
            found.sort_by_key(is_above);
        }
        let brief = |it: &Described| ElementBrief {
            id: self.id_of(&it.element),
            role: it.facts.role.clone(),
            label: it.facts.label.clone(),
        };
        Ok(ScreenSummary {
            screen_title: title.unwrap_or_default(),
            url: page.address(),
            primary_actions: actions.into_iter().map(str::to_owned).collect(),
            elements: found.iter().take(SUMMARY_ELEMENTS).map(brief).collect(),
            truncated,
            flows: self.settings.app.flows.clone(),
        })
    }
}
