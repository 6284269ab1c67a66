//! Finds the links of a locator in the source that made it, and replaces as few of them as will make it another.

use super::sources::{Edit, read_for_edit};
use crate::playwright::messages::StackFrame;
use crate::source::{line_at, line_start, mentions, statement_lines};
use footlight_protocol::code::{self, Language};
use footlight_protocol::locator::{Step, unfold};
use footlight_protocol::selector::literal_length;
use footlight_script::Console;
use footlight_session::{string_ranges, without_comments};
use std::ops::Range;
use std::path::Path;

const LINK_METHODS: &str =
    "and and_ contentFrame content_frame filter first frameLocator frame_locator last locator nth or or_ visible";

const NOT_SPELLED_OUT: &str = "what has to change is not spelled out there as a locator. It may be built from variables, be a plain selector, or have moved since the run began";

/// One `.method(…)` of a chain.
struct Link {
    range: Range<usize>,
    /// Each as it is printed. It is absent if the arguments are not all literals.
    steps: Option<Vec<String>>,
}

pub fn language_of(file: &Path) -> Language {
    if file.extension().is_some_and(|extension| extension == "py") { Language::Python } else { Language::JavaScript }
}

/// Steps that print alike are the same.
pub fn printed(steps: &[Step]) -> Vec<String> {
    unfold(steps).into_iter().map(|step| code::describe(&[step])).collect()
}

pub struct LocatorEdit {
    pub edit: Edit,
    /// How many steps at the locator's end it leaves as they are.
    pub kept_steps: usize,
}

/// `places` are where the locator's links were made. An error says what is in the way.
pub async fn locator_edit(
    console: &Console,
    places: &[StackFrame],
    from: &[Step],
    to: &[Step],
) -> Result<LocatorEdit, String> {
    let (old, new, steps) = (printed(from), printed(to), unfold(to));
    let mut already_made = None;
    for place in places {
        let text = read_for_edit(&place.file).map_err(|failure| failure.message)?;
        let edit = |range, replacement| Edit { file: place.file.clone(), text: text.clone(), range, replacement };
        let mut found = Vec::new();
        for chain in chains_at(&text, place.line) {
            let mut links = Vec::new();
            for range in chain {
                links.push(Link { steps: read_link(console, &text[range.clone()]).await, range });
            }
            found.extend(smallest_change(&links, &old, &new));
            // As when another worker has saved the same fix.
            if let Some((range, changed)) = smallest_change(&links, &new, &old) {
                let same = text[range.clone()].to_owned();
                already_made = Some(LocatorEdit { edit: edit(range, same), kept_steps: old.len() - changed.end });
            }
        }
        match found.as_slice() {
            [] => {}
            [(range, changed)] => {
                let links = print_links(&steps[changed.clone()], language_of(&place.file), &text, range)?;
                let replacement = in_layout_of(&text[range.clone()], links)?;
                return Ok(LocatorEdit { edit: edit(range.clone(), replacement), kept_steps: new.len() - changed.end });
            }
            _ => return Err("it is written there more than once".to_owned()),
        }
    }
    already_made.ok_or_else(|| NOT_SPELLED_OUT.to_owned())
}

/// Where only strings differ, the old code keeps its line breaks and its comments.
fn in_layout_of(old: &str, new: String) -> Result<String, String> {
    let mut kept = old.to_owned();
    for (own, other) in string_ranges(old).into_iter().zip(string_ranges(&new)).rev() {
        kept.replace_range(own, &new[other]);
    }
    let bare = |code: &str| without_comments(code).replace(|it: char| it.is_whitespace() || it == ',', "");
    if bare(&kept) == bare(&new) {
        Ok(kept)
    } else if without_comments(old) == old {
        Ok(new)
    } else {
        Err("a comment in it would be lost".to_owned())
    }
}

/// The length of the `.method(…)` or `.property` that the code starts with, if that makes a locator.
fn link_length(code: &str) -> Option<usize> {
    let name = code.strip_prefix('.')?.split(|it: char| !it.is_alphanumeric() && it != '_').next()?;
    if !name.starts_with("getBy") && !name.starts_with("get_by_") && !LINK_METHODS.split(' ').any(|it| it == name) {
        return None;
    }
    let (mut at, mut depth, mut last) = (name.len() + 1, 0, '.');
    while let Some(letter) = code[at..].chars().next().filter(|letter| depth > 0 || (*letter == '(' && last == '.')) {
        // After a value, a slash divides.
        let is_literal = letter != '/' || "(,:=".contains(last);
        at += literal_length(&code[at..]).filter(|_| is_literal).unwrap_or(letter.len_utf8());
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        if !letter.is_whitespace() {
            last = letter;
        }
    }
    (depth == 0).then_some(at)
}

/// The chains that have a link on the line, or run across it.
fn chains_at(text: &str, line: usize) -> Vec<Vec<Range<usize>>> {
    let lines = statement_lines(text, line);
    let statement = line_start(text, *lines.start())..line_start(text, lines.end() + 1);
    let mut chains: Vec<Vec<Range<usize>>> = Vec::new();
    for (offset, _) in text[statement.clone()].match_indices('.') {
        let start = statement.start + offset;
        let is_comment = ["//", "#", "*"]
            .iter()
            .any(|sign| text[line_start(text, line_at(text, start))..].trim_start().starts_with(sign));
        let Some(length) = link_length(&text[start..]).filter(|_| !is_comment) else { continue };
        let ends_here = |link: &Range<usize>| text.get(link.end..start).is_some_and(|gap| gap.trim().is_empty());
        match chains.iter_mut().find(|chain| chain.last().is_some_and(ends_here)) {
            Some(chain) => chain.push(start..start + length),
            None => chains.push(std::iter::once(start..start + length).collect()),
        }
    }
    chains.retain(|chain| {
        chain.iter().any(|link| line_at(text, link.end) >= line) && line_at(text, chain[0].start) <= line
    });
    chains
}

/// The console reads it, between two links that make it a whole locator whatever it starts from and gives.
async fn read_link(console: &Console, link: &str) -> Option<Vec<String>> {
    let brackets = if link.ends_with(')') { "" } else { "()" };
    let link = if link.starts_with(".content_frame") { ".contentFrame" } else { link };
    let locator = console.read_locator(&format!("page.locator(\"a\"){link}{brackets}.locator(\"z\")")).await.ok()??;
    match printed(locator.steps()).as_slice() {
        [first, own @ .., last] if first == "locator('a')" && last == "locator('z')" => Some(own.to_vec()),
        _ => None,
    }
}

/// The text to replace, and which of the new locator's steps go there.
fn smallest_change(links: &[Link], old: &[String], new: &[String]) -> Option<(Range<usize>, Range<usize>)> {
    let count = |links: &[Link]| links.iter().filter_map(|link| link.steps.as_ref()).map(Vec::len).sum::<usize>();
    for literal in links.split(|link| link.steps.is_none()).filter(|literal| count(literal) > 0) {
        let steps: Vec<_> = literal.iter().filter_map(|link| link.steps.clone()).flatten().collect();
        let places: Vec<_> = (0..old.len()).filter(|at| old[*at..].starts_with(&steps)).collect();
        let [offset] = places[..] else { continue };
        for length in 1..=literal.len() {
            for (first, changed) in literal.windows(length).enumerate() {
                let start = offset + count(&literal[..first]);
                let (before, after) = (&old[..start], &old[start + count(changed)..]);
                if new.len() > before.len() + after.len() && new.starts_with(before) && new.ends_with(after) {
                    return Some((
                        changed[0].range.start..changed[length - 1].range.end,
                        start..new.len() - after.len(),
                    ));
                }
            }
        }
    }
    None
}

/// In the language and the quotes of the text that they replace.
fn print_links(steps: &[Step], language: Language, text: &str, replaced: &Range<usize>) -> Result<String, String> {
    // This form works in every version of Playwright.
    let whole = code::locator(steps, language).replace(".visible()", ".locator('visible=true')");
    let links = whole.strip_prefix("page").unwrap_or(&whole);
    let statement = line_start(text, *statement_lines(text, line_at(text, replaced.start)).start())..replaced.end;
    if steps.iter().any(|step| step.clone().inner_mut().is_some()) && !mentions(&text[statement], "page") {
        return Err("the new locator has another inside it, which needs a variable named page".to_owned());
    }
    if links.contains("re.compile(") && !text.lines().any(|line| line.trim_end() == "import re") {
        return Err("the new locator needs `import re`".to_owned());
    }
    let (usual, other) = if language == Language::Python { ('"', '\'') } else { ('\'', '"') };
    let old = &text[replaced.clone()];
    let uses_other = old.chars().find(|it| [usual, other].contains(it)) == Some(other);
    let has_patterns = links.contains(['/', '\\']);
    Ok(if uses_other && !links.contains(other) && !has_patterns {
        links.replace(usual, &other.to_string())
    } else {
        links.to_owned()
    })
}

#[cfg(test)]
mod tests {
    use super::{Link, chains_at, in_layout_of, smallest_change};

    fn texts(text: &str, line: usize) -> Vec<Vec<&str>> {
        chains_at(text, line).into_iter().map(|chain| chain.into_iter().map(|link| &text[link]).collect()).collect()
    }

    #[test]
    fn finds_the_links_of_each_chain() {
        let text = "await this.page\n  .getByText(/a\\)[/]/)\n  // .locator('old')\n  .filter({ has: page.getByLabel(')') }).click();";
        assert_eq!(texts(text, 2), [[r".getByText(/a\)[/]/)"]]);
        assert_eq!(texts(text, 4), [[".filter({ has: page.getByLabel(')') })"], [".getByLabel(')')"]]);
        assert_eq!(
            texts("self.a = page.get_by_role(\"row\").first.nth(n / 2)", 1),
            [[".get_by_role(\"row\")", ".first", ".nth(n / 2)"]]
        );
    }

    #[test]
    fn keeps_the_layout_and_the_comments() {
        let old = ".getByRole('button', {\n  name: 'Old', // In de.po\n})";
        let edited = |new: &str| in_layout_of(old, new.to_owned());
        assert_eq!(edited(".getByRole('button', { name: 'New' })"), Ok(old.replace("Old", "New")));
        assert!(edited(".getByText('New')").is_err());
        assert_eq!(in_layout_of(".locator('a')", ".getByText('b')".to_owned()).as_deref(), Ok(".getByText('b')"));
    }

    #[test]
    fn changes_only_the_links_that_differ() {
        let steps = |text: &str| text.chars().map(String::from).collect::<Vec<_>>();
        // `?` is a link with a variable in it.
        let change = |source: &str, old, new| {
            let link =
                |(at, it): (usize, char)| Link { range: at..at + 1, steps: (it != '?').then(|| vec![it.into()]) };
            smallest_change(&source.char_indices().map(link).collect::<Vec<_>>(), &steps(old), &steps(new))
        };
        assert_eq!(change("abc", "abc", "axc"), Some((1..2, 1..2)));
        assert_eq!(change("abc", "abc", "x"), Some((0..3, 0..1)));
        assert_eq!(change("?b", "ab", "axy"), Some((1..2, 1..3)));
        assert_eq!(change("b", "abc", "axc"), Some((0..1, 1..2)));
        assert_eq!(change("?b", "ab", "xb"), None);
        assert_eq!(change("b", "ab", "x"), None);
        assert_eq!(change("a", "aa", "ax"), None);
    }
}
