//! Finds the element that a tool call names, in whichever frame it is.

use super::{Target, Toolbox, check_no_dialog};
use crate::invalid;
use footlight_driver::{Element, Error, Frame, Line, Locator, MAX_FRAMES, Page, Place, Progress};
use footlight_protocol::code::describe;
use footlight_protocol::locator::{RoleQuery, Step, TextMatch};
use footlight_protocol::{ErrorCode, Failure, Rect};
use footlight_session::{LocatorRequirement, Result, Subject, one_line};
use std::time::Duration;

/// No one document can wait for a match in any of the frames, so they are asked in turn.
const POLL: Duration = Duration::from_millis(40);
const CONTROL_ROLES: &[&str] =
    &["textbox", "searchbox", "spinbutton", "combobox", "listbox", "slider", "checkbox", "radio", "switch", "button"];
const LISTED_MATCHES: usize = 50;

/// An element, with the locator that a test will use for it.
#[derive(Clone)]
pub struct Found {
    pub element: Element,
    pub locator: Vec<Step>,
    pub subject: Subject,
    pub role: String,
    /// In the page's viewport.
    pub rect: Option<Rect>,
    pub text_to_type: Option<String>,
}

impl Target {
    pub fn by_reference(name: String) -> Self {
        Self { r#ref: Some(name), ..Self::default() }
    }

    /// Whether its role is one that only an outline has.
    pub(super) fn has_own_role(&self) -> bool {
        self.role
            .as_deref()
            .is_some_and(|role| ["clickable", "shape", "svg", "canvas", "iframe", "text"].contains(&role))
    }

    pub fn is_given(&self) -> bool {
        *self != Self::default()
    }

    pub(crate) fn steps(&self, test_id_attribute: &str, exact: bool) -> Result<Vec<Step>> {
        let words = |text: &Option<String>| text.clone().map(|text| TextMatch::Text { text, exact });
        let name = words(&self.name).or(words(&self.text)).or(words(&self.label));
        let test_id = self.test_id.clone().map(|text| Step::TestId {
            attribute: test_id_attribute.to_owned(),
            r#match: TextMatch::Text { text, exact: true },
        });
        let step = test_id
            .or(self.selector.clone().map(Step::selector))
            .or(words(&self.placeholder).map(|r#match| Step::Placeholder { r#match }))
            .or(self.role.clone().map(|role| {
                Step::Role(RoleQuery { role: role.to_lowercase(), name: name.clone(), ..RoleQuery::default() })
            }))
            .or(words(&self.label).map(|r#match| Step::Label { r#match }))
            .or(name.map(|r#match| Step::Text { r#match }));
        Ok(vec![step.ok_or_else(|| {
            invalid("Name an element: by ref, or by role and name, text, label, placeholder, testId or selector.")
        })?])
    }
}

pub(super) fn in_frame(frame: &Frame, steps: &[Step]) -> Locator {
    Locator::new(frame.clone(), None, steps.to_vec(), true)
}

pub(super) fn visible(steps: &[Step]) -> Vec<Step> {
    [steps, &[Step::Visible { visible: true }]].concat()
}

/// The frames that have matches, each with how many.
pub(crate) async fn matches(page: &Page, steps: &[Step]) -> Result<Vec<(Frame, usize)>> {
    look_for(page, steps, false).await
}

/// With `seek`, a miss scrolls lazy lists on.
pub(super) async fn look_for(page: &Page, steps: &[Step], seek: bool) -> Result<Vec<(Frame, usize)>> {
    let (progress, mut found) = (Progress::with_timeout(Duration::from_secs(5)), Vec::new());
    for frame in page.frames().into_iter().filter(Frame::has_document).take(MAX_FRAMES) {
        match progress.bound(in_frame(&frame, steps).count_seeking(seek, &progress)).await {
            Ok(0) => {}
            Ok(count) => found.push((frame, count)),
            Err(error) if frame.parent().is_none() => return Err(error.into()),
            Err(_) => {}
        }
    }
    Ok(found)
}

/// Looks until there is an answer. `None` if the time runs out. A dialog would block the looks, and so ends them.
pub async fn poll<T, F: Future<Output = Result<Option<T>>>>(
    page: &Page,
    limit: Duration,
    look: impl Fn() -> F,
) -> Result<Option<T>> {
    let started = std::time::Instant::now();
    let attempt = || async {
        let answer = look().await?;
        let is_late = !limit.is_zero() && started.elapsed() >= limit;
        Ok((answer.is_some() || is_late).then_some(answer))
    };
    let looking = footlight_driver::retry(POLL, |_| false, attempt);
    tokio::select! {
        answer = looking => answer,
        Ok(()) = page.blocked_by_dialog() => check_no_dialog(page).map(|()| None),
    }
}

impl Toolbox {
    pub(crate) async fn poll<T, F: Future<Output = Result<Option<T>>>>(
        &self,
        page: &Page,
        look: impl Fn() -> F,
    ) -> Result<Option<T>> {
        poll(page, self.settings.timeout, look).await
    }

    pub(super) async fn find(&mut self, target: &Target, method: &str) -> Result<Found> {
        let page = self.free_page().await?;
        let gone = |name: &str| {
            Failure::new(
                ErrorCode::ElementNotFound,
                format!(
                    "{name} is not on this page any more, or never was. Use a reference from the newest observation."
                ),
            )
        };
        let element = match &target.r#ref {
            Some(name) => {
                self.references.lock().element(name).and_then(|it| page.element(it)).ok_or_else(|| gone(name))?
            }
            None => self.find_described(&page, target, method).await?,
        };
        self.check_presence(element.frame()).await?;
        let describe = async {
            Ok::<_, Error>((element.summary().await?, element.candidates(&self.session.preferences(&page)).await?.0))
        };
        let (summary, locators) = match self.looking().bound(describe).await {
            Err(Error::ElementDetached | Error::DocumentGone | Error::FrameDetached) => {
                return Err(gone(target.r#ref.as_deref().unwrap_or("The element")));
            }
            described => described?,
        };
        let locator = locators.into_iter().next().ok_or_else(|| gone("The element"))?;
        let subject = Subject::new(&self.script.variable(&page), &locator, &summary.role, &summary.name);
        self.user.show(|view| view.target = summary.rect);
        Ok(Found { element, locator, subject, role: summary.role, rect: summary.rect, text_to_type: None })
    }

    pub(super) fn target_of(&self, element: &Element) -> Target {
        Target::by_reference(self.references.lock().name(element.reference()))
    }

    /// Of several that have the words in them, the one that has just those words is meant.
    async fn find_described(&self, page: &Page, target: &Target, method: &str) -> Result<Element> {
        let attribute = page.context().options().test_id_attribute;
        let (loose, exact) = (target.steps(&attribute, false)?, target.steps(&attribute, true)?);
        let count = |found: &[(Frame, usize)]| found.iter().map(|(_, count)| count).sum::<usize>();
        let ambiguous = |count: usize| {
            let message = format!("{} matches {count} elements. Name one by its ref.", describe(&loose));
            Failure::new(ErrorCode::StrictModeViolation, message)
        };
        let look = || async {
            let (mut steps, mut found) = (visible(&loose), look_for(page, &visible(&loose), true).await?);
            let closer = if found.is_empty() { Vec::new() } else { matches(page, &visible(&exact)).await? };
            if closer.is_empty() {
                match self.listed(page, target, found.is_empty()).await?.as_slice() {
                    [] => {}
                    [only] => return Ok(Some(only.clone())),
                    several => return Err(ambiguous(several.len())),
                }
            }
            if count(&found) > 1 {
                if count(&closer) != 1 {
                    return Err(ambiguous(count(&found)));
                }
                (steps, found) = (visible(&exact), closer);
            }
            // A file input is often hidden behind a button.
            if found.is_empty() && method == "setInputFiles" {
                (steps, found) = (loose.clone(), matches(page, &loose).await?);
            }
            let Some((frame, _)) = found.first() else { return Ok(None) };
            let progress = self.looking();
            let Some(handle) = progress.bound(in_frame(frame, &steps).query(&progress)).await? else { return Ok(None) };
            Ok(handle.element().await.ok())
        };
        let missing =
            || Failure::new(ErrorCode::ElementNotFound, format!("No visible element matches {}.", describe(&loose)));
        match self.poll(page, look).await.and_then(|found| found.ok_or_else(missing)) {
            Err(failure) => Err(self.explained(failure, page, &loose, method).await),
            found => found,
        }
    }

    /// What the outline lists under the target's role and name, which Playwright may know by others or not see at all:
    /// a checkbox behind its label, a field named by the text beside it, or something `clickable`.
    pub(super) async fn listed(&self, page: &Page, target: &Target, may_be_part: bool) -> Result<Vec<Element>> {
        let Target { role, name, label, text, placeholder, test_id, selector, .. } = target;
        let name = name.as_ref().or(label.as_ref()).or(text.as_ref().filter(|_| role.is_some()));
        if (name.is_none() && role.is_none()) || placeholder.is_some() || test_id.is_some() || selector.is_some() {
            return Ok(Vec::new());
        }
        // A long name is listed cut short.
        let name = one_line(name.map_or("", String::as_str)).trim_end_matches('…').to_lowercase();
        let role = role.as_deref().unwrap_or_default().to_lowercase();
        let mut lines = match self.looking().bound(page.search(&format!("{role} {name}"), LISTED_MATCHES)).await {
            Err(Error::DocumentGone) => Vec::new(),
            found => found?.0,
        };
        let is_of_kind =
            |line: &Line| if role.is_empty() { CONTROL_ROLES.contains(&line.role.as_str()) } else { line.role == role };
        lines
            .retain(|line| is_of_kind(line) && line.place != Place::Behind && line.name.to_lowercase().contains(&name));
        let is_whole = |line: &Line| line.name.trim_end_matches('…').to_lowercase() == name;
        if !may_be_part || lines.iter().any(is_whole) {
            lines.retain(is_whole);
        }
        Ok(lines.iter().filter_map(|line| page.element(line.reference?)).collect())
    }

    /// Adds what the inspector makes of a locator that has failed.
    pub(super) async fn explained(&self, mut failure: Failure, page: &Page, steps: &[Step], method: &str) -> Failure {
        if page.dialog().is_some() {
            return failure;
        }
        let inquiry = footlight_session::Inquiry {
            locator: (!steps.is_empty()).then(|| in_frame(&page.main_frame(), steps)),
            requirement: LocatorRequirement::of_method(method),
            ..footlight_session::Inquiry::of_page(page.clone(), footlight_session::CallState::Failed)
        };
        if let Ok(explanation) = self.session.explain(&inquiry).await {
            let fixes = explanation.suggestions.iter().map(footlight_protocol::inspect::Suggestion::in_words);
            failure.message = [failure.message.trim_end().to_owned()]
                .into_iter()
                .chain(explanation.reasons.clone())
                .chain(fixes)
                .collect::<Vec<_>>()
                .join("\n");
        }
        failure
    }
}
