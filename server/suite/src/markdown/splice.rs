//! Changes a step's words or code within its item, and leaves every other line of that as it was written.

use super::read::{is_fence, unescape};
use super::write::escape;
use super::{Document, Source};
use footlight_protocol::test::StepText;
use footlight_session::one_line;

impl Source {
    /// `None` if the item has to be written anew.
    pub(super) fn spliced(&self, text: &StepText) -> Option<String> {
        let mut lines: Vec<String> = self.written.lines().map(str::to_owned).collect();
        if text.code != self.text.code {
            replace_code(&mut lines, &self.text.code, &text.code)?;
        }
        if text.description != self.text.description {
            replace_words(&mut lines, &self.marker, &self.text.description, &text.description)?;
        }
        let item = lines.join("\n") + "\n";
        let reread = Document::parse(&item).ok()?;
        let [step] = reread.steps.as_slice() else { return None };
        let keeps_notes = step.source.as_ref().is_some_and(|source| source.notes == self.notes);
        (step.text == *text && keeps_notes).then_some(item)
    }
}

fn replace_words(lines: &mut Vec<String>, marker: &str, old: &str, new: &str) -> Option<()> {
    let first = lines.first()?;
    let after_marker = first.trim_start().strip_prefix(marker)?.trim_start();
    let words =
        ["[ ] ", "[x] ", "[X] "].iter().find_map(|mark| after_marker.strip_prefix(mark)).unwrap_or(after_marker);
    let start = first.len() - words.len();
    // The words may go on over several lines.
    let count = (1..=lines.len()).find(|count| one_line(&unescape(&lines[..*count].join(" ")[start..])) == old)?;
    let line = format!("{}{}", &first[..start], escape(new));
    lines.splice(..count, [line]);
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
    let same_start = old.iter().zip(&new).take_while(|(old, new)| old == new).count();
    let rest = old[same_start..].iter().rev().zip(new[same_start..].iter().rev());
    let same_end = rest.take_while(|(old, new)| old == new).count();
    let replaced = match (&places[same_start..old.len() - same_end], same_start.checked_sub(1)) {
        (changed @ [first, ..], _) => *first..changed.last()? + 1,
        ([], Some(before)) => places[before] + 1..places[before] + 1,
        ([], None) => *places.first()?..*places.first()?,
    };
    let fence = lines[..replaced.start].iter().rfind(|line| is_fence(line))?;
    let indent = fence[..fence.len() - fence.trim_start().len()].to_owned();
    let indented = |line: &&str| if line.is_empty() { String::new() } else { format!("{indent}{line}") };
    lines.splice(replaced, new[same_start..new.len() - same_end].iter().map(indented));
    Some(())
}
