//! The test in hand as it is stored, with what is known of its file.

use crate::files::name_of;
use crate::markdown::{Author, Document, Step};
use footlight_protocol::test::StepText;
use footlight_session::{Mask, Secrets};
use serde::{Deserialize, Serialize};
use std::hash::Hasher;
use std::path::Path;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draft {
    pub document: Document,
    pub path: Option<String>,
    /// The `fingerprint` of the file's text when it was last opened or saved.
    pub saved: Option<u64>,
}

/// Stands for a text that may hold a password. It is stored, so it must be the same in every build.
pub fn fingerprint(text: &str) -> u64 {
    let mut hasher = siphasher::sip::SipHasher13::new();
    hasher.write(text.as_bytes());
    hasher.finish()
}

/// The step as it is shown, saved and run. A secret may be learnt after Footlight has written a step that carries it.
pub fn shown_text(step: &Step, mask: &Mask) -> StepText {
    if step.author == Author::Footlight { mask.step(&step.text) } else { step.text.clone() }
}

impl Draft {
    pub fn name(&self) -> String {
        name_of(&self.document, self.path.as_deref().map(Path::new))
    }

    /// As it may leave memory: its new steps read their secrets from variables, which its header declares.
    pub fn finished(&self, secrets: &Secrets) -> Self {
        let (mut draft, mask) = (self.clone(), secrets.mask());
        let Document { header, steps, .. } = &mut draft.document;
        for step in steps.iter_mut().filter(|step| step.author == Author::Footlight) {
            step.set_text(shown_text(step, &mask));
        }
        for effect in steps.iter_mut().filter_map(|step| step.effect.as_mut()) {
            if let Some(clean) = effect.without_secrets(&mask) {
                *effect = clean.into();
            }
        }
        for name in secrets.names() {
            if !header.secrets.contains(&name) && steps.iter().any(|it| it.author != Author::File && it.uses(&name)) {
                header.secrets.push(name);
            }
        }
        draft
    }

    pub fn is_saved(&self) -> bool {
        self.saved.map_or(self.document.steps.is_empty(), |saved| saved == fingerprint(&self.document.to_markdown()))
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_fingerprint_is_the_one_that_data_folders_hold() {
        assert_eq!(super::fingerprint("1. Click Go\n"), 17_619_773_484_477_329_814);
    }
}
