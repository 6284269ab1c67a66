//! The keys of an open `<select>` list. They are handled here, since typing may begin before the list is on the screen.

use footlight_protocol::view::SelectOption;
use std::time::{Duration, Instant};

/// Letters that come within this time of each other spell one word, as in a browser's own list.
const TYPE_AHEAD_TIME: Duration = Duration::from_secs(1);
const PAGE_OF_OPTIONS: usize = 10;

#[derive(Debug, PartialEq)]
pub(crate) enum ListAction {
    MoveTo(usize),
    Choose,
    Close,
}

/// What has been typed of an option's label, and when.
#[derive(Default)]
pub(crate) struct TypeAhead(Option<(String, Instant)>);

impl TypeAhead {
    pub fn press(&mut self, key: &str, options: &[SelectOption], active: usize) -> ListAction {
        let recent = self.0.take().filter(|(_, time)| time.elapsed() < TYPE_AHEAD_TIME);
        let word = recent.map(|(word, _)| word).unwrap_or_default();
        let next = match if key == "Space" { " " } else { key } {
            "Enter" | "Tab" => return ListAction::Choose,
            " " if word.is_empty() => return ListAction::Choose,
            "Escape" => return ListAction::Close,
            letter if letter.chars().count() == 1 => {
                let word = word + &letter.to_lowercase();
                let next = spelt(options, active, &word);
                self.0 = Some((word, Instant::now()));
                next
            }
            key => moved(options, active, key),
        };
        ListAction::MoveTo(next.unwrap_or(active))
    }
}

/// The option that a key moves to.
fn moved(options: &[SelectOption], from: usize, key: &str) -> Option<usize> {
    let usable = |index: &usize| !options[*index].disabled;
    match key {
        "ArrowDown" => (from + 1..options.len()).find(usable),
        "ArrowUp" => (0..from).rfind(usable),
        "PageDown" => (from + 1..options.len()).filter(usable).take(PAGE_OF_OPTIONS).last(),
        "PageUp" => (0..from).rev().filter(usable).take(PAGE_OF_OPTIONS).last(),
        "Home" => (0..options.len()).find(usable),
        "End" => (0..options.len()).rfind(usable),
        _ => None,
    }
}

/// The option that starts with what has been typed. One letter, again and again, walks through those that start with it.
fn spelt(options: &[SelectOption], from: usize, typed: &str) -> Option<usize> {
    let first = typed.chars().next()?;
    let (start, word) =
        if typed.chars().all(|it| it == first) { (from + 1, first.to_string()) } else { (from, typed.to_owned()) };
    let fits = |index: &usize| !options[*index].disabled && options[*index].label.to_lowercase().starts_with(&word);
    (start..options.len()).chain(0..start.min(options.len())).find(fits)
}
