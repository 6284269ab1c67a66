//! The tool that selects text.

use super::perform::Check;
use super::pointer::Aim;
use super::target::Found;
use super::{Reply, Target, Toolbox};
use footlight_driver::{Element, Locator, Modifier, PointerOptions, Progress, TextSpan};
use footlight_protocol::view::Button;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Result, Wording, clipped_to, one_line};
use futures_util::FutureExt;
use std::sync::Arc;

/// Home alone does not move the caret on macOS.
const TO_START: [&str; 2] = ["ControlOrMeta+a", "ArrowLeft"];

async fn check_selection(element: Element, words: String) -> Result {
    let selected = one_line(&element.selected_text().await?);
    // CSS may show the words in capitals.
    if selected.to_lowercase() == words.to_lowercase() {
        return Ok(());
    }
    let message = format!("The words could not be selected. The selection is {:?}.", clipped_to(&selected, 100));
    Err(Failure::new(ErrorCode::AssertionFailed, message))
}

impl Toolbox {
    /// With no `words`, all that the element has. With no element, the one that has the words.
    pub(super) async fn select_text(&mut self, target: &Target, words: Option<&str>) -> Result<Reply> {
        let words = words.map(str::trim).filter(|words| !words.is_empty());
        let by_words = Target { text: words.map(str::to_owned), ..Target::default() };
        let found = self.find(if target.is_given() { target } else { &by_words }, "selectText").await?;
        let Some(words) = words else {
            let Found { subject, .. } = &found;
            let wording =
                Wording::new(format!("Select the text of {}", subject.words), format!("{}.selectText()", subject.code));
            let work =
                move |it: Locator, progress: Arc<Progress>| async move { it.select_text(false, &progress).await };
            return self.on_element(&found, wording, "selectText", work).await;
        };
        let description = format!("Select \"{}\" in {}", clipped_to(words, 60), found.subject.words);
        let check = Some(check_selection(found.element.clone(), one_line(words)).boxed());
        match self.looking().bound(found.element.text_span(words)).await? {
            TextSpan::Keys { skip, length } => self.select_by_keys(&found, description, skip, length, check).await,
            TextSpan::Pointer { from, to } => {
                for position in [from, to] {
                    self.confirm_at(&Aim::Element(Box::new(found.clone()), Some(position)), &description).await?;
                }
                let (subject, shift) = (&found.subject, [format!("{:?}", Modifier::Shift)]);
                let calls = vec![
                    subject.click(Button::Left, &[], 1, Some(from)).call,
                    subject.click(Button::Left, &shift, 1, Some(to)).call,
                ];
                let work = move |it: Locator, progress: Arc<Progress>| async move {
                    it.click(&PointerOptions { position: Some(from), ..PointerOptions::default() }, &progress).await?;
                    let modifiers = Some(vec![Modifier::Shift]);
                    it.click(&PointerOptions { position: Some(to), modifiers, ..PointerOptions::default() }, &progress)
                        .await
                };
                self.on_element_checked(&found, Wording::series(description, calls), "click", check, work).await
            }
        }
    }

    async fn select_by_keys(
        &mut self,
        found: &Found,
        words: String,
        skip: usize,
        length: usize,
        check: Option<Check>,
    ) -> Result<Reply> {
        let presses = [(skip, "ArrowRight"), (length.saturating_sub(1), "Shift+ArrowRight")];
        let mut wording = Wording { words, ..found.subject.press("Shift+ArrowRight") };
        wording.prelude.extend(TO_START.map(|key| format!("await {};", found.subject.press(key).call)));
        for (times, key) in presses.into_iter().filter(|(times, _)| *times > 0) {
            wording.prelude.push(format!("for (let i = 0; i < {times}; i++) await {};", found.subject.press(key).call));
        }
        let work = move |it: Locator, progress: Arc<Progress>| async move {
            let moves = std::iter::repeat_n("ArrowRight", skip).chain(std::iter::repeat_n("Shift+ArrowRight", length));
            it.focus(&progress).await?;
            for key in TO_START.into_iter().chain(moves).collect::<Vec<_>>() {
                it.page().press(key, None).await?;
            }
            Ok(())
        };
        self.on_element_checked(found, wording, "press", check, work).await
    }
}
