//! What differs between two outlines of a tab.

use super::References;
use super::outline::describe;
use footlight_driver::{Line, Outline, Place};
use footlight_session::clipped_to;
use similar::{Algorithm, DiffTag, capture_diff_slices};

const CHANGES_SHOWN: usize = 8;

/// The focus moves with nearly every action, and says little.
pub(super) fn text_of(line: &Line, reference: Option<String>) -> String {
    let mut line = line.clone();
    line.states.retain(|state| state != "focused");
    describe(&line, reference)
}

/// A run of lines that have come, in place of a run that have gone. Either may be empty.
struct Hunk<'a> {
    /// The line above it.
    anchor: Option<&'a Line>,
    gone: Vec<&'a Line>,
    new: Vec<&'a Line>,
}

/// With `tells_twins`, an element that has been replaced by its like counts as a change.
fn hunks<'a>(
    before: &'a Outline,
    after: &'a Outline,
    tells_twins: bool,
    is_told: impl Fn(&Line) -> bool,
) -> Vec<Hunk<'a>> {
    let keys = |outline: &Outline| {
        let key = |line: &Line| {
            (text_of(line, None), line.reference.filter(|_| tells_twins).map(|it| (it.document, it.element)))
        };
        outline.lines.iter().map(key).collect::<Vec<_>>()
    };
    // Where an outline was cut, a line that is only off the screen may seem to have come or gone.
    let is_cut = [before, after].iter().any(|it| it.omitted.above + it.omitted.below + it.omitted.other > 0);
    let counted = |lines: &'a [Line]| {
        lines.iter().filter(|line| !is_cut || line.place <= Place::View || is_told(line)).collect::<Vec<_>>()
    };
    let mut hunks = Vec::new();
    for operation in capture_diff_slices(Algorithm::Myers, &keys(before), &keys(after)) {
        let (tag, old, new) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            continue;
        }
        let anchor = new.start.checked_sub(1).map(|at| &after.lines[at]);
        let (mut gone, new) = (counted(&before.lines[old]), counted(&after.lines[new]));
        let is_restated = |line: &Line| line.reference.is_some() && new.iter().any(|it| it.reference == line.reference);
        let is_in_place = gone.first().is_some_and(|line| is_restated(line));
        gone.retain(|line| !is_restated(line));
        hunks.push(Hunk { anchor: anchor.filter(|_| !is_in_place && !new.is_empty()), gone, new });
    }
    hunks
}

/// In a few lines, for a reader who gets the whole outline too.
pub fn summary(before: &Outline, after: &Outline) -> Vec<String> {
    let hunks = hunks(before, after, false, |_| false);
    let new = hunks.iter().flat_map(|hunk| &hunk.new).map(|line| ('+', line));
    let gone = hunks.iter().flat_map(|hunk| &hunk.gone).map(|line| ('-', line));
    let mut lines: Vec<_> =
        new.chain(gone).map(|(sign, line)| format!("{sign} {}", clipped_to(&text_of(line, None), 120))).collect();
    let more = lines.len().saturating_sub(CHANGES_SHOWN);
    lines.truncate(CHANGES_SHOWN);
    lines.extend((more > 0).then(|| format!("and {more} more")));
    lines
}

/// Every change, with references and under the line that it follows, for a reader who has the earlier outline.
/// `is_told` says which lines that reader has had, or would get now.
pub fn patch(
    before: &Outline,
    after: &Outline,
    references: &mut References,
    is_told: impl Fn(&Line) -> bool,
) -> Vec<String> {
    let mut write =
        |sign: char, line: &Line| format!("{sign} {}", text_of(line, line.reference.map(|it| references.name(it))));
    let mut lines = Vec::new();
    for Hunk { anchor, gone, new } in hunks(before, after, true, is_told) {
        lines.extend(anchor.filter(|_| gone.is_empty()).map(|line| clipped_to(&write('@', line), 80)));
        lines.extend(gone.iter().map(|line| write('-', line)));
        lines.extend(new.iter().map(|line| write('+', line)));
    }
    lines
}
