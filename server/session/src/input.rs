//! A person's input in the live view.

use crate::session::SETUP_TIMEOUT;
use crate::{Actor, Result, Session};
use footlight_driver::{Error, Modifier, Page, Progress, SelectList, next_id};
use footlight_protocol::view::{Button, ButtonInput, Input, Prompt};
use footlight_protocol::{ErrorCode, Failure, Point};
use tokio::sync::MutexGuard;

/// Input that opens a dialog is not acknowledged until the dialog closes, and the person must hear of it first.
pub async fn until_dialog(page: &Page, input: impl Future<Output = footlight_driver::Result>) -> Result {
    tokio::select! {
        biased;
        result = footlight_driver::by_person(input) => match result {
            // It closed the tab, so it did arrive.
            Err(Error::Closed) => Ok(()),
            Err(Error::InvalidArgument(message)) => Err(Failure::new(ErrorCode::InvalidRequest, message)),
            result => Ok(result?),
        },
        Ok(()) = page.blocked_by_dialog() => Ok(()),
    }
}

impl Session {
    pub async fn send_input(&self, input: Input) -> Result {
        let turn = self.0.input_turn.lock().await;
        match input {
            Input::MouseDown(_) | Input::KeyDown { .. } | Input::Text { .. } | Input::Paste { .. } => {
                self.ensure_live()?;
                self.admit_person().await?;
                self.set_actor(Actor::Person);
                self.note_action();
            }
            // A pointer that only passes over the picture must not disturb a run, and is nothing to complain of.
            Input::MouseMove { .. } | Input::Wheel { .. } if !self.is_open_to_person() => return Ok(()),
            _ => {}
        }
        if let Input::KeyDown { key } = &input
            && (self.press_in_list(key).await? || self.press_in_suggestions(key).await?)
        {
            return Ok(());
        }
        let page = self.page_in_view().await?;
        match &input {
            Input::MouseDown(_) => self.note_persons_action(&page, "your click"),
            Input::KeyDown { key } if key == "Enter" => self.note_persons_action(&page, "your pressing Enter"),
            _ => {}
        }
        let progress = Progress::with_timeout(SETUP_TIMEOUT);
        // A plain move takes until the next frame, and nothing needs to queue behind it.
        if let Input::MouseMove { x, y } = input
            && let Some(moved) = footlight_driver::by_person(async { page.mouse_glide(Point { x, y }) }).await
        {
            drop(turn);
            return until_dialog(&page, progress.bound(moved)).await;
        }
        let may_suggest = match &input {
            Input::KeyDown { key } => {
                key.chars().count() == 1 || ["Backspace", "Delete", "ArrowDown"].contains(&&**key)
            }
            input => matches!(input, Input::MouseUp(_) | Input::Text { .. } | Input::Paste { .. }),
        };
        until_dialog(&page, progress.bound(self.apply_input(&page, input, turn, &progress))).await?;
        if may_suggest {
            tokio::spawn(self.clone().suggest_in(page));
        }
        Ok(())
    }

    /// Shows the `<datalist>` of the focused field, which no picture would have.
    async fn suggest_in(self, page: Page) {
        let Ok(found) = crate::picker::looking().bound(page.suggestions()).await else { return };
        match found.filter(|(_, list)| !list.options.is_empty()) {
            Some((field, SelectList { name, rect, options, .. })) => {
                self.open_prompt(Prompt::Suggestions { id: next_id(), name, rect, options, active: None }, field);
            }
            None => drop(self.close_prompt(|prompt| matches!(prompt, Prompt::Suggestions { .. }))),
        }
    }

    pub(crate) fn note_persons_action(&self, page: &Page, words: &str) {
        self.activity().note_action(crate::PastAction {
            timestamp: crate::now(),
            tab: page.id(),
            words: words.to_owned(),
        });
    }

    async fn apply_input(
        &self,
        page: &Page,
        input: Input,
        turn: MutexGuard<'_, ()>,
        progress: &Progress,
    ) -> footlight_driver::Result {
        match input {
            Input::MouseMove { x, y } => page.mouse_move(Point { x, y }, None).await,
            Input::MouseDown(ButtonInput { x, y, button, click_count }) => {
                let point = move_to(page, x, y).await?;
                // A press on a `<select>` whose list is open only closes that.
                let closed = self.close_prompt(|_| true);
                if let Some(Prompt::Select { rect, .. }) = closed
                    && (rect.x..rect.x + rect.width).contains(&point.x)
                    && (rect.y..rect.y + rect.height).contains(&point.y)
                {
                    return Ok(());
                }
                if button == Button::Left && self.open_select(page, Some(point), progress).await? {
                    return Ok(());
                }
                let pressed = page.mouse_down(button, click_count.unwrap_or(1));
                // If the release waited for a slow page to take the press, a click would become a long press.
                drop(turn);
                pressed.await
            }
            Input::MouseUp(ButtonInput { x, y, button, click_count }) => {
                move_to(page, x, y).await?;
                if page.is_pressed(button) { page.mouse_up(button, click_count.unwrap_or(1)).await } else { Ok(()) }
            }
            Input::Wheel { x, y, delta_x, delta_y } => {
                move_to(page, x, y).await?;
                self.close_prompt(|prompt| !matches!(prompt, Prompt::FileChooser { .. }));
                page.mouse_wheel(delta_x, delta_y).await
            }
            Input::KeyDown { key } if is_off_the_keyboard(&key) => page.insert_text(&key).await,
            Input::KeyUp { key } if is_off_the_keyboard(&key) => Ok(()),
            Input::KeyDown { key } => {
                let opens_a_list = match key.as_str() {
                    " " | "Space" | "Enter" | "F4" => true,
                    "ArrowDown" | "ArrowUp" => page.is_holding(Modifier::Alt),
                    _ => false,
                };
                if opens_a_list && self.open_select(page, None, progress).await? {
                    return Ok(());
                }
                page.key_down(&key).await
            }
            Input::KeyUp { key } => page.key_up(&key).await,
            Input::Text { text } => page.insert_text(&text).await,
            Input::Paste { text } => self.paste(page, &text).await,
        }
    }

    /// Shows our own list in place of a `<select>`'s native one, which no picture would have. Says whether it did.
    async fn open_select(&self, page: &Page, at: Option<Point>, progress: &Progress) -> footlight_driver::Result<bool> {
        let Ok(Some((element, _))) = page.select_at(at).await else { return Ok(false) };
        // Some pages fill the list only when it takes the focus.
        element.focus(progress).await?;
        let Some((element, list)) = page.select_at(at).await? else { return Ok(false) };
        let active = list.options.iter().position(|option| option.selected).unwrap_or(0);
        self.open_prompt(
            Prompt::Select { id: next_id(), name: list.name, rect: list.rect, options: list.options, active },
            element,
        );
        Ok(true)
    }

    pub async fn selected_text(&self) -> Result<String> {
        // It keeps its place among the keys: after the one that selects, and before the one that cuts.
        let _turn = self.0.input_turn.lock().await;
        let page = self.page_in_view().await?;
        Ok(Progress::with_timeout(SETUP_TIMEOUT).bound(page.selected_text()).await?)
    }
}

/// A character such as `é`, which the US keyboard has no key for.
fn is_off_the_keyboard(key: &str) -> bool {
    key.chars().count() == 1 && !Page::has_key(key)
}

async fn move_to(page: &Page, x: Option<f64>, y: Option<f64>) -> footlight_driver::Result<Point> {
    let here = page.pointer_position();
    let point = Point { x: x.unwrap_or(here.x), y: y.unwrap_or(here.y) };
    if point != here && page.mouse_glide(point).is_none() {
        page.mouse_move(point, None).await?;
    }
    Ok(point)
}
