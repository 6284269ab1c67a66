//! What the tools on an element share, and the tools that press keys and scroll to an element.

use super::perform::{Call, Check};
use super::target::{Found, in_frame, matches};
use super::{Direction, Reply, Target, Toolbox};
use crate::guard::{FIELD_ROLES, Use, sounds_destructive};
use footlight_driver::{Element, Error, Locator, Progress};
use footlight_protocol::locator::Step;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Result, Wording};
use std::sync::Arc;

pub(super) fn as_failure(error: Error) -> Failure {
    match error {
        Error::ElementDetached | Error::DocumentGone => Failure::new(ErrorCode::ElementNotFound, error.to_string()),
        error => error.into(),
    }
}

impl Toolbox {
    pub(super) async fn on_element<F>(
        &mut self,
        found: &Found,
        wording: Wording,
        method: &'static str,
        work: impl FnOnce(Locator, Arc<Progress>) -> F + Send + 'static,
    ) -> Result<Reply>
    where
        F: Future<Output = footlight_driver::Result> + Send + 'static,
    {
        self.on_element_checked(found, wording, method, None, work).await
    }

    pub(super) async fn on_element_checked<F>(
        &mut self,
        found: &Found,
        wording: Wording,
        method: &'static str,
        check: Option<Check>,
        work: impl FnOnce(Locator, Arc<Progress>) -> F + Send + 'static,
    ) -> Result<Reply>
    where
        F: Future<Output = footlight_driver::Result> + Send + 'static,
    {
        let locator = found.element.locator().await.map_err(as_failure)?;
        let typing = found.text_to_type.clone().map(|text| (locator.clone(), text));
        let frame = Some(found.element.frame().clone());
        let call = Call { wording, locator: found.locator.clone(), method, typing, frame, check };
        let work = move |progress| futures_util::TryFutureExt::map_err(work(locator, progress), as_failure);
        self.perform(found.element.frame().page(), call, work).await
    }

    /// Asks first, if any of the texts sounds as if `action` could not be undone.
    pub(super) async fn confirm(&mut self, action: &str, texts: &[&str]) -> Result {
        self.is_confirmed = false;
        if let Some(guard) = self.guard.as_ref().filter(|_| texts.iter().any(|text| sounds_destructive(text))) {
            self.user.show_step(|step| action.clone_into(&mut step.text.description));
            guard.check_destructive(action).await?;
            self.is_confirmed = true;
        }
        Ok(())
    }

    /// With `submits`, it is Enter that is pressed in the element.
    pub(super) async fn confirm_use(&mut self, element: &Element, action: &str, submits: bool) -> Result {
        let Use { action, words: [name, path], downloads } = Use::of(element, action, submits).await?;
        self.confirm(&action, &[&name, &path]).await?;
        self.expects_download = downloads;
        Ok(())
    }

    async fn confirm_key(&mut self, element: &Element, action: &str, key: &str) -> Result {
        let is_field = FIELD_ROLES.contains(&element.summary().await?.role.as_str());
        match key.rsplit('+').next().unwrap_or_default() {
            "Enter" | "NumpadEnter" | "\n" | "\r" => self.confirm_use(element, action, true).await,
            "Space" | " " => self.confirm_use(element, action, false).await,
            "Delete" if !is_field => self.confirm(action, &["delete"]).await,
            _ => self.confirm(action, &[]).await,
        }
    }

    pub(super) async fn press_in(&mut self, found: &Found, key: &str) -> Result<Reply> {
        let (wording, key) = (found.subject.press(key), key.to_owned());
        self.confirm_key(&found.element, &wording.words, &key).await?;
        self.on_element(found, wording, "press", move |it, progress| async move {
            it.press(&key, None, false, &progress).await
        })
        .await
    }

    pub(super) async fn press(&mut self, target: &Target, key: &str) -> Result<Reply> {
        if target.is_given() {
            let found = self.find(target, "press").await?;
            return self.press_in(&found, key).await;
        }
        let page = self.free_page().await?;
        let (wording, focus) =
            (Wording::key(&self.script.variable(&page), key), [Step::selector(":focus"), Step::Nth { index: -1 }]);
        let progress = self.looking();
        let focused = match matches(&page, &focus).await?.last() {
            Some((frame, _)) => in_frame(frame, &focus).query(&progress).await?,
            None => None,
        };
        match focused {
            Some(handle) => {
                let element = handle.element().await?;
                self.check_presence(element.frame()).await?;
                self.confirm_key(&element, &wording.words, key).await?;
            }
            None => self.confirm(&wording.words, &[key]).await?,
        }
        let (own, key) = (page.clone(), key.to_owned());
        self.perform(&page, Call::on_page(wording, "press"), move |_| async move { Ok(own.press(&key, None).await?) })
            .await
    }

    pub(super) async fn scroll(&mut self, target: &Target, direction: Option<Direction>) -> Result<Reply> {
        if direction.is_some() || !target.is_given() {
            return self.wheel(target, direction.unwrap_or_default(), None).await;
        }
        let found = self.find(target, "hover").await?;
        let wording = Wording::new(
            format!("Scroll to {}", found.subject.words),
            format!("{}.scrollIntoViewIfNeeded()", found.subject.code),
        );
        self.on_element(&found, wording, "scrollIntoViewIfNeeded", move |it, progress| async move {
            it.reveal(false, &progress).await.map(drop)
        })
        .await
    }
}
