//! The sentences that the built-in planner understands. It reads words here, and knows nothing of any page.

use super::clauses::{Quotes, split};
use super::gesture_grammar::{Where, counting, gesture, starts_gesture};
use super::log_in::Stage;
use crate::tools::{Condition, Direction};
use footlight_driver::Modifier;
use footlight_protocol::view::Button;
use regex::Regex;
use std::sync::LazyLock;

const VERBS: &str = "go|open|visit|navigate|browse|reload|refresh|click|double-click|double|right-click|right|tap|press|hit|push|follow|type|enter|input|write|put\
    |fill|set|clear|empty|search|select|choose|pick|check|tick|uncheck|untick|deselect|enable|disable|turn|switch|hover|scroll|wait|verify|assert|ensure|make|confirm\
    |expect|see|accept|dismiss|cancel|answer|close|submit|expand|drag|upload|attach|highlight|resize";
const PAGE: &str = r"(?:the |this )?(?:page|screen|site|it)";
pub(super) const SAYS: &str = r"(?:says?|shows?|contains?|displays?|reads?|includes?|mentions?|ha(?:s|ve) the text)";
const KEY: &str = r"(?:(?:ctrl|control|shift|alt|meta|cmd|command)\s*\+\s*)+\w+|enter|return|tab|esc|escape|space|spacebar|backspace|page ?(?:up|down)|(?:arrow ?)(?:up|down|left|right)|(?:up|down|left|right) arrow|f\d\d?";
const DIALOG: &str = r"(?:the |this |that )?(?:dialog|alert|confirm|confirmation|prompt|popup)(?: dialog| box)?";
const GONE: &str = r"(?:(?:is|are) (?:gone|hidden|not (?:visible|shown|displayed|there)|no longer \w+)|disappears?|(?:has|have) (?:gone|disappeared)|goes away|to (?:disappear|go away|be gone|be hidden))";
const SHOWN: &str = r"(?:(?:is|are) (?:visible|shown|displayed|there|present|open|on the page)|appears?|shows up|exists?|to (?:appear|show|load|be (?:visible|shown)))";

#[derive(Debug, Clone, PartialEq)]
pub enum Intent {
    Open(String),
    Back,
    Reload,
    Click {
        target: String,
        button: Button,
        is_double: bool,
    },
    Hover(String),
    /// Each way to read it as a text and a field. With no text, it has to be asked for.
    Type {
        readings: Vec<(Option<String>, String)>,
        submit: bool,
    },
    /// Each way to read it as an option and a list, which may be left unsaid.
    Select(Vec<(String, String)>),
    /// A click, with its button and whether it is double, or else a hover; at a position or with modifiers.
    Point {
        at: Where,
        modifiers: Vec<Modifier>,
        click: Option<(Button, bool)>,
    },
    Drag {
        from: Where,
        to: Where,
    },
    SelectText {
        words: Option<String>,
        target: Option<String>,
    },
    Upload {
        paths: Vec<String>,
        target: Option<String>,
    },
    Resize {
        width: u32,
        height: u32,
    },
    Count {
        within: Option<String>,
        role: &'static str,
        name: Option<String>,
        count: usize,
    },
    LogIn {
        name: String,
        /// If it is left unsaid, it is the one secret, or is asked for.
        password: Option<String>,
        stage: Stage,
    },
    Check {
        target: String,
        checked: bool,
    },
    Press {
        key: String,
        target: Option<String>,
    },
    Scroll {
        direction: Option<Direction>,
        target: Option<String>,
    },
    Dialog {
        accept: bool,
        text: Option<String>,
    },
    OpenTab(Option<String>),
    /// With no number, the last.
    SwitchTab(Option<usize>),
    CloseTab,
    /// With no target it is about the page. For `Visible` and `Hidden`, a target may as well be the words in `expected`.
    Expect {
        that: Condition,
        target: Option<String>,
        expected: Option<String>,
        is_wait: bool,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Clause {
    pub words: String,
    /// `None` if it was not understood.
    pub intent: Option<Intent>,
}

/// The groups of a pattern that matches the whole text, ignoring case. One that took no part is empty.
macro_rules! parts {
    ($text:expr, $($pattern:tt)*) => {{
        static PATTERN: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(&format!("(?is)^(?:{})$", format!($($pattern)*))).ok());
        groups(&PATTERN, $text)
    }};
}

pub(super) use parts;

pub(super) fn groups<'a, const N: usize>(pattern: &Option<Regex>, text: &'a str) -> Option<[&'a str; N]> {
    let found = pattern.as_ref()?.captures(text.trim())?;
    Some(std::array::from_fn(|index| found.get(index + 1).map_or("", |group| group.as_str())))
}

pub(super) fn starts_with_verb(text: &str) -> bool {
    let verb = text
        .split(|it: char| it.is_whitespace())
        .next()
        .unwrap_or_default()
        .trim_end_matches([',', '.', ';'])
        .to_lowercase();
    VERBS.split('|').any(|known| known == verb) || starts_gesture(text)
}

pub fn parse(goal: &str) -> Vec<Clause> {
    let (text, quotes) = Quotes::take_from(goal);
    let read = |clause: &str| {
        browsing(clause, &quotes)
            .or_else(|| gesture(clause, &quotes))
            .or_else(|| expecting(clause, &quotes))
            .or_else(|| filling(clause, &quotes))
            .or_else(|| pointing(clause, &quotes))
            .or_else(|| counting(clause, &quotes))
    };
    split(&text).iter().map(|clause| Clause { words: quotes.restore(clause), intent: read(clause) }).collect()
}

pub fn is_address(words: &str) -> bool {
    matches!(
        parts!(
            words,
            r"[a-z-]+:/*[^\s\d]\S*|[a-z]+://\S+|/\S*|localhost(?::\d+)?(?:/\S*)?|(?:[\w-]+\.)+[a-z\d]+(?::\d+)?(?:/\S*)?"
        ),
        Some([])
    )
}

/// The first address in a goal, as it is written there.
pub fn site_named_in(goal: &str) -> Option<String> {
    let opened = parse(goal).into_iter().find_map(|clause| match clause.intent? {
        Intent::Open(address) | Intent::OpenTab(Some(address)) => Some(address),
        _ => None,
    });
    let words: Vec<_> = goal
        .split_whitespace()
        .map(|word| word.trim_matches(|it| ".,;:!?()<>\"'“”".contains(it)))
        .filter(|word| is_address(word))
        .collect();
    // A price such as 3.50 looks like an address too.
    let is_site =
        |word: &&&str| !word.starts_with('/') && (word.contains(char::is_alphabetic) || word.matches('.').count() == 3);
    let whole =
        words.iter().find(|word| word.starts_with("http://") || word.starts_with("https://")).map(ToString::to_string);
    whole.or(opened).or_else(|| words.iter().find(is_site).map(ToString::to_string))
}

fn browsing(clause: &str, quotes: &Quotes) -> Option<Intent> {
    if let Some([]) = parts!(clause, r"(?:go|navigate) back(?: to the (?:previous|last) page)?") {
        return Some(Intent::Back);
    }
    if let Some([]) = parts!(clause, r"(?:reload|refresh)(?: the page)?") {
        return Some(Intent::Reload);
    }
    if let Some([address, other]) =
        parts!(clause, r"open a new tab(?: (?:at|on|with|to) (\S+))?|open (\S+) in a new tab")
    {
        return Some(Intent::OpenTab(Some(quotes.value(&[address, other].concat())).filter(|it| !it.is_empty())));
    }
    if let Some([number, place]) = parts!(
        clause,
        r"(?:switch|go)(?: back)? to (?:tab (\d+)|the (first|original|second|third|last|new|newest) (?:browser )?(?:tab|window))"
    ) {
        let place =
            ["first", "second", "third"].iter().position(|it| *it == place.to_lowercase().replace("original", "first"));
        return Some(Intent::SwitchTab(number.parse().ok().or(place.map(|place| place + 1))));
    }
    if let Some([]) = parts!(clause, r"close (?:the |this )?(?:new |current )?tab") {
        return Some(Intent::CloseTab);
    }
    if let Some([verb]) =
        parts!(clause, r"(accept|confirm|dismiss|cancel) {DIALOG}|accept|confirm|accept it|confirm it")
    {
        return Some(Intent::Dialog {
            accept: !["dismiss", "cancel"].contains(&verb.to_lowercase().as_str()),
            text: None,
        });
    }
    if let Some([text, other]) = parts!(
        clause,
        r"(?:answer|accept) {DIALOG} with (.+)|(?:type|enter|answer) (.+) (?:into|in|at|to) the prompt(?: dialog)?"
    ) {
        return Some(Intent::Dialog { accept: true, text: Some(quotes.value(&[text, other].concat())) });
    }
    let [place] =
        parts!(clause, r"(?:go to|open|visit|navigate to|browse to)(?: the (?:page|url|address|site)(?: at)?)? (.+)")?;
    let address = quotes.value(place);
    Some(if is_address(&address) { Intent::Open(address) } else { click(place.trim_end_matches(" page"), quotes) })
}

fn expecting(clause: &str, quotes: &Quotes) -> Option<Intent> {
    let [verb, said, claim] = parts!(
        clause,
        r"(check|verify|assert|ensure|make sure|confirm|expect|see|wait)( that| if| whether| for| until| till)? (.+)"
    )?;
    let (verb, claim) = (
        verb.to_lowercase(),
        claim.replace("should be", "is").replace("should not ", "does not ").replace("should ", ""),
    );
    let expect = |that, target: &str, expected: Option<&str>| {
        let target = Some(quotes.restore(target)).filter(|it| !it.is_empty());
        Some(Intent::Expect {
            that,
            target,
            expected: expected.map(|text| quotes.value(text)),
            is_wait: verb == "wait",
        })
    };
    let presence = |that, what: &str| match parts!(what, r"the (?:text|message|words?) (.+)") {
        Some([text]) => expect(that, "", Some(text)),
        None if quotes.is_one(what) => expect(that, "", Some(what)),
        None => expect(that, what, Some(what)),
    };
    if let Some(count) = counting(&claim, quotes) {
        return Some(count);
    }
    if let Some([noun, text]) = parts!(
        &claim,
        r"(?:the )?(?:page(?:'s)? )?(url|address|title) (?:is|contains|includes|ends with|becomes|says|to be|to contain) (.+)"
    ) {
        return expect(
            if noun.eq_ignore_ascii_case("title") { Condition::Title } else { Condition::Url },
            "",
            Some(text),
        );
    }
    if let Some([text]) = parts!(&claim, r"{PAGE} (?:does not|doesn't|no longer) {SAYS}:? (?:the text )?(.+)") {
        return expect(Condition::Hidden, "", Some(text));
    }
    if let Some([text]) = parts!(&claim, r"(?:{PAGE} (?:to )?{SAYS}:?|(?:i|you|we) (?:can )?see) (?:the text )?(.+)") {
        return expect(Condition::Text, "", Some(text));
    }
    if let Some([what]) = parts!(&claim, r"(.+?) {GONE}") {
        return presence(Condition::Hidden, what);
    }
    if let Some([what]) = parts!(&claim, r"(.+?) {SHOWN}") {
        return presence(Condition::Visible, what);
    }
    if let Some([what, not, state]) =
        parts!(&claim, r"(.+) (?:is|are|to be) (not |un)?(checked|ticked|enabled|disabled|empty)")
    {
        return match (state.to_lowercase().as_str(), not.is_empty()) {
            ("empty", true) => expect(Condition::Value, what, Some("")),
            ("empty", false) => None,
            ("enabled", true) | ("disabled", false) => expect(Condition::Enabled, what, None),
            ("enabled" | "disabled", _) => expect(Condition::Disabled, what, None),
            (_, is_checked) => expect(if is_checked { Condition::Checked } else { Condition::Unchecked }, what, None),
        };
    }
    // "Check Terms is…" could be a claim, but "check This is a gift" ticks a box.
    let is_claim = verb != "check" || !said.is_empty();
    if let Some([what, value]) = parts!(&claim, r"(.+?) has the value (.+)") {
        return expect(Condition::Value, what, Some(value));
    }
    if let Some([what, text]) = parts!(&claim, r"(.+?) (?:{SAYS}|is) (.+)").filter(|_| is_claim) {
        return expect(Condition::Text, what, Some(text))
            .filter(|_| !text.starts_with("not ") && !what.ends_with(" not"));
    }
    let is_pause = matches!(parts!(&claim, r"(?:a|\d+) ?(?:ms|s|seconds?|moment|while|bit)"), Some([]));
    (is_claim && !is_pause && verb != "confirm").then(|| presence(Condition::Visible, &claim))?
}

/// Each way to cut the words in two at one of the separators, for the first separator that is there.
fn cuts<'a>(words: &'a str, separators: &[&str]) -> Vec<(&'a str, &'a str)> {
    let at = |separator: &&str| {
        words
            .match_indices(*separator)
            .map(|(at, found)| (&words[..at], &words[at + found.len()..]))
            .collect::<Vec<_>>()
    };
    separators.iter().map(at).find(|cuts| !cuts.is_empty()).unwrap_or_default()
}

fn filling(clause: &str, quotes: &Quotes) -> Option<Intent> {
    let typing = |readings: Vec<(&str, &str)>, submit| {
        let readings: Vec<_> =
            readings.iter().map(|(text, field)| (Some(quotes.value(text)), quotes.restore(field))).collect();
        (!readings.is_empty()).then_some(Intent::Type { readings, submit })
    };
    if let Some([words]) = parts!(clause, r"(?:type|enter|input|write|put)(?: in)? (.+)") {
        let named = parts!(words, r"(.+) (\S)")
            .filter(|[_, text]: &[&str; 2]| quotes.is_one(text))
            .map(|[field, text]| vec![(text, field)]);
        let readings =
            Some(cuts(words, &[" into ", " in to ", " in ", " as ", " for "])).filter(|it| !it.is_empty()).or(named);
        let unsaid = || {
            Some(Intent::Type { readings: vec![(None, quotes.restore(words))], submit: false })
                .filter(|_| words.starts_with("the ") || words.starts_with("your "))
        };
        return readings.map_or_else(unsaid, |readings| typing(readings, false));
    }
    if let Some([words]) = parts!(clause, r"(?:fill(?: in| out)?|set) (.+)") {
        return typing(
            cuts(words, &[" with ", " to ", " as "]).into_iter().map(|(field, text)| (text, field)).collect(),
            false,
        );
    }
    if let Some([field]) = parts!(clause, r"(?:clear|empty) (.+)") {
        return typing(vec![("", field)], false);
    }
    if let Some([text]) = parts!(clause, r"search for (.+)") {
        // "Search for a hat and buy it" asks for more than a search.
        let asks_for_more = [" and ", ", ", ". ", " then "].iter().any(|gap| text.contains(*gap));
        return if asks_for_more { None } else { typing(vec![(text, "the search box")], true) };
    }
    if let Some([words]) = parts!(clause, r"(?:select|choose|pick)(?: the option)? (.+)") {
        let readings = [" from ", " in ", " as ", " for "]
            .iter()
            .flat_map(|separator| cuts(words, &[separator]))
            .chain([(words, "")]);
        return Some(Intent::Select(
            readings.map(|(option, list)| (quotes.value(option), quotes.restore(list))).collect(),
        ));
    }
    let [on, target] = parts!(
        clause,
        r"(?:(check|tick|enable|turn on|switch on)|uncheck|untick|deselect|disable|turn off|switch off) (.+)"
    )?;
    Some(Intent::Check { target: quotes.restore(target), checked: !on.is_empty() })
}

fn click(target: &str, quotes: &Quotes) -> Intent {
    Intent::Click { target: quotes.restore(target), button: Button::Left, is_double: false }
}

fn pointing(clause: &str, quotes: &Quotes) -> Option<Intent> {
    let given = |words: &str| Some(quotes.restore(words)).filter(|it| !it.is_empty());
    if let Some([key, other, target]) =
        parts!(clause, r"(?:press|hit)(?: the)? (?:({KEY})(?: key)?|(\w+) key)(?: (?:in|on) (.+))?")
    {
        return Some(Intent::Press { key: key_name(&[key, other].concat()), target: given(target) });
    }
    if let Some([way, within, to]) =
        parts!(clause, r"scroll(?: the page)?(?: (up|down|left|right))?(?: (?:in|inside) (.+)| to (.+)| the page)?")
    {
        let is_end = ["the bottom", "the top", "the end"].iter().any(|end| to.starts_with(end));
        if is_end {
            return Some(Intent::Press {
                key: if to.contains("top") { "Home" } else { "End" }.to_owned(),
                target: None,
            });
        }
        let direction =
            serde_json::from_value(way.to_lowercase().into()).ok().or(Some(Direction::Down)).filter(|_| to.is_empty());
        return Some(Intent::Scroll { direction, target: given(&[within, to].concat()) });
    }
    if let Some([target]) = parts!(clause, r"hover(?: over| on)? (.+)") {
        return Some(Intent::Hover(quotes.restore(target)));
    }
    if let Some([]) = parts!(clause, r"submit(?: the form| it)?") {
        return Some(click("Submit", quotes));
    }
    let [how, target] =
        parts!(clause, r"(?:(double|right)[- ]click|click|tap|press|hit|push|follow|expand|switch to)(?: on)? (.+)")?;
    let button = if how.eq_ignore_ascii_case("right") { Button::Right } else { Button::Left };
    Some(Intent::Click { target: quotes.restore(target), button, is_double: how.eq_ignore_ascii_case("double") })
}

/// `ctrl+a` gives `Control+a`, and `down arrow` gives `ArrowDown`.
fn key_name(words: &str) -> String {
    let capital =
        |word: &str| word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect::<String>();
    let name = |part: &str| match part.to_lowercase().replace(' ', "").as_str() {
        "ctrl" => "Control".to_owned(),
        "cmd" | "command" => "Meta".to_owned(),
        "esc" => "Escape".to_owned(),
        "return" => "Enter".to_owned(),
        "spacebar" => "Space".to_owned(),
        letter if letter.chars().count() == 1 => letter.to_owned(),
        page if page.starts_with("page") => format!("Page{}", capital(&page[4..])),
        way if way.contains("arrow") || ["up", "down", "left", "right"].contains(&way) => {
            format!("Arrow{}", capital(&way.replace("arrow", "")))
        }
        other => capital(other),
    };
    words.split('+').map(name).collect::<Vec<_>>().join("+")
}

#[cfg(test)]
mod tests {
    use super::parse;

    /// Each goal of the file is followed by what its steps are read as, one to a line.
    #[test]
    fn goals_are_read_as_meant() {
        for case in include_str!("grammar.cases").split("\n\n") {
            let (goal, expected) = case.trim().split_once('\n').unwrap();
            let read: Vec<_> = parse(goal).iter().map(|clause| format!("  {:?}", clause.intent)).collect();
            assert_eq!(read.join("\n"), expected, "\n{goal}\n{}", read.join("\n"));
        }
    }

    #[test]
    fn any_text_is_read_without_a_panic() {
        let pieces = [
            "type ",
            "click ",
            " into ",
            "\"",
            "'",
            "é",
            ", ",
            " and ",
            ". ",
            "\n",
            "check that ",
            "😀",
            ": ",
            "1. ",
            "\u{F0000}",
            "press ",
            "İ",
            "; ",
        ];
        for seed in 0..5000 {
            let random = &mut fastrand::Rng::with_seed(seed);
            let goal: String = (0..random.usize(..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
            assert!(parse(&goal).iter().all(|clause| !clause.words.is_empty()), "{goal:?}");
        }
    }
}
