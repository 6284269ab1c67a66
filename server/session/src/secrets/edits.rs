//! Replaces ranges of a text.

use std::ops::Range;

/// The edits come in order. One that overlaps an earlier one is left out.
pub(super) fn apply(text: &str, edits: impl IntoIterator<Item = (Range<usize>, String)>) -> String {
    let (mut written, mut done) = (String::new(), 0);
    for (range, replacement) in edits {
        if range.start >= done {
            written.extend([&text[done..range.start], &replacement]);
            done = range.end;
        }
    }
    written + &text[done..]
}
