//! Changes a step's words or code within its item, and leaves every other line of that as it was written.

use super::read::is_fence;
use super::write::escape;
use super::{Document, Source};
use footlight_protocol::test::StepText;
use similar::{Algorithm, DiffTag, capture_diff_slices};
use std::ops::Range;

impl Source {
    /// `None` if the item has to be written anew.
    pub(super) fn spliced(&self, text: &StepText) -> Option<String> {
        let mut lines: Vec<String> = self.written.lines().map(str::to_owned).collect();
        if text.code != self.text.code {
            replace_code(&mut lines, &self.text.code, &text.code)?;
        }
        let mut item = lines.join("\n") + "\n";
        if text.description != self.text.description {
            replace_words(&mut item, &self.marker, &self.text.description, &text.description)?;
        }
        let reread = Document::parse(&item).ok()?;
        let [step] = reread.steps.as_slice() else { return None };
        let keeps_notes = step.source.as_ref().is_some_and(|source| source.notes == self.notes);
        (step.text == *text && keeps_notes).then_some(item)
    }
}

/// The ranges of `old` that have changed, each with the range of `new` that takes its place. The last comes first.
fn changes(old: &[&str], new: &[&str]) -> impl Iterator<Item = (Range<usize>, Range<usize>)> + use<> {
    let operations = capture_diff_slices(Algorithm::Myers, old, new).into_iter().rev();
    operations.filter(|it| it.tag() != DiffTag::Equal).map(|it| (it.old_range(), it.new_range()))
}

fn replace_words(item: &mut String, marker: &str, old: &str, new: &str) -> Option<()> {
    let after_marker = item.trim_start().strip_prefix(marker)?.trim_start_matches([' ', '\t']);
    let words =
        ["[ ] ", "[x] ", "[X] "].iter().find_map(|mark| after_marker.strip_prefix(mark)).unwrap_or(after_marker);
    let (old, new): (Vec<_>, Vec<_>) = (old.split_whitespace().collect(), new.split_whitespace().collect());
    // Where in the item each word stands. An escape adds no white space, so the words are as many.
    let mut places = Vec::new();
    let mut from = item.len() - words.len();
    for word in words.split_whitespace().take(old.len()) {
        from += item[from..].find(word)?;
        places.push(from..from + word.len());
        from += word.len();
    }
    for (removed, added) in changes(&old, &new) {
        let text = escape(&new[added].join(" "));
        let (range, text) = match (places.get(removed.clone())?, removed.start.checked_sub(1)) {
            ([], None) => (places.first()?.start..places.first()?.start, text + " "),
            ([], Some(before)) => (places[before].end..places[before].end, format!(" {text}")),
            ([.., last], Some(before)) if text.is_empty() => (places[before].end..last.end, text),
            ([first, ..], None) if text.is_empty() => (first.start..places.get(removed.end)?.start, text),
            (changed, _) => (changed.first()?.start..changed.last()?.end, text),
        };
        item.replace_range(range, &text);
    }
    Some(())
}

fn replace_code(lines: &mut Vec<String>, old: &str, new: &str) -> Option<()> {
    let (old, new): (Vec<_>, Vec<_>) = (old.lines().collect(), new.lines().collect());
    // Where in the item each line of the old code stands.
    let mut places = Vec::new();
    let mut from = lines.iter().position(|line| is_fence(line))? + 1;
    for line in &old {
        from += lines[from..].iter().position(|written| written.trim() == line.trim())?;
        places.push(from);
        from += 1;
    }
    for (removed, added) in changes(&old, &new) {
        let mut added: Vec<_> = new[added].to_vec();
        // Line by line, since the lines of one change may lie in two blocks.
        let mut replaced: Vec<_> = places[removed.clone()].iter().map(|place| *place..place + 1).collect();
        if replaced.is_empty() {
            let place = removed.start.checked_sub(1).map_or(*places.first()?, |before| places[before] + 1);
            replaced.push(place..place);
        }
        for (index, range) in replaced.into_iter().enumerate().rev() {
            let fence = lines[..range.start].iter().rfind(|line| is_fence(line))?;
            let indent = fence[..fence.len() - fence.trim_start().len()].to_owned();
            let indented = |line: &str| if line.is_empty() { String::new() } else { format!("{indent}{line}") };
            lines.splice(range, added.drain(index.min(added.len())..).map(indented));
        }
    }
    Some(())
}

/// The text, with each line ending as its counterpart in `original` does. A file may mix its line ends.
pub fn with_line_ends_of(original: &str, text: &str) -> String {
    let old: Vec<_> = original.split_inclusive('\n').collect();
    let mut new: Vec<_> = text.split_inclusive('\n').map(str::to_owned).collect();
    let [old_bare, new_bare] = [original, text].map(|it| it.lines().collect::<Vec<_>>());
    for operation in capture_diff_slices(Algorithm::Myers, &old_bare, &new_bare) {
        for (from, to) in operation.old_range().zip(operation.new_range()) {
            if old[from].ends_with('\n') && new[to].ends_with('\n') {
                new[to] = format!("{}{}", new_bare[to], &old[from][old_bare[from].len()..]);
            }
        }
    }
    new.concat()
}
