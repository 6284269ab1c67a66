//! Trusted input events: the keyboard, the mouse and touch.

mod keyboard;
mod layout;
mod mouse;

pub use mouse::{ClickOptions, Grip};

use footlight_protocol::Point;
use footlight_protocol::view::Button;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashSet;
use ts_rs::TS;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Deserialize, JsonSchema, TS)]
pub enum Modifier {
    Alt,
    Control,
    ControlOrMeta,
    Meta,
    Shift,
}

impl Modifier {
    const KEYS: [Self; 4] = [Self::Alt, Self::Control, Self::Meta, Self::Shift];

    fn key(self) -> &'static str {
        match self {
            Self::Alt => "Alt",
            Self::Shift => "Shift",
            Self::Meta => "Meta",
            Self::ControlOrMeta if cfg!(target_os = "macos") => "Meta",
            Self::Control | Self::ControlOrMeta => "Control",
        }
    }
}

/// What is held down, and where the pointer is.
#[derive(Default)]
pub(crate) struct InputState {
    modifiers: HashSet<Modifier>,
    keys: HashSet<String>,
    position: Point,
    /// In the order they were pressed.
    buttons: Vec<Button>,
    intercepts_drags: bool,
    /// The data of a native drag that is under way.
    drag: Option<Value>,
    drag_has_entered: bool,
}

impl crate::Page {
    pub fn is_holding(&self, modifier: Modifier) -> bool {
        self.state().input.modifiers.contains(&modifier)
    }

    /// With no modifiers, those that are down stay so.
    pub async fn with_modifiers(
        &self,
        modifiers: Option<&[Modifier]>,
        input: impl Future<Output = crate::Result>,
    ) -> crate::Result {
        let held = self.hold_modifiers(modifiers).await?;
        input.await.and(held.restore().await)
    }
}

impl InputState {
    fn modifier_mask(&self) -> i64 {
        (0..).zip(Modifier::KEYS).filter(|(_, key)| self.modifiers.contains(key)).map(|(bit, _)| 1 << bit).sum()
    }

    fn button_mask(&self) -> i64 {
        let bit = |button: &Button| match button {
            Button::Left => 1,
            Button::Right => 2,
            Button::Middle => 4,
        };
        self.buttons.iter().map(bit).sum()
    }
}
