//! The sentences for drags, positions, modifiers, selections, uploads, the window's size, counts and logging in.

use super::clauses::Quotes;
use super::grammar::{Intent, SAYS, groups, parts};
use super::log_in::Stage;
use footlight_driver::Modifier;
use footlight_protocol::Point;
use footlight_protocol::view::Button;
use regex::Regex;
use std::sync::LazyLock;

const POSITION: &str = r"\(?(\d+) ?, ?(\d+)\)?";
const MODIFIER: &str = "shift|ctrl|control|alt|meta|cmd|command";
const NUMBERS: [&str; 11] = ["no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
/// The words for what can be counted, each with its role.
const COUNTED: [(&str, &str); 12] = [
    ("row", "row"),
    ("column", "columnheader"),
    ("item", "listitem"),
    ("option", "option"),
    ("link", "link"),
    ("button", "button"),
    ("checkbox", "checkbox"),
    ("tab", "tab"),
    ("image", "img"),
    ("heading", "heading"),
    ("card", "article"),
    ("field", "textbox"),
];
/// In "log in as Ada with Google" the last word is no password.
const PROVIDERS: [&str; 8] = ["okta", "google", "github", "gitlab", "microsoft", "apple", "facebook", "sso"];

/// An element in words, a position in one, or a position in the viewport.
#[derive(Debug, Clone, PartialEq)]
pub struct Where {
    pub element: Option<String>,
    pub position: Option<Point>,
}

fn place(words: &str, quotes: &Quotes) -> Where {
    let point = |x: &str, y: &str| Some(Point { x: x.parse().ok()?, y: y.parse().ok()? });
    let element = |words: &str| Some(quotes.restore(words)).filter(|it| !it.is_empty());
    if let Some([x, y, within]) = parts!(words, r"(?:at )?(?:position )?{POSITION}(?: (?:in|on|of) (.+))?") {
        return Where { element: element(within), position: point(x, y) };
    }
    match parts!(words, r"(.+) at (?:position )?{POSITION}") {
        Some([within, x, y]) => Where { element: element(within), position: point(x, y) },
        None => Where { element: element(words), position: None },
    }
}

fn modifiers_in(words: &str) -> Vec<Modifier> {
    let modifier = |word: &str| match word.to_lowercase().as_str() {
        "shift" => Some(Modifier::Shift),
        "ctrl" | "control" => Some(Modifier::Control),
        "alt" => Some(Modifier::Alt),
        "meta" | "cmd" | "command" => Some(Modifier::Meta),
        _ => None,
    };
    words.split(|letter: char| !letter.is_alphabetic()).filter_map(modifier).collect()
}

/// "a, b and c"
fn list_in(words: &str, quotes: &Quotes) -> Vec<String> {
    words.replace(", and ", ", ").replace(" and ", ", ").split(", ").map(|item| quotes.value(item)).collect()
}

/// These start with a word that is too common in names to be one of the verbs.
pub(super) fn starts_gesture(text: &str) -> bool {
    matches!(parts!(text, r"(?:(?:log|sign) ?in as|(?:(?:{MODIFIER})[-+ ])+click) .*"), Some([]))
}

pub(super) fn gesture(clause: &str, quotes: &Quotes) -> Option<Intent> {
    if let Some([name, said, bare]) =
        parts!(clause, r"(?:log|sign) ?in as (\S+) (?:(?:with|using)(?: the| my)? password(?: (\S+))?|with (\S+))")
        && !PROVIDERS.contains(&bare.to_lowercase().as_str())
    {
        let password = Some(quotes.value(&[said, bare].concat())).filter(|it| !it.is_empty());
        return Some(Intent::LogIn { name: quotes.value(name), password, stage: Stage::Open });
    }
    if let Some([from, to]) = parts!(clause, r"drag(?: and drop)?(?: from)? (.+?) (?:to|onto|into) (.+)") {
        return Some(Intent::Drag { from: place(from, quotes), to: place(to, quotes) });
    }
    if let Some([width, height]) = parts!(
        clause,
        r"(?:resize (?:the )?(?:window|viewport|browser|page)|set the (?:viewport|browser window))(?: size)? to (\d+) ?(?:x|×|by) ?(\d+)"
    ) {
        return Some(Intent::Resize { width: width.parse().ok()?, height: height.parse().ok()? });
    }
    if let Some([files, target]) =
        parts!(clause, r"(?:upload|attach)(?: the files?)? (.+?)(?: (?:to|in|into|as|with) (.+))?")
    {
        let target = Some(quotes.restore(target)).filter(|it| !it.is_empty());
        return Some(Intent::Upload { paths: list_in(files, quotes), target });
    }
    if let Some([target]) = parts!(clause, r"(?:select|highlight) (?:all )?(?:the )?text (?:of|in) (.+)") {
        return Some(Intent::SelectText { words: None, target: Some(quotes.restore(target)) });
    }
    if let Some([words, target]) =
        parts!(clause, r"(?:select the (?:text|words?)|highlight(?: the (?:text|words?))?) (.+?)(?: in (.+))?")
    {
        // As in "select the Word document from Format".
        if clause.to_lowercase().starts_with("select") && !quotes.is_one(words) {
            return None;
        }
        let target = Some(quotes.restore(target)).filter(|it| !it.is_empty());
        return Some(Intent::SelectText { words: Some(quotes.value(words)), target });
    }
    let [before, how, verb, words, after] = parts!(
        clause,
        r"((?:(?:{MODIFIER})[-+ ])*)(?:(double|right)[- ])?(click|hover)(?: on| over)? (.+?)(?: (?:with|holding|while holding) ((?:(?:{MODIFIER})\+?)+)(?: held)?(?: down)?)?"
    )?;
    let (mut at, modifiers) = (place(words, quotes), modifiers_in(&format!("{before} {after}")));
    // "1,000" alone is the name of a button.
    if matches!(parts!(words, r"\d+ ?, ?\d+(?: .*)?"), Some([])) {
        at = Where { element: Some(quotes.restore(words)), position: None };
    }
    if at.position.is_none() && modifiers.is_empty() {
        return None;
    }
    let button = if how.eq_ignore_ascii_case("right") { Button::Right } else { Button::Left };
    let click = verb.eq_ignore_ascii_case("click").then_some((button, how.eq_ignore_ascii_case("double")));
    Some(Intent::Point { at, modifiers, click })
}

/// "the table has 8 rows", "there are three Delete buttons in the list"
pub(super) fn counting(claim: &str, quotes: &Quotes) -> Option<Intent> {
    let (things, within) = match parts!(claim, r"there (?:is|are) (.+?)(?: (?:in|on) (.+))?") {
        Some([things, within]) => (things, within),
        None => parts!(claim, r"(.+?) (?:has|have|to have|lists) (.+)").map(|[within, things]| (things, within))?,
    };
    let [number, name, noun] = parts!(things, r"(?:exactly )?(\w+)(?: (.+))? ([a-z]+?)(?:e?s)?")?;
    let count = number.parse().ok().or_else(|| NUMBERS.iter().position(|word| word.eq_ignore_ascii_case(number)))?;
    let noun = noun.to_lowercase();
    let (_, role) = COUNTED.iter().find(|(word, _)| noun.trim_end_matches('e') == word.trim_end_matches('e'))?;
    let is_page = within.is_empty() || matches!(parts!(within, r"(?:the |this )?(?:page|screen)"), Some([]));
    // Otherwise it is a text of the page, as in "the page says You have 3 items".
    let is_thing = within.to_lowercase().starts_with("the ") || quotes.is_one(within);
    if !(is_page || is_thing) || matches!(parts!(within, r".* {SAYS}:?(?: .*)?"), Some([])) {
        return None;
    }
    let name = Some(quotes.value(name)).filter(|it| !it.is_empty());
    Some(Intent::Count { within: (!is_page).then(|| quotes.restore(within)), role, name, count })
}
