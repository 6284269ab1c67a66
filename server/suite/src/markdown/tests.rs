//! The format's round trips, on files as people save them and on seeded random tests.

use super::{Document, Step, tidy};
use footlight_protocol::test::StepText;

const CLEAN: &str = "---\nformat: 1\nname: Log in\n# who owns it\nowner: qa\nsecrets: [SHOP_PASSWORD]\n---\n\nAny *prose*.\n\n\
    1. Open it\n   ```js\n   await page.goto('/');\n   ```\n   A note.\n\n## Then\n\n2. Click \"Sign in\"\n3. Look\n   ```js\n   if (a) {\n     b();\n   }\n   ```\n\nThe end.\n";

const PIECES: &[&str] = &[
    "a",
    "Word",
    " ",
    " ",
    "\n",
    "\n",
    "\t",
    "\r\n",
    "```",
    "````js",
    "~~~",
    "`",
    "- ",
    "1. ",
    "2) ",
    "---",
    "#",
    "<!--",
    "-->",
    "\\",
    "\"",
    "'",
    ": ",
    "*",
    "_",
    "[ ] ",
    "&amp;",
    "é",
    "😀",
    "\u{2028}",
    "\u{a0}",
    "await x()",
    "true",
    "{",
    "]",
    "|",
    "> ",
];

fn texts(document: &Document) -> Vec<StepText> {
    document.steps.iter().map(|step| step.text.clone()).collect()
}

fn read(text: &str) -> Document {
    Document::parse(text).unwrap_or_else(|error| panic!("{error} in:\n{text}"))
}

fn noise(random: &mut fastrand::Rng, longest: usize) -> String {
    (0..random.usize(..longest)).map(|_| PIECES[random.usize(..PIECES.len())]).collect()
}

fn random_text(random: &mut fastrand::Rng) -> StepText {
    let text = tidy(StepText { description: noise(random, 6), code: noise(random, 8) });
    if text == StepText::default() { random_text(random) } else { text }
}

fn saved_by_people() -> [String; 9] {
    [
        CLEAN.to_owned(),
        format!("\u{feff}{}", CLEAN.replace('\n', "\r\n")),
        CLEAN.replace("\n   ", "\n\t"),
        CLEAN.replace("\n1. ", "\n- ").replace("\n2. ", "\n- ").replace("\n3. ", "\n- "),
        CLEAN.replace("\n1. ", "\n1) ").replace("\n2. ", "\n2)\t").replace("\n3. ", "\n3) "),
        CLEAN.replace("```js", "```ts"),
        CLEAN.replace("\n   ", "\n"),
        CLEAN.trim_end().to_owned(),
        CLEAN.rsplit("---\n").next().unwrap_or_default().to_owned(),
    ]
}

/// `FUZZ_ROUNDS` makes a longer run.
fn rounds(usual: u64) -> u64 {
    std::env::var("FUZZ_ROUNDS").ok().and_then(|rounds| rounds.parse().ok()).unwrap_or(usual)
}

#[test]
fn files_as_people_save_them_read_the_same_and_save_unchanged() {
    let expected = [("Open it", "await page.goto('/');"), ("Click \"Sign in\"", ""), ("Look", "if (a) {\n  b();\n}")];
    for text in saved_by_people() {
        let document = read(&text);
        assert_eq!(
            texts(&document),
            expected.map(|(words, code)| StepText { description: words.into(), code: code.into() }),
            "{text}"
        );
        assert_eq!(document.to_markdown(), text);
    }
}

#[test]
fn random_edits_read_back_and_keep_the_prose() {
    for seed in 0..rounds(3000) {
        let random = &mut fastrand::Rng::with_seed(seed);
        let start = random.choice(saved_by_people()).filter(|_| seed % 4 > 0);
        let mut document = start.as_deref().map_or_else(Document::default, read);
        for _ in 0..random.usize(1..14) {
            let (at, to) = (random.usize(..=document.steps.len()), random.usize(..document.steps.len().max(1)));
            match random.u8(..6) {
                0 => document.header.name = Some(noise(random, 5)),
                1 if at < document.steps.len() => drop(document.remove(at)),
                2 if at < document.steps.len() => document.steps[at].text = random_text(random),
                3 if at < document.steps.len() => {
                    let step = document.remove(at);
                    document.steps.insert(to, step);
                }
                _ => document.steps.insert(at, Step::new(0, random_text(random))),
            }
        }
        let text = document.to_markdown();
        let again = read(&text);
        assert_eq!((texts(&again), &again.header), (texts(&document), &document.header), "seed {seed}:\n{text}");
        assert_eq!(again.to_markdown(), text, "seed {seed}");
        for prose in ["# who owns it", "owner: qa", "Any *prose*.", "## Then", "The end."] {
            assert!(
                text.contains(prose) || !start.as_ref().is_some_and(|start| start.contains(prose)),
                "seed {seed} lost {prose}"
            );
        }
    }
}

#[test]
fn prose_under_a_step_never_becomes_its_words() {
    let clear_code: fn(&mut Document) = |document| document.steps[0].text.code.clear();
    let move_and_return: fn(&mut Document) = |document| {
        let step = document.remove(1);
        document.steps.insert(1, step);
    };
    for edit in [clear_code, move_and_return] {
        let mut document = read("1. A\n```js\na();\n```\nA note.\n2. B\n");
        edit(&mut document);
        let text = document.to_markdown();
        assert_eq!(texts(&read(&text)), texts(&document), "{text}");
        assert!(text.contains("\nA note.\n"), "{text}");
    }
}

#[test]
fn any_text_is_read_and_saved_whole_or_refused_at_one_of_its_lines() {
    for seed in 0..rounds(20_000) {
        let text = noise(&mut fastrand::Rng::with_seed(seed), 30).replace('\r', "");
        match Document::parse(&text) {
            Ok(document) => assert_eq!(document.to_markdown(), text, "seed {seed}"),
            Err(unclear) => assert!((1..=text.lines().count()).contains(&unclear.line), "seed {seed}"),
        }
    }
}

#[test]
fn an_unclear_file_gets_its_line_and_the_cause() {
    for (text, line, cause) in [
        ("1. A\n   ```js\n   a();\n2. B\n   ```js\n   b();\n   ```\n", 2, "never closed"),
        ("Intro\n\n```js\na();\n```\n1. A\n", 3, "belongs to no step"),
        ("1. A\n   - B\n     ```js\n     b();\n     ```\n", 3, "do not nest"),
        ("1. A\n\n       await page.goto('/');\n", 3, "not in a ```js fence"),
        ("1. A\n   ```python\n   a()\n   ```\n", 2, "not python"),
        ("1. A\n2.\n", 2, "neither words nor code"),
        ("---\nname: A\n\n1. A\n", 1, "no closing ---"),
        ("---\nname: A\nformat: 2\n---\n", 3, "format 1, not 2"),
        ("---\nformat: 1\nname: a: b\n---\n", 3, "front matter cannot be read"),
        ("---\nbaseUrl: localhost:3000\n---\n", 2, "whole URL"),
        ("---\nformat: 1\nsecrets:\n  PASSWORD: hunter2\n---\n", 3, "never their values"),
    ] {
        let unclear = Document::parse(text).expect_err(text);
        assert!(unclear.line == line && unclear.cause.contains(cause), "{text}\ngave {unclear}");
    }
}
