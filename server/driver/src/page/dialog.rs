//! What a page asks of its user: JavaScript dialogs and file choosers.

use super::Page;
use crate::cdp::commands::page;
use crate::{Error, Event, Handle, Id, Result, next_id};
use serde::Deserialize;

#[derive(Debug, Clone, Deserialize)]
pub struct Dialog {
    #[serde(skip, default = "next_id")]
    pub id: Id,
    /// `alert`, `confirm`, `prompt` or `beforeunload`.
    #[serde(rename = "type")]
    pub kind: String,
    pub message: String,
    #[serde(rename = "defaultPrompt", default)]
    pub default_value: String,
}

#[derive(Deserialize)]
pub(super) struct DialogClosed {
    result: bool,
    #[serde(rename = "userInput", default)]
    text: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct ChooserOpened {
    frame_id: String,
    mode: String,
    backend_node_id: Option<i64>,
}

impl Page {
    /// The dialog that is open. It blocks input, evaluation and screenshots.
    pub fn dialog(&self) -> Option<Dialog> {
        self.state().dialog.clone()
    }

    /// Waits until a dialog is open.
    pub async fn blocked_by_dialog(&self) -> Result {
        self.wait(|state| state.dialog.as_ref().map(|_| Ok(()))).await
    }

    pub async fn answer_dialog(&self, accept: bool, text: Option<&str>) -> Result {
        let params = page::HandleJavaScriptDialogParams { accept, prompt_text: text.map(str::to_owned) };
        match self.session().run(params).await {
            // Accepting `beforeunload` may close the page ahead of the reply.
            Err(Error::Closed) => Ok(()),
            answered => answered,
        }
    }

    pub(super) fn on_dialog(&self, dialog: Dialog) {
        self.announce();
        self.update(|state| state.dialog = Some(dialog.clone()));
        let Dialog { id, kind, message, default_value } = dialog;
        self.emit(&Event::Dialog { dialog: id, page: self.id(), kind, message, default_value });
    }

    pub(super) fn on_dialog_closed(&self, event: &DialogClosed) {
        let Some(dialog) = self.state().dialog.take() else { return };
        if dialog.kind == "beforeunload" && !event.result {
            self.navigation_failed(self.0.main_frame, &self.url(), None, "navigation cancelled by beforeunload dialog");
        }
        let Dialog { id, kind, message, default_value } = dialog;
        let (accepted, text) = (event.result, event.text.clone());
        self.emit(&Event::DialogClosed { dialog: id, page: self.id(), kind, message, default_value, accepted, text });
    }

    pub(super) fn on_file_chooser(&self, event: ChooserOpened) {
        let Some((frame, node)) = self.frame_by_cdp_id(&event.frame_id).zip(event.backend_node_id) else { return };
        let page = self.clone();
        tokio::spawn(async move {
            let world = frame.main_world().await?;
            let element = Handle::new(world.clone(), Some(frame), world.adopt(node).await?);
            page.emit(&Event::FileChooser { page: page.id(), element, multiple: event.mode == "selectMultiple" });
            Ok::<_, Error>(())
        });
    }
}
