//! The tools that act on an element or on the keyboard.

use super::perform::Call;
use super::target::{Found, in_frame, matches};
use super::{Direction, Reply, Target, Toolbox};
use crate::guard::{FIELD_ROLES, Use, sounds_destructive};
use crate::invalid;
use footlight_driver::{
    Choice, ClickOptions, Described, Element, Error, Locator, OptionQuery, PointerOptions, Progress,
};
use footlight_protocol::call_log::Caller;
use footlight_protocol::locator::Step;
use footlight_protocol::view::Button;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Result, Wording};
use std::sync::Arc;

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
        let gone = |error: Error| match error {
            Error::ElementDetached | Error::DocumentGone => Failure::new(ErrorCode::ElementNotFound, error.to_string()),
            error => error.into(),
        };
        let locator = found.element.locator().await.map_err(gone)?;
        let typing = found.text_to_type.clone().map(|text| (locator.clone(), text));
        let call = Call { wording, locator: found.locator.clone(), method, typing };
        let work = move |progress| futures_util::TryFutureExt::map_err(work(locator, progress), gone);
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
    async fn confirm_use(&mut self, element: &Element, action: &str, submits: bool) -> Result {
        let Use { action, words: [name, path] } = Use::of(element, action, submits).await?;
        self.confirm(&action, &[&name, &path]).await
    }

    pub(super) async fn click(&mut self, target: &Target, button: Button, is_double: bool) -> Result<Reply> {
        let (found, count) = (self.find(target, "click").await?, 1 + u32::from(is_double));
        let wording = found.subject.click(button, &[], count, None);
        self.confirm_use(&found.element, &wording.words, false).await?;
        let options = PointerOptions {
            click: ClickOptions { button, click_count: Some(count), ..ClickOptions::default() },
            ..PointerOptions::default()
        };
        self.on_element(
            &found,
            wording,
            "click",
            move |it, progress| async move { it.click(&options, &progress).await },
        )
        .await
    }

    pub(super) async fn hover(&mut self, target: &Target) -> Result<Reply> {
        let found = self.find(target, "hover").await?;
        self.on_element(&found, found.subject.hover(), "hover", move |it, progress| async move {
            it.hover(&PointerOptions::default(), &progress).await
        })
        .await
    }

    pub(super) async fn check(&mut self, target: &Target, checked: bool) -> Result<Reply> {
        let found = self.find(target, "check").await?;
        let work = move |it: Locator, progress: Arc<Progress>| async move {
            it.set_checked(checked, &PointerOptions::default(), &progress).await
        };
        self.on_element(&found, found.subject.check(checked), "check", work).await
    }

    pub(super) async fn select(&mut self, target: &Target, option: &str) -> Result<Reply> {
        let found = self.find(target, "selectOption").await?;
        let (progress, options) =
            (Progress::with_timeout(self.settings.timeout), [&found.locator[..], &[Step::selector("option")]].concat());
        let page = found.element.frame().page().main_frame();
        let labels = progress
            .bound(in_frame(&page, &options).read_all(footlight_driver::ReadKind::TextContent, &progress))
            .await?;
        let labels: Vec<_> = labels.iter().map(|label| footlight_session::one_line(label)).collect();
        let label = labels
            .iter()
            .find(|label| *label == option)
            .or(labels.iter().find(|label| label.to_lowercase() == option.to_lowercase()));
        let choice = Choice { value: option.to_owned(), label: label.map_or(option, String::as_str).to_owned() };
        let query = OptionQuery {
            label: label.cloned(),
            value: label.is_none().then(|| option.to_owned()),
            ..OptionQuery::default()
        };
        let wording = found.subject.select(&[choice], label.is_some());
        self.confirm(&wording.words, &[option]).await?;
        let work = move |it: Locator, progress: Arc<Progress>| async move {
            it.select_option(vec![(query, None)], false, &progress).await.map(drop)
        };
        self.on_element(&found, wording, "selectOption", work).await.map_err(|mut failure| {
            let known: Vec<_> = labels.iter().take(20).map(|label| format!("{label:?}")).collect();
            failure.message.extend(
                (label.is_none() && !known.is_empty()).then(|| format!("\nIts options are {}.", known.join(", "))),
            );
            failure
        })
    }

    pub(super) async fn type_text(&mut self, target: &Target, text: &str, submit: bool) -> Result<Reply> {
        let value = self.with_secrets(text)?;
        let found = self.find_field(target, &value).await?;
        let typed = value.clone();
        let reply = self
            .on_element(&found, found.subject.fill(&value, None), "fill", move |it, progress| async move {
                it.fill(&typed, false, &progress).await
            })
            .await?;
        let secrets = self.session.secrets();
        found.element.frame().page().context().flush().await;
        secrets.pin();
        if let (Some((name, _)), Some(call)) =
            (secrets.values().iter().find(|(_, secret)| **secret == value), self.script.last_call())
        {
            *call = found.subject.fill(&value, Some(name));
        }
        if submit { self.press_in(&found, "Enter").await } else { Ok(reply) }
    }

    /// Learns first whether the text is a secret, since the call log would show text that failed to reach its field.
    pub(super) async fn find_field(&mut self, target: &Target, text: &str) -> Result<Found> {
        let found = self.find(target, "fill").await;
        match &found {
            Ok(found) => {
                if let Ok(Described { facts, .. }) = found.element.described().await
                    && facts.attrs.get("type").is_some_and(|kind| kind.eq_ignore_ascii_case("password"))
                {
                    self.session.secrets().suspect(&facts.label, text);
                }
            }
            Err(_) => self.session.suspect_undelivered(&self.page().await?, None, text).await,
        }
        Ok(Found { text_to_type: Some(text.to_owned()), ..found? })
    }

    /// Puts their values in place of `${NAME}` and `$NAME`.
    pub(super) fn with_secrets(&self, text: &str) -> Result<String> {
        let secrets = self.session.secrets().values();
        if let Some(value) = text.strip_prefix('$').and_then(|name| secrets.get(name)) {
            return Ok(value.clone());
        }
        let unknown = text.split("${").skip(1).filter_map(|rest| Some(rest.split_once('}')?.0)).find(|name| {
            !name.is_empty()
                && name.chars().all(|it| it.is_ascii_uppercase() || it.is_ascii_digit() || it == '_')
                && !secrets.contains_key(*name)
        });
        // A model may make a name up. To a script, text is text unless it names a secret.
        match unknown.filter(|name| {
            !(self.caller == Caller::Agent) || self.session.secrets().names().iter().any(|it| it == name)
        }) {
            Some(name) => Err(invalid(format!("There is no secret named {name}, or it has no value."))),
            None => Ok(secrets
                .iter()
                .fold(text.to_owned(), |text, (name, value)| text.replace(&format!("${{{name}}}"), value))),
        }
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

    async fn press_in(&mut self, found: &Found, key: &str) -> Result<Reply> {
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
        let progress = Progress::with_timeout(self.settings.timeout);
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
