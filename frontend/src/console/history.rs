//! The entries that Up and Down walk through. The server keeps them, with their secrets masked.

#[derive(Default)]
pub struct History {
    entries: Vec<String>,
    /// The entry that is showing, and the text that was being typed before the walk began.
    walk: Option<(usize, String)>,
}

impl History {
    pub fn replace(&mut self, entries: Vec<String>) {
        if entries != self.entries {
            *self = Self { entries, walk: None };
        }
    }

    /// Ahead of the server, whose list comes a moment after the result.
    pub fn add(&mut self, code: &str) {
        self.entries.retain(|earlier| earlier != code);
        self.entries.push(code.to_owned());
        self.walk = None;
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
