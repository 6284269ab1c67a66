//! The user's own test run under `footlight debug`: the bar over the page, and the Source tab.

mod bar;
mod source;

pub use bar::DebugBar;
pub use source::SourceTab;

use crate::model::Model;
use crate::widgets::CopyButton;
use footlight_protocol::debug::{Resume, ResumeAction, SourceEdit};
use footlight_protocol::methods::{self};
use leptos::prelude::*;

impl Model {
    pub fn is_debugging(self) -> bool {
        self.test.read().debug.is_some()
    }

    fn resume_request(self, resume: Resume) -> methods::ResumeRun {
        methods::ResumeRun(Resume { halt: self.test.read_untracked().halt.as_ref().map(|halt| halt.id), ..resume })
    }

    fn resume(self, action: ResumeAction) {
        self.act(self.resume_request(Resume { action, ..Resume::default() }));
    }
}

/// The lines that would change, or else why they cannot, with the code to copy.
#[component]
pub fn EditPreview(edit: SourceEdit) -> impl IntoView {
    let SourceEdit { place, code, before, after, problem } = edit;
    if let Some(problem) = problem {
        return view! {
            <div class="edit-problem">
                <p class="spacer">{problem}<br /><code>{code.clone()}</code></p>
                <CopyButton label="Copy code" text=code />
            </div>
        }
        .into_any();
    }
    let (old, new): (Vec<_>, Vec<_>) = (before.lines().collect(), after.lines().collect());
    let margin =
        old.iter().chain(&new).map(|line| line.len() - line.trim_start_matches([' ', '\t']).len()).min().unwrap_or(0);
    let removed =
        old.iter().filter(|line| !new.contains(line)).map(|line| view! { <del>{line[margin..].to_owned()}</del> });
    let added = new.iter().map(|line| match old.contains(line) {
        true => view! { <span>{line[margin..].to_owned()}</span> }.into_any(),
        false => view! { <ins>{line[margin..].to_owned()}</ins> }.into_any(),
    });
    view! {
        <figure class="diff" aria-label="Change to the source">
            <figcaption><code>{place}</code></figcaption>
            <pre tabindex="0">{removed.collect_view()}{added.collect_view()}</pre>
        </figure>
    }
    .into_any()
}
