//! The agent methods that say what is on the page, and the search that the others start with.

use super::selector::MOST_ELEMENTS;
use super::{Agent, Selector};
use crate::tools::{check_no_dialog, poll};
use footlight_driver::{Condition, ConditionKind, Described, Element, Error, Page, Progress};
use footlight_protocol::agent::{ElementFacts, ElementFilter};
use footlight_protocol::code::{self, Language};
use footlight_protocol::inspect::ElementRef;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Result, clipped_to};
use parking_lot::Mutex;
use serde_json::{Value, json};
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
pub(super) async fn look(page: &Page, selector: &Selector, seek: bool, timeout: Duration) -> Result<Vec<Described>> {
    let look = async {
        loop {
            match selector.matches(page, seek).await {
                Err(Error::DocumentGone) => tokio::time::sleep(Duration::from_millis(5)).await,
                found => return found,
            }
        }
    };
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
    pub(super) fn id_of(&self, element: &Element) -> String {
        self.references.lock().name(element.reference())
    }

    fn written(&self, Described { element, facts, .. }: &Described) -> Value {
        let mut written = json!({ "id": self.id_of(element) });
        if let (Some(all), Value::Object(facts)) = (written.as_object_mut(), json!(facts)) {
            all.extend(facts);
        }
        written
    }

    /// Waits for visible matches.
    pub(super) async fn find_all(&self, page: &Page, selector: &Selector, timeout: Duration) -> Result<Vec<Described>> {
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
        Err(failure.with("selector", text.as_str()))
    }

    pub(super) async fn find_one(&self, page: &Page, selector: &Selector, timeout: Duration) -> Result<Described> {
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
        Err(Failure::new(ErrorCode::StrictModeViolation, message)
            .with("selector", selector.text.as_str())
            .with("elements", elements))
    }

    pub(super) async fn by_id(&self, page: &Page, id: &str, timeout: Duration) -> Result<Described> {
        let message = format!("The element {id} is not on this page any more, or never was.");
        let gone = Failure::new(ErrorCode::ElementNotFound, message).with("selector", id).with("elementId", id);
        let element = self.references.lock().element(id).and_then(|it| page.element(it)).ok_or_else(|| gone.clone())?;
        match Progress::with_timeout(timeout).bound(element.described()).await {
            Err(Error::ElementDetached | Error::DocumentGone | Error::FrameDetached) => Err(gone),
            described => Ok(described?),
        }
    }

    pub(super) async fn list_elements(&self, filter: &ElementFilter, timeout: Duration) -> Result<Value> {
        let selector = Selector::of_filter(filter)?;
        let found = look(&self.page().await?, &selector, false, timeout).await?;
        let elements: Vec<_> = found.iter().take(MOST_ELEMENTS).map(|it| self.written(it)).collect();
        Ok(json!({ "elements": elements, "truncated": found.len() > MOST_ELEMENTS }))
    }

    pub(super) async fn element_details(&self, id: &str, timeout: Duration) -> Result<Value> {
        let page = self.page().await?;
        let described = self.by_id(&page, id, timeout).await?;
        let preferences = self.session.preferences(&page);
        let (locators, _) = Progress::with_timeout(timeout).bound(described.element.candidates(&preferences)).await?;
        let mut details = self.written(&described);
        details["locator"] = json!(locators.first().map(|steps| code::locator(steps, Language::JavaScript)));
        Ok(details)
    }

    pub(super) async fn tree(&self, with_children: bool, timeout: Duration) -> Result<Value> {
        let page = self.page().await?;
        let found = look(&page, &Selector::of(vec![Condition::visible()]), false, timeout).await?;
        let listed = &found[..found.len().min(MOST_ELEMENTS)];
        // Each element comes after the one that holds it, so its place is known from that one's.
        let (mut places, mut parents) = (HashMap::<ElementRef, (Option<usize>, usize)>::new(), Vec::new());
        for (index, described) in listed.iter().enumerate() {
            let (parent, depth) = described.parent.and_then(|parent| places.get(&parent).copied()).unwrap_or((None, 0));
            let for_children = if depth < DEEPEST_TREE { (Some(index), depth + 1) } else { (parent, depth) };
            places.insert(described.element.reference(), for_children);
            parents.push(parent);
        }
        let mut children = HashMap::<Option<usize>, Vec<Value>>::new();
        let with = |mut node: Value, mut own: Vec<Value>| {
            own.reverse();
            node["childCount"] = own.len().into();
            node["children"] = if with_children { own.into() } else { json!([]) };
            node
        };
        let nodes: Vec<_> = listed.iter().map(|it| self.written(it)).collect();
        for (index, (node, parent)) in nodes.into_iter().zip(parents).enumerate().rev() {
            let node = with(node, children.remove(&Some(index)).unwrap_or_default());
            children.entry(parent).or_default().push(node);
        }
        let root =
            json!({ "id": null, "role": "document", "type": "Screen", "label": page.main_frame().title().await? });
        Ok(
            json!({ "root": with(root, children.remove(&None).unwrap_or_default()), "truncated": found.len() > MOST_ELEMENTS }),
        )
    }

    pub(super) async fn screen_summary(&self, timeout: Duration) -> Result<Value> {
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
        let line =
            |it: &Described| json!({ "id": self.id_of(&it.element), "role": it.facts.role, "label": it.facts.label });
        Ok(json!({
            "screenTitle": title.unwrap_or_default(),
            "url": page.address(),
            "primaryActions": actions,
            "elements": found.iter().take(SUMMARY_ELEMENTS).map(line).collect::<Vec<_>>(),
            "truncated": truncated,
            "flows": self.settings.app.flows,
        }))
    }
}
