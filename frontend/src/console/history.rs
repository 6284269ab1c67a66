//! The entries that Up and Down walk through. They are kept in the browser, so a reload keeps them.

use crate::browser;

const SETTING: &str = "history";
const ENTRIES_KEPT: usize = 200;
/// Storage is small, and one huge paste must not crowd out the rest.
const LONGEST_ENTRY: usize = 20_000;

pub struct History {
    entries: Vec<String>,
    /// The entry that is showing, and the text that was being typed before the walk began.
    walk: Option<(usize, String)>,
}

impl History {
    pub fn load() -> Self {
        Self { entries: browser::load(SETTING).unwrap_or_default(), walk: None }
    }

    pub fn add(&mut self, code: &str) {
        // Another tab may have added to it.
        self.entries = browser::load(SETTING).unwrap_or_else(|| std::mem::take(&mut self.entries));
        self.walk = None;
        if self.entries.last().is_none_or(|last| last != code) && code.len() <= LONGEST_ENTRY {
            self.entries.push(code.to_owned());
            self.entries.drain(..self.entries.len().saturating_sub(ENTRIES_KEPT));
            browser::save(SETTING, &self.entries);
        }
    }

    /// The text to show in place of `current`, one entry older or newer.
    pub fn step(&mut self, older: bool, current: &str) -> Option<String> {
        let is_showing = |(at, _): &(usize, String)| self.entries.get(*at).is_some_and(|entry| entry == current);
        let (at, draft) = self.walk.clone().filter(is_showing).unwrap_or_else(|| {
            // Code stays in the editor after a run, and showing it again would look like a dead key.
            let has_just_run = self.entries.last().is_some_and(|last| last == current);
            (
                self.entries.len() - usize::from(has_just_run),
                if has_just_run { String::new() } else { current.to_owned() },
            )
        });
        let next = if older { at.checked_sub(1)? } else { Some(at + 1).filter(|next| *next <= self.entries.len())? };
        let text = self.entries.get(next).unwrap_or(&draft).clone();
        self.walk = Some((next, draft));
        Some(text)
    }
}
