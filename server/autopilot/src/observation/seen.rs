//! What a reader has been shown of a tab, so that the next look need not repeat it.

use super::changes::{self, text_of};
use super::{NO_CHANGE, References, outline};
use footlight_driver::{Line, Outline, Place};
use footlight_protocol::inspect::ElementRef;
use std::collections::{HashMap, HashSet};

/// What a site repeats on each of its pages.
const LANDMARKS: [&str; 4] = ["banner", "navigation", "complementary", "contentinfo"];
const LEAST_FOLDED: usize = 5;
const MAX_LANDMARKS: usize = 100;
/// A change of this size is small on any page whose outline is longer.
const SMALL_PATCH_BYTES: usize = 400;

/// The last look.
pub struct Seen {
    pub url: String,
    pub outline: Outline,
    /// Those of its lines that the reader has had, then or earlier.
    known: HashSet<String>,
    landmarks: Landmarks,
}

/// Those that the reader has had whole: the text of each, and its elements.
type Landmarks = HashMap<String, Vec<ElementRef>>;

fn elements_of(lines: &[Line]) -> Vec<ElementRef> {
    lines.iter().filter_map(|line| line.reference).collect()
}

fn key_of(line: &Line) -> String {
    format!("{:?} {}", line.reference, text_of(line, None))
}

/// Each landmark with the lines inside it.
fn landmarks_in(outline: &Outline) -> impl Iterator<Item = (usize, &[Line])> {
    let starts = outline.lines.iter().enumerate().filter(|(_, line)| LANDMARKS.contains(&line.role.as_str()));
    let landmarks = starts.map(|(at, start)| {
        let count = outline.lines[at + 1..].iter().take_while(|line| line.depth > start.depth).count();
        (at, &outline.lines[at + 1..=at + count])
    });
    landmarks.filter(|(_, lines)| lines.len() >= LEAST_FOLDED)
}

/// Which of a menu's links is the current one follows from the page.
fn contents_of(lines: &[Line]) -> String {
    lines.iter().map(|line| text_of(line, None).trim_end_matches(" current").to_owned() + "\n").collect()
}

impl Seen {
    /// Gives the text of a look, within `room`, and what the reader then knows. With no `earlier`, that is all of it.
    pub fn look(
        earlier: Option<Self>,
        url: String,
        outline: Outline,
        room: usize,
        references: &mut References,
        is_gone: impl Fn(ElementRef) -> bool,
    ) -> (String, Self) {
        let mut landmarks = earlier.as_ref().map(|it| it.landmarks.clone()).unwrap_or_default();
        let (folded, mut known) = fold(&outline, &mut landmarks, references, is_gone);
        let shown = outline::paginate(&folded, 1, room).0;
        known.extend(shown.iter().map(|line| key_of(line)));
        let mut text = outline::write(&folded, 1, room, references);
        if let Some(earlier) = earlier {
            let was_there: HashSet<_> = earlier.outline.lines.iter().map(key_of).collect();
            let was_left_out = |key: &String| was_there.contains(key) && !earlier.known.contains(key);
            let has_scrolled = shown.iter().any(|line| line.place <= Place::View && was_left_out(&key_of(line)));
            let is_told = |line: &Line| [&known, &earlier.known].iter().any(|keys| keys.contains(&key_of(line)));
            let patch = patch_text(&changes::patch(&earlier.outline, &outline, references, is_told));
            let is_small = patch == NO_CHANGE || patch.len() <= (text.len() / 2).max(SMALL_PATCH_BYTES.min(text.len()));
            if is_small && !has_scrolled {
                known.retain(|key| !was_left_out(key));
                text = patch;
            }
        }
        let whole = landmarks_in(&outline).filter(|(_, lines)| lines.iter().all(|line| known.contains(&key_of(line))));
        landmarks.extend(whole.map(|(_, lines)| (contents_of(lines), elements_of(lines))));
        if landmarks.len() > MAX_LANDMARKS {
            landmarks.clear();
        }
        (text, Self { url, outline, known, landmarks })
    }
}

fn patch_text(lines: &[String]) -> String {
    if lines.is_empty() {
        return NO_CHANGE.to_owned();
    }
    format!("Changed (+ new, - gone, @ the line above); the rest is as before:\n{}", lines.join("\n"))
}

/// The outline without the contents of the landmarks that are `known`, and the keys of the lines that this takes out.
/// Their references go on working, for the elements that stand in their place.
fn fold(
    outline: &Outline,
    known: &mut Landmarks,
    references: &mut References,
    is_gone: impl Fn(ElementRef) -> bool,
) -> (Outline, HashSet<String>) {
    let (mut folded, mut hidden) = (outline.clone(), HashSet::new());
    for (at, lines) in landmarks_in(outline) {
        let (Some(old), new) = (known.get_mut(&contents_of(lines)), elements_of(lines)) else { continue };
        if hidden.contains(&at) || (*old != new && !old.iter().all(|element| is_gone(*element))) {
            continue;
        }
        for (old, new) in old.iter_mut().zip(new) {
            references.hand_on(std::mem::replace(old, new), new);
        }
        folded.lines[at].states.push(format!("with the same {} lines and references as before", lines.len()));
        hidden.extend(at + 1..=at + lines.len());
    }
    let mut keys: HashSet<_> = hidden.iter().map(|at| key_of(&outline.lines[*at])).collect();
    keys.extend(landmarks_in(outline).map(|(at, _)| key_of(&outline.lines[at])));
    let kept = folded.lines.into_iter().enumerate().filter(|(at, _)| !hidden.contains(at));
    (Outline { lines: kept.map(|(_, line)| line).collect(), omitted: outline.omitted }, keys)
}
