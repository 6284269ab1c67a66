//! The browser's clipboard. CDP has no way to it but the keys, so a hidden page copies and pastes.

use super::Context;
use crate::{Page, Result};
use serde_json::Value;

impl Context {
    pub async fn write_clipboard(&self, text: &str) -> Result {
        self.press_in_field(text, "ControlOrMeta+c").await.map(drop)
    }

    pub async fn read_clipboard(&self) -> Result<String> {
        self.press_in_field("", "ControlOrMeta+v").await
    }

    /// Gives the field's text afterwards.
    async fn press_in_field(&self, text: &str, chord: &str) -> Result<String> {
        let page = Scratch(self.new_hidden_page().await?);
        let frame = page.0.main_frame();
        frame.run_page_script("clipboard", text.into()).await?;
        page.0.press(chord, None).await?;
        crate::engine::typed(frame.run_page_script("clipboard", Value::Null).await?)
    }
}

struct Scratch(Page);

impl Drop for Scratch {
    fn drop(&mut self) {
        let page = self.0.clone();
        tokio::spawn(async move { page.close(false).await });
    }
}
