//! Makes a context's pages: ordinary ones, and hidden ones for our own use.

use super::Context;
use crate::cdp::commands::target;
use crate::{Page, Result};
use serde::Deserialize;

impl Context {
    pub async fn new_page(&self) -> Result<Page> {
        let _creating = self.0.creating.read().await;
        self.create_page().await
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
        let background = Some(self.0.browser.is_headless() && self.all_pages().is_empty());
        let browser_context_id = self.browser_context_id().await?;
        let params = target::CreateTargetParams {
            background,
            browser_context_id,
            ..target::CreateTargetParams::new("about:blank")
        };
        let created: Created = self.0.browser.session().call(params).await?;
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
