//! Reads and writes the selectors in which Playwright sends a locator, such as `internal:role=button[name="Save"i]`.

use crate::locator::{RoleQuery, Step, TextMatch, unfold};

const ANY_FRAME: &str = "internal:control=any-frame";

/// A part that is not understood stays a selector, which the page engine may still know.
pub fn parse(selector: &str) -> Vec<Step> {
    let parts = unfold(&[Step::selector(selector)]).into_iter();
    let is_description =
        |step: &Step| matches!(step, Step::Selector { selector } if selector.starts_with("internal:describe="));
    let read = |step: Step| match &step {
        Step::Selector { selector } => parse_part(selector).unwrap_or(step),
        _ => step,
    };
    parts.filter(|step| !is_description(step)).map(read).collect()
}

fn parse_part(part: &str) -> Option<Step> {
    let (engine, body) = part.strip_prefix("internal:")?.split_once('=')?;
    let locator = || serde_json::from_str::<String>(body).ok().map(|inner| parse(&inner));
    Some(match engine {
        "role" => Step::Role(parse_role(body)?),
        "text" => Step::Text { r#match: parse_text(body)? },
        "label" => Step::Label { r#match: parse_text(body)? },
        "has-text" => Step::HasText { r#match: parse_text(body)? },
        "has-not-text" => Step::HasNotText { r#match: parse_text(body)? },
        "has" => Step::Has { locator: locator()? },
        "has-not" => Step::HasNot { locator: locator()? },
        "and" => Step::And { locator: locator()? },
        "or" => Step::Or { locator: locator()? },
        "chain" => Step::Chain { locator: locator()? },
        "control" if part == ANY_FRAME => Step::AnyFrame,
        "attr" | "testid" => {
            let (name, value) = *attributes(body)?.first()?;
            let r#match = parse_attribute_value(value)?;
            match name {
                _ if engine == "testid" => Step::TestId { attribute: name.to_owned(), r#match },
                "placeholder" => Step::Placeholder { r#match },
                "alt" => Step::AltText { r#match },
                "title" => Step::Title { r#match },
                _ => return None,
            }
        }
        _ => return None,
    })
}

fn parse_role(body: &str) -> Option<RoleQuery> {
    let (role, rest) = body.split_at(body.find('[').unwrap_or(body.len()));
    let mut query = RoleQuery { role: role.to_owned(), ..RoleQuery::default() };
    for (name, value) in attributes(rest)? {
        match name {
            "name" => query.name = Some(parse_attribute_value(value)?),
            "description" => query.description = Some(parse_attribute_value(value)?),
            "level" => query.level = Some(value.parse().ok()?),
            "checked" => query.checked = Some(value.parse().ok()?),
            "disabled" => query.disabled = Some(value.parse().ok()?),
            "selected" => query.selected = Some(value.parse().ok()?),
            "expanded" => query.expanded = Some(value.parse().ok()?),
            "include-hidden" => query.include_hidden = Some(value.parse().ok()?),
            "pressed" => query.pressed = Some(value.parse().ok()?),
            _ => return None,
        }
    }
    Some(query)
}

/// Splits `[a=1][b="]"i]` into names and values.
fn attributes(mut text: &str) -> Option<Vec<(&str, &str)>> {
    let mut pairs = Vec::new();
    while !text.is_empty() {
        let (name, rest) = text.strip_prefix('[')?.split_once('=')?;
        let literal = literal_length(rest).unwrap_or(0);
        let end = literal + rest[literal..].find(']')?;
        pairs.push((name, &rest[..end]));
        text = &rest[end + 1..];
    }
    Some(pairs)
}

/// In bytes, of the string or the regular expression that the code starts with, without any flags.
pub fn literal_length(code: &str) -> Option<usize> {
    let opening = code.chars().next().filter(|first| "\"'`/".contains(*first))?;
    let mut letters = code.char_indices().skip(1);
    let mut is_in_class = false;
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => drop(letters.next()),
            '[' | ']' if opening == '/' => is_in_class = letter == '[',
            _ if letter == opening && !is_in_class => return Some(at + 1),
            _ => {}
        }
    }
    None
}

/// Drops the backslash before each letter that `is_escaped`.
fn unescaped(text: &str, is_escaped: impl Fn(char) -> bool) -> String {
    let mut plain = String::new();
    let mut letters = text.chars();
    while let Some(letter) = letters.next() {
        match (letter == '\\').then(|| letters.next()).flatten() {
            Some(next) if is_escaped(next) => plain.push(next),
            Some(next) => plain.extend([letter, next]),
            None => plain.push(letter),
        }
    }
    plain
}

fn parse_match(value: &str, unquote: impl Fn(&str) -> Option<String>) -> Option<TextMatch> {
    let (literal, flags) = value.split_at(literal_length(value)?);
    match literal.strip_prefix('/') {
        Some(source) => {
            let regex = unescaped(source.strip_suffix('/')?, |letter| "\"'`>".contains(letter));
            Some(TextMatch::Pattern { regex, flags: flags.to_owned() })
        }
        None => Some(TextMatch::Text { text: unquote(literal)?, exact: flags != "i" }),
    }
}

fn parse_text(value: &str) -> Option<TextMatch> {
    parse_match(value, |quoted| serde_json::from_str(quoted).ok())
}

fn parse_attribute_value(value: &str) -> Option<TextMatch> {
    parse_match(value, |quoted| Some(unescaped(&quoted[1..quoted.len() - 1], |_| true)))
}

pub fn print(steps: &[Step]) -> String {
    unfold(steps).iter().map(print_part).collect::<Vec<_>>().join(" >> ")
}

fn print_part(step: &Step) -> String {
    let text = |engine: &str, r#match| format!("internal:{engine}={}", print_match(r#match, json_string));
    let nested = |engine: &str, locator| format!("internal:{engine}={}", json_string(&print(locator)));
    match step {
        Step::Selector { selector } => selector.clone(),
        Step::Role(query) => print_role(query),
        Step::Text { r#match } => text("text", r#match),
        Step::Label { r#match } => text("label", r#match),
        Step::HasText { r#match } => text("has-text", r#match),
        Step::HasNotText { r#match } => text("has-not-text", r#match),
        Step::Placeholder { r#match } => format!("internal:attr={}", print_attribute("placeholder", r#match)),
        Step::AltText { r#match } => format!("internal:attr={}", print_attribute("alt", r#match)),
        Step::Title { r#match } => format!("internal:attr={}", print_attribute("title", r#match)),
        Step::TestId { attribute, r#match } => format!("internal:testid={}", print_attribute(attribute, r#match)),
        Step::Has { locator } => nested("has", locator),
        Step::HasNot { locator } => nested("has-not", locator),
        Step::And { locator } => nested("and", locator),
        Step::Or { locator } => nested("or", locator),
        // `unfold` leaves no `Within`.
        Step::Chain { locator } | Step::Within { locator } => nested("chain", locator),
        Step::Nth { index } => format!("nth={index}"),
        Step::Visible { visible } => format!("visible={visible}"),
        Step::Ref { r#ref } => format!("aria-ref={ref}"),
        Step::EnterFrame => "internal:control=enter-frame".to_owned(),
        Step::AnyFrame => ANY_FRAME.to_owned(),
    }
}

fn print_role(query: &RoleQuery) -> String {
    let states = [
        ("checked", query.checked),
        ("disabled", query.disabled),
        ("selected", query.selected),
        ("expanded", query.expanded),
        ("include-hidden", query.include_hidden),
        ("pressed", query.pressed),
    ];
    let mut printed = format!("internal:role={}", query.role);
    printed.extend(states.into_iter().filter_map(|(name, state)| Some(format!("[{name}={}]", state?))));
    printed.extend(query.level.map(|level| format!("[level={level}]")));
    printed.extend(query.name.as_ref().map(|name| print_attribute("name", name)));
    printed.extend(query.description.as_ref().map(|text| print_attribute("description", text)));
    printed
}

fn json_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn print_attribute(name: &str, value: &TextMatch) -> String {
    let quote = |text: &str| format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""));
    format!("[{name}={}]", print_match(value, quote))
}

fn print_match(r#match: &TextMatch, quote: impl Fn(&str) -> String) -> String {
    match r#match {
        TextMatch::Text { text, exact } => format!("{}{}", quote(text), if *exact { 's' } else { 'i' }),
        // A quote or `>>` would be taken for a part of the selector. Unicode mode allows no such escapes.
        TextMatch::Pattern { regex, flags } if flags.contains(['u', 'v']) => format!("/{regex}/{flags}"),
        TextMatch::Pattern { regex, flags } => {
            let plain = unescaped(regex, |letter| "\"'`".contains(letter));
            let escaped = plain.replace('"', "\\\"").replace('\'', "\\'").replace('`', "\\`").replace(">>", "\\>\\>");
            format!("/{escaped}/{flags}")
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{parse, print};
    use crate::code::describe;

    #[test]
    fn reads_what_playwright_sends_and_writes_it_back() {
        for (selector, code) in [
            (r#"internal:role=button[name="a \"b\" ] >> c"i]"#, r#"getByRole('button', { name: 'a "b" ] >> c' })"#),
            (
                r#"internal:role=heading[level=2][name=/a[/\]]\'/i]"#,
                r"getByRole('heading', { name: /a[/\]]'/i, level: 2 })",
            ),
            (r#"internal:text="one\ntwo"s >> nth=0"#, r"getByText('one\ntwo', { exact: true }).first()"),
            (r#"internal:testid=[data-qa="go"s]"#, "getByTestId('go')"),
            (r#"internal:attr=[placeholder="C:\\"i]"#, r"getByPlaceholder('C:\\')"),
            (r#"tr >> internal:has="internal:label=\"Name\"i""#, "locator('tr').filter({ has: getByLabel('Name') })"),
            ("iframe >> internal:control=enter-frame >> #a", "locator('iframe').contentFrame().locator('#a')"),
        ] {
            assert_eq!(describe(&parse(selector)), code);
            assert_eq!(print(&parse(selector)), selector);
        }
    }

    #[test]
    fn a_description_is_no_step() {
        assert_eq!(describe(&parse(r#"#a >> internal:describe="The button""#)), "locator('#a')");
    }
}
