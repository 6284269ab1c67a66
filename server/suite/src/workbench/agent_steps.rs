//! Saves what an outside agent has done as a test.

use super::Workbench;
use super::draft::Draft;
use super::project::{TEST_FOLDER, export_format_of, unknown_ending};
use crate::files::is_markdown;
use crate::markdown::{Document, Step};
use crate::{counted, invalid};
use footlight_autopilot::Turn;
use footlight_driver::lasting_id;
use footlight_protocol::test::slug;
use footlight_session::Result;
use std::path::Path;

impl Workbench {
    /// To a file of its own, so that the person's draft stays as it is. Gives what to say, and the steps' code.
    pub async fn save_steps(
        &self,
        turn: &mut Turn<'_>,
        name: &str,
        path: Option<String>,
        overwrite: bool,
    ) -> Result<(String, String)> {
        let mut document = Document::named(name);
        document.steps = turn.performed().as_test().map(|text| Step::generated(lasting_id(), text)).collect();
        if document.steps.is_empty() {
            return Err(invalid("There are no steps to save: no action has worked since the last save."));
        }
        document.header.base_url = self.session().lasting_base_url();
        document.header.flutter = self.shows_flutter().await;
        let mut document = Draft { document, ..Draft::default() }.finished(self.session().secrets()).document;
        let path = path.unwrap_or_else(|| format!("{TEST_FOLDER}/{}.md", slug(name)));
        let text = match export_format_of(&path) {
            Some(format) => self.export_document(&mut document, None, &format).await?,
            None if is_markdown(Path::new(&path)) => document.to_markdown(),
            None => return Err(unknown_ending(&path)),
        };
        let path = self.write_new(&path, &text, overwrite)?;
        turn.forget_steps();
        let secrets = Some(document.header.secrets.join(", ")).filter(|names| !names.is_empty());
        let needs = secrets
            .map(|names| format!(" To run, it needs {names} in the environment or in .env."))
            .unwrap_or_default();
        let code: Vec<_> = document.steps.iter().map(|step| step.text.code.as_str()).collect();
        Ok((format!("Saved {} to {path}.{needs}", counted(code.len(), "step")), code.join("\n")))
    }
}
