//! Makes a context's pages: ordinary ones, a spare made ahead of need, and hidden ones for our own use.

use super::{Context, Settings};
use crate::{Page, Result};
use serde::Deserialize;
use serde_json::json;

impl Context {
    pub async fn new_page(&self) -> Result<Page> {
        let _creating = self.0.creating.read().await;
        let Some(spare) = self.all_pages().into_iter().find(Page::is_spare) else { return self.create_page().await };
        let Settings { init_scripts, has_binding, options, .. } = self.settings();
        // These take effect only in a document that starts under them.
        if init_scripts.is_empty()
            && !has_binding
            && !options.has_touch
            && !options.is_mobile
            && options.java_script_enabled
        {
            spare.bring_into_use();
            return Ok(spare);
        }
        spare.close(false).await?;
        self.create_page().await
    }

    /// Makes the page that the next `new_page` will give. Nobody else may be using the context yet.
    pub async fn prepare_page(&self) -> Result {
        self.0.settings.lock().making_spare = true;
        let made = self.create_page().await;
        self.0.settings.lock().making_spare = false;
        made.map(drop)
    }

    /// A page that raises no events and shows in no list.
    pub(super) async fn new_hidden_page(&self) -> Result<Page> {
        struct Hiding<'a>(&'a Context);
        impl Drop for Hiding<'_> {
            fn drop(&mut self) {
                self.0.0.settings.lock().hiding_pages = false;
            }
        }

        let _alone = self.0.creating.write().await;
        self.0.settings.lock().hiding_pages = true;
        let _hiding = Hiding(self);
        self.create_page().await
    }

    async fn create_page(&self) -> Result<Page> {
        #[derive(Deserialize)]
        #[serde(rename_all = "camelCase")]
        struct Created {
            target_id: String,
        }

        // To activate a window that nobody sees costs a tenth of its making.
        let params =
            json!({ "url": "about:blank", "background": self.0.browser.is_headless() && self.all_pages().is_empty() });
        let created: Created = self.command("Target.createTarget", params).await?;
        self.page_for_target(&created.target_id).await
    }

    /// Chromium attaches a target before it answers the command that made it.
    pub(crate) async fn page_for_target(&self, target_id: &str) -> Result<Page> {
        let page = self.all_pages().into_iter().find(|page| page.target_id() == target_id);
        let page = page.ok_or_else(|| self.gone())?;
        page.ready().await?;
        Ok(page)
    }
}
