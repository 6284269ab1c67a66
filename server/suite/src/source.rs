//! Finds a statement in a test's source, as far as its layout tells.

use footlight_session::bracket_depth;
use std::ops::RangeInclusive;

const LONGEST_STATEMENT: usize = 30;

fn opens_block(line: &str) -> bool {
    [") {", "=> {", "else {", "try {", ":"].iter().any(|end| line.trim_end().ends_with(end))
}

/// The lines, counted from 1, of the statement that a line is part of. Of a block, only its first line is taken.
pub fn statement_lines(text: &str, line: usize) -> RangeInclusive<usize> {
    let lines: Vec<_> = text.lines().collect();
    let Some(at) = line.checked_sub(1).filter(|at| *at < lines.len()) else { return line..=line };
    let continues = |at: usize| lines.get(at).is_some_and(|line| line.trim_start().starts_with(['.', ')']));
    let is_continued = |at: usize| at > 0 && lines[at - 1].trim_end().ends_with(['(', ',', '=', '[']);
    let depth = |lines: &[&str]| bracket_depth(&lines.join("\n"));
    let is_start = |start: &usize| !continues(*start) && !is_continued(*start) && depth(&lines[*start..=at]) >= 0;
    let start = (0..=at).rev().take(LONGEST_STATEMENT).find(is_start).unwrap_or(at);
    let is_end = |end: &usize| opens_block(lines[*end]) || (depth(&lines[start..=*end]) <= 0 && !continues(end + 1));
    let end = (at..lines.len()).take(LONGEST_STATEMENT).find(is_end).unwrap_or(at);
    start + 1..=end + 1
}

/// Where a line, counted from 1, starts in the text. Past the last line, it is the text's end.
pub fn line_start(text: &str, line: usize) -> usize {
    text.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum()
}

pub fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

/// Whether the code has the name by itself, and not as a member of something else.
pub fn mentions(code: &str, name: &str) -> bool {
    let mut words = code.split(|it: char| !it.is_alphanumeric() && !"._".contains(it));
    words.any(|word| word.strip_prefix(name).is_some_and(|rest| rest.is_empty() || rest.starts_with('.')))
}

#[cfg(test)]
mod tests {
    use super::statement_lines;

    #[test]
    fn a_statement_takes_in_its_chain_and_its_arguments_but_not_a_block() {
        let text = "await test.step('a', async () => {\n  await page\n    .locator('a')\n    .click();\n  await expect(\n    b,\n  ).toBe(1);\n});";
        for (line, lines) in [(1, 1..=1), (2, 2..=4), (4, 2..=4), (5, 5..=7), (6, 5..=7), (7, 5..=7), (99, 99..=99)] {
            assert_eq!(statement_lines(text, line), lines, "line {line}");
        }
    }

    #[test]
    fn brackets_in_literals_and_comments_do_not_count() {
        let text = "a();\nb('1) One', /\\)/); // :)\nc('(');\nd();";
        assert_eq!([statement_lines(text, 2), statement_lines(text, 3)], [2..=2, 3..=3]);
    }
}
