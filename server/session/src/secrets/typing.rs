//! What a secret field has held on the way to its value. A page may log or send the field at each key.

use super::Secrets;
use super::edits::apply;
use super::mask::{DOTS, SHORTEST_PART};
use super::spellings::spellings_of;
use footlight_driver::Id;
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Long enough for a debounced handler. After it, the start of a password is taken for an ordinary word again.
const ECHO_TIME: Duration = Duration::from_secs(3);
const MAX_EDITS: usize = 200;

/// Edits that are on the way to one value.
pub(super) struct Burst {
    pub id: (Id, u64),
    /// Of the variable that has the value so far.
    pub name: Option<String>,
}

#[derive(Default)]
pub(super) struct RecentEdits(VecDeque<(Instant, String)>);

impl RecentEdits {
    pub fn push(&mut self, value: String) {
        if self.0.len() == MAX_EDITS {
            self.0.pop_front();
        }
        self.0.push_back((Instant::now(), value));
    }
}

impl Secrets {
    /// The secrets that pages have reported since then.
    pub fn typed_since(&self, start: Instant) -> Vec<String> {
        let state = self.0.state.lock();
        let values = state.edits.0.iter().filter(|(time, _)| *time >= start).map(|(_, value)| value);
        values.filter(|value| state.name_of(|known| known == *value).is_some()).cloned().collect()
    }

    /// For what a page has just said, before it is kept. A whole secret is left to the mask, which knows its name.
    pub fn without_partial_values(&self, text: &str) -> String {
        let state = self.0.state.lock();
        let recent = state.edits.0.iter().filter(|(time, _)| time.elapsed() < ECHO_TIME).map(|(_, value)| value);
        // The newest may yet be typed on, and would then be a secret no more.
        let being_typed = state.burst.as_ref().and_then(|burst| burst.name.clone());
        let is_partial = |value: &&String| {
            let name = state.name_of(|known| known == *value);
            name.is_none() || name == being_typed
        };
        let mut spellings: Vec<_> = recent.filter(is_partial).flat_map(|value| spellings_of(value)).collect();
        spellings.sort_by_key(|spelling| std::cmp::Reverse(spelling.len()));
        spellings.dedup();
        spellings.retain(|spelling| !spelling.trim().is_empty());
        if spellings.is_empty() {
            return text.to_owned();
        }
        // The start of a whole secret must not be cut from it.
        let whole = self.mask().text(text);
        spellings.iter().fold(whole, |text, spelling| masked(&text, spelling))
    }
}

/// A short part is masked only where it stands apart.
fn masked(text: &str, part: &str) -> String {
    let is_apart = |start: usize| {
        !text[..start].ends_with(char::is_alphanumeric)
            && !text[start + part.len()..].starts_with(char::is_alphanumeric)
    };
    let hidden = text.match_indices(part).filter(|(start, _)| is_apart(*start) || part.len() >= SHORTEST_PART);
    apply(text, hidden.map(|(start, _)| (start..start + part.len(), DOTS.to_owned())))
}
