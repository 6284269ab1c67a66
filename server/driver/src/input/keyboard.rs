//! The keyboard.

use super::Modifier;
use super::layout::{self, Key, NUMPAD};
use crate::cdp::commands::input;
use crate::progress::pause;
use crate::{Error, Page, Result};

/// Keys that are down for now. They come up even if the operation is stopped or times out.
pub(crate) struct HeldKeys {
    page: Page,
    /// Each key, with whether it must be down again at the end.
    restore: Vec<(String, bool)>,
}

impl HeldKeys {
    pub async fn restore(mut self) -> Result {
        while let Some((key, down)) = self.restore.pop() {
            self.page.send_key(&key, down)?.await?;
        }
        Ok(())
    }
}

impl Drop for HeldKeys {
    fn drop(&mut self) {
        self.restore.iter().rev().for_each(|(key, down)| drop(self.page.send_key(key, *down)));
    }
}

fn known(name: &str) -> Result<&'static Key> {
    layout::find(name).ok_or_else(|| Error::invalid(format!("Unknown key: \"{name}\"")))
}

/// `Shift++` is Shift and the plus key.
fn split_chord(chord: &str) -> Vec<&str> {
    let (mut keys, mut start) = (Vec::new(), 0);
    for (at, _) in chord.match_indices('+') {
        if at > start {
            keys.push(&chord[start..at]);
            start = at + 1;
        }
    }
    keys.push(&chord[start..]);
    keys
}

impl Page {
    /// Whether the keyboard has a key of this name.
    pub fn has_key(name: &str) -> bool {
        layout::find(name).is_some()
    }

    fn send_key(&self, name: &str, down: bool) -> Result<impl Future<Output = Result> + use<>> {
        let mut key = known(name)?.clone();
        let input = &mut self.state().input;
        if let Some(shifted) = key.shifted.take().filter(|_| input.modifiers.contains(&Modifier::Shift)) {
            key.key_code = layout::shifted_key_code(&key, &shifted);
            key.key = shifted;
        }
        let modifier = Modifier::KEYS.into_iter().find(|modifier| modifier.key() == key.key);
        let mut event = input::DispatchKeyEventParams {
            key: Some(key.key.clone()),
            code: Some(key.code.clone()),
            windows_virtual_key_code: Some(key.key_code.into()),
            location: Some(key.location.into()),
            ..input::DispatchKeyEventParams::new(input::DispatchKeyEventType::KeyUp)
        };
        if down {
            input.modifiers.extend(modifier);
            let is_shortcut = input.modifiers.iter().any(|modifier| *modifier != Modifier::Shift);
            let text = if is_shortcut { "" } else { key.text() };
            event.r#type = if text.is_empty() {
                input::DispatchKeyEventType::RawKeyDown
            } else {
                input::DispatchKeyEventType::KeyDown
            };
            event.text = Some(text.to_owned());
            event.unmodified_text = Some(text.to_owned());
            event.auto_repeat = Some(!input.keys.insert(key.code.clone()));
            event.is_keypad = Some(key.location == NUMPAD);
            if cfg!(target_os = "macos") {
                let held: String =
                    Modifier::KEYS.iter().filter(|it| input.modifiers.contains(it)).map(|it| it.key()).collect();
                event.commands = layout::mac_command(&held, &key.code).map(|command| vec![command.to_owned()]);
            }
        } else {
            input.modifiers.retain(|held| Some(*held) != modifier);
            input.keys.remove(&key.code);
        }
        event.modifiers = Some(input.modifier_mask());
        Ok(self.send_input(event.into()))
    }

    pub async fn key_down(&self, key: &str) -> Result {
        if key == "Escape" && self.cancel_drag().await? {
            return Ok(());
        }
        self.send_key(key, true)?.await
    }

    pub async fn key_up(&self, key: &str) -> Result {
        self.send_key(key, false)?.await
    }

    /// Presses a key, or a chord such as `Control+a`.
    pub async fn press(&self, chord: &str, delay: Option<f64>) -> Result {
        let keys = split_chord(chord);
        keys.iter().try_for_each(|key| known(key).map(drop))?;
        let mut held = HeldKeys { page: self.clone(), restore: Vec::new() };
        for key in keys {
            held.restore.push((key.to_owned(), false));
            self.key_down(key).await?;
        }
        pause(delay).await?;
        held.restore().await
    }

    /// Presses a key for each character that has one, and inserts the others.
    pub async fn type_text(&self, text: &str, delay: Option<f64>) -> Result {
        for character in text.chars().map(String::from) {
            if Self::has_key(&character) {
                self.press(&character, delay).await?;
            } else {
                pause(delay).await?;
                self.insert_text(&character).await?;
            }
        }
        Ok(())
    }

    pub async fn insert_text(&self, text: &str) -> Result {
        self.send_input(input::InsertTextParams::new(text).into()).await
    }

    /// Makes exactly these modifiers be down for a while. `None` leaves them as they are.
    pub(crate) async fn hold_modifiers(&self, wanted: Option<&[Modifier]>) -> Result<HeldKeys> {
        let mut held = HeldKeys { page: self.clone(), restore: Vec::new() };
        let Some(wanted) = wanted else { return Ok(held) };
        for modifier in Modifier::KEYS {
            let is_down = self.state().input.modifiers.contains(&modifier);
            if is_down != wanted.iter().any(|wanted| wanted.key() == modifier.key()) {
                held.restore.push((modifier.key().to_owned(), is_down));
                self.send_key(modifier.key(), !is_down)?.await?;
            }
        }
        // Playwright lets go of them in the order in which it pressed them.
        held.restore.reverse();
        Ok(held)
    }
}
