//! What `footlight.toml` says of the app under test.

use crate::{Selector, note_passwords};
use footlight_driver::{Described, Page};
use footlight_protocol::agent::Flow;
use footlight_session::Secrets;
use std::path::Path;

const MAX_PRIMARY_ACTIONS: usize = 12;

#[derive(Default)]
pub struct AppHints {
    pub primary_actions: Vec<Selector>,
    pub flows: Vec<Flow>,
    /// The variables that its flows may type.
    pub secrets: Vec<String>,
}

impl AppHints {
    /// The flow that the words name, and say nothing else of.
    pub(crate) fn flow_named(&self, words: &str) -> Option<&Flow> {
        let plain = |text: &str| {
            let words = text.split(|it: char| !it.is_alphanumeric()).filter(|word| !word.is_empty());
            words.collect::<Vec<_>>().join(" ").to_lowercase()
        };
        self.flows.iter().find(|flow| plain(&flow.name) == plain(words))
    }

    /// Those that show now, in the order that they are listed.
    pub async fn primary_actions_on(&self, page: &Page) -> Vec<Described> {
        let mut shown = Vec::<Described>::new();
        for selector in &self.primary_actions {
            let found = selector.matches(page, false).await.unwrap_or_default();
            let is_new = |it: &Described| shown.iter().all(|other| other.element.reference() != it.element.reference());
            let found: Vec<_> = found.into_iter().filter(|it| it.facts.visible && is_new(it)).collect();
            shown.extend(found);
        }
        shown.truncate(MAX_PRIMARY_ACTIONS);
        shown
    }

    /// For where there is no session yet, and so no mask that knows the passwords in them.
    pub fn masked_flows(&self) -> String {
        let secrets = Secrets::new(Path::new(""));
        self.flows.iter().for_each(|flow| note_passwords(&flow.steps, &secrets));
        secrets.mask().named(&self.flows_in_words())
    }

    /// For a model.
    pub(crate) fn flows_in_words(&self) -> String {
        let lines: String = self
            .flows
            .iter()
            .map(|flow| format!("\n- {}: {}", flow.name, flow.steps.trim().replace('\n', "; ")))
            .collect();
        if lines.is_empty() { lines } else { format!("\nThe app's makers describe its main flows so:{lines}") }
    }
}
