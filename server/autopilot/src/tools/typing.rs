//! The tools that type into a field. Text that has not landed is a failure.

use super::actions::as_failure;
use super::landed::has_landed;
use super::perform::Check;
use super::target::{Found, in_frame};
use super::{Reply, Target, Toolbox};
use crate::invalid;
use footlight_driver::{Error, Field, FieldKind, Keystroke, Locator, Progress, WaitState};
use footlight_protocol::call_log::Caller;
use footlight_protocol::code::{Language, quote};
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Result, Wording, clipped_to};
use futures_util::FutureExt;
use std::sync::Arc;
use std::time::Duration;

const TO_END: &str = "ControlOrMeta+End";
const CLEARING_KEYS: [&str; 2] = ["ControlOrMeta+a", "Backspace"];
const TRIMMING_KEYS: [&str; 2] = ["ControlOrMeta+Shift+End", "Delete"];
/// In characters. A longer text would not be typed key by key within an action's time.
const LONGEST_BY_KEYS: usize = 300;

impl Toolbox {
    pub(super) async fn type_text(&mut self, target: &Target, text: &str, submit: bool) -> Result<Reply> {
        let value = self.with_secrets(text)?;
        let (found, field) = self.find_field(target, &value).await?;
        let reply = self.type_into(&found, &field, &value).await?;
        if submit { self.press_in(&found, "Enter").await } else { Ok(reply) }
    }

    pub(super) async fn type_into(&mut self, found: &Found, before: &Field, value: &str) -> Result<Reply> {
        if before.kind == FieldKind::Editor {
            return self.type_in_editor(found, before, value).await;
        }
        // As keys, Enter could submit and Tab would leave the field.
        let may_use_keys = before.kind == FieldKind::Text
            && !value.contains(char::is_control)
            && value.chars().count() <= LONGEST_BY_KEYS;
        let has_missed =
            |result: &Result<Reply>| result.as_ref().is_err_and(|it| it.code == ErrorCode::AssertionFailed);
        let has_text = !before.value.is_empty();
        if may_use_keys && self.looking().bound(found.element.listens_to_keys()).await.map_err(as_failure)? {
            let result = self.type_by_keys(found, before, value, has_text).await;
            // A field that is drawn anew at the first key loses the rest.
            return match successor_of(found, &self.looking()).await.filter(|_| has_missed(&result)) {
                Some(successor) => self.fill(&successor, before, value).await,
                None => result,
            };
        }
        let result = self.fill(found, before, value).await;
        if !may_use_keys || !has_missed(&result) {
            return result;
        }
        let found = successor_of(found, &self.looking()).await.unwrap_or_else(|| found.clone());
        let has_text = has_text || !self.field_of(&found).await?.value.is_empty();
        self.type_by_keys(&found, before, value, has_text).await
    }

    async fn fill(&mut self, found: &Found, before: &Field, value: &str) -> Result<Reply> {
        let (check, typed) = (Some(self.landing_check(found, before, value)), value.to_owned());
        let work = move |it: Locator, progress: Arc<Progress>| async move { it.fill(&typed, false, &progress).await };
        let reply = self.on_element_checked(found, found.subject.fill(value, None), "fill", check, work).await?;
        self.name_secret(found, value, |name| found.subject.fill(value, Some(name))).await;
        Ok(reply)
    }

    async fn type_by_keys(&mut self, found: &Found, before: &Field, value: &str, has_text: bool) -> Result<Reply> {
        let keys: &[&str] = if has_text || value.is_empty() { &CLEARING_KEYS } else { &[] };
        let wording = |secret: Option<&str>| {
            let mut strokes: Vec<_> = keys.iter().map(|key| Keystroke::Key { key: (*key).to_owned() }).collect();
            if !value.is_empty() {
                strokes.push(Keystroke::Text { text: value.to_owned(), is_secret: secret.is_some() });
            }
            found.subject.keys(&strokes, None, |_| secret.unwrap_or_default().to_owned())
        };
        let check = Some(self.landing_check(found, before, value));
        let typed = value.to_owned();
        let work = move |it: Locator, progress: Arc<Progress>| async move {
            wait_until_typable(&it, &progress).await?;
            for key in keys {
                it.press(key, None, true, &progress).await?;
            }
            it.type_text(&typed, None, &progress).await
        };
        let reply = self.on_element_checked(found, wording(None), "pressSequentially", check, work).await?;
        self.name_secret(found, value, |name| wording(Some(name))).await;
        Ok(reply)
    }

    /// An editor closes the brackets that are typed, so what it has put after the caret is taken out again.
    async fn type_in_editor(&mut self, found: &Found, before: &Field, value: &str) -> Result<Reply> {
        let page = self.script.variable(found.element.frame().page());
        let wording = |secret: Option<&str>| {
            let mut strokes = vec![Keystroke::Insert { text: value.to_owned(), is_secret: secret.is_some() }];
            strokes.extend(TRIMMING_KEYS.map(|key| Keystroke::Key { key: key.to_owned() }));
            let mut wording = found.subject.keys(&strokes, Some(&page), |_| secret.unwrap_or_default().to_owned());
            wording.prelude.splice(..0, CLEARING_KEYS.map(|key| format!("await {};", found.subject.press(key).call)));
            wording
        };
        let (check, typed) = (Some(self.landing_check(found, before, value)), value.to_owned());
        let work = move |it: Locator, progress: Arc<Progress>| async move {
            for key in CLEARING_KEYS {
                it.press(key, None, true, &progress).await?;
            }
            it.page().insert_text(&typed).await?;
            for key in TRIMMING_KEYS {
                it.page().press(key, None).await?;
            }
            Ok(())
        };
        let reply = self.on_element_checked(found, wording(None), "press", check, work).await?;
        self.name_secret(found, value, |name| wording(Some(name))).await;
        Ok(reply)
    }

    fn landing_check(&self, found: &Found, before: &Field, value: &str) -> Check {
        let (found, before, value, progress) =
            (found.clone(), before.clone(), value.to_owned(), Progress::with_timeout(Duration::ZERO));
        let (session, words) = (self.session.clone(), found.subject.words.clone());
        let check = async move {
            let mut after = found.element.field().await;
            if matches!(after, Err(Error::ElementDetached))
                && let Some(successor) = successor_of(&found, &progress).await
            {
                after = successor.element.field().await;
            }
            let after = match after {
                // The page has gone on, as after the last digit of a code.
                Err(Error::ElementDetached | Error::DocumentGone | Error::FrameDetached | Error::Closed) => {
                    return Ok(());
                }
                after => after?,
            };
            if has_landed(&before, &after, &value) {
                return Ok(());
            }
            // What is left of a secret would not be masked.
            let is_secret = after.is_secret || session.secrets().mask().text(&value) != value;
            let shown =
                if is_secret { "something else".to_owned() } else { format!("{:?}", clipped_to(&after.value, 100)) };
            Err(Failure::new(ErrorCode::AssertionFailed, format!("The text did not land: {words} has {shown}.")))
        };
        check.boxed()
    }

    /// Whether the text is a secret is known for sure only once it has been typed.
    async fn name_secret(&mut self, found: &Found, value: &str, wording: impl Fn(&str) -> Wording) {
        let secrets = self.session.secrets();
        found.element.frame().page().context().flush().await;
        secrets.pin();
        if let (Some((name, _)), Some(call)) =
            (secrets.values().iter().find(|(_, secret)| *secret == value), self.script.last_call())
        {
            *call = Wording { dialogs: call.dialogs.clone(), events: call.events.clone(), ..wording(name) };
        }
    }

    pub(super) async fn append_text(&mut self, target: &Target, text: &str) -> Result<Reply> {
        let value = self.with_secrets(text)?;
        let (found, _) = self.find_field(target, &value).await?;
        let wording = Wording {
            words: format!("Type on in {}", found.subject.words),
            sequel: Some(format!("{}.pressSequentially({})", found.subject.code, quote(&value, Language::JavaScript))),
            ..found.subject.press(TO_END)
        };
        let work = move |it: Locator, progress: Arc<Progress>| async move {
            wait_until_typable(&it, &progress).await?;
            it.press(TO_END, None, true, &progress).await?;
            it.type_text(&value, None, &progress).await
        };
        self.on_element(&found, wording, "pressSequentially", work).await
    }

    pub(super) async fn field_of(&self, found: &Found) -> Result<Field> {
        self.looking().bound(found.element.field()).await.map_err(as_failure)
    }

    /// Learns first whether the text is a secret, since the call log would show text that failed to reach its field.
    pub(super) async fn find_field(&mut self, target: &Target, text: &str) -> Result<(Found, Field)> {
        let found = match self.find(target, "fill").await {
            Ok(found) => found,
            Err(failure) => {
                self.session.suspect_undelivered(&self.page().await?, None, text).await;
                return Err(failure);
            }
        };
        if let Ok(described) = found.element.described().await
            && described.facts.attrs.get("type").is_some_and(|kind| kind.eq_ignore_ascii_case("password"))
        {
            self.session.secrets().suspect(&described.facts.label, text);
        }
        let field = self.field_of(&found).await?;
        Ok((Found { text_to_type: Some(text.to_owned()), ..found }, field))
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
        match unknown
            .filter(|name| self.caller != Caller::Agent || self.session.secrets().names().iter().any(|it| it == name))
        {
            Some(name) => Err(invalid(format!("There is no secret named {name}, or it has no value."))),
            None => Ok(secrets
                .iter()
                .fold(text.to_owned(), |text, (name, value)| text.replace(&format!("${{{name}}}"), value))),
        }
    }
}

/// The field that the page has put in its place.
async fn successor_of(found: &Found, progress: &Progress) -> Option<Found> {
    let locator = in_frame(&found.element.frame().page().main_frame(), &found.locator);
    let element = progress
        .bound(async { locator.query(progress).await?.ok_or(Error::ElementDetached)?.element().await })
        .await
        .ok()?;
    let (old, new) = (found.element.reference(), element.reference());
    (new.document == old.document && new != old).then(|| Found { element, ..found.clone() })
}

/// Keys by themselves are sent to a field that cannot take them.
async fn wait_until_typable(field: &Locator, progress: &Progress) -> footlight_driver::Result {
    field.wait_for(WaitState::Visible, progress).await?;
    field.wait_for(WaitState::Editable, progress).await
}
