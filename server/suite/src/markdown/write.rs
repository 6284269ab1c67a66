//! Writes a test as Markdown. Words from a page are escaped, so that they stay words.

use super::{Document, Layout, Source, Step, front_matter};

impl Document {
    pub fn to_markdown(&self) -> String {
        let fresh = Layout::default();
        let layout = self.layout.as_ref().unwrap_or(&fresh);
        let mut text = match self.layout.is_some() && self.header == layout.header {
            true => layout.front_matter.clone(),
            false if layout.front_matter.is_empty() => front_matter::write("", &layout.header, &self.header) + "\n",
            false => front_matter::write(&layout.front_matter, &layout.header, &self.header),
        };
        text.push_str(&layout.intro);

        let is_in_place =
            |(index, step): (usize, &Step)| step.source.as_ref().is_some_and(|source| source.index == index);
        let keeps_numbers = self.steps.len() == layout.step_count && self.steps.iter().enumerate().all(is_in_place);
        let mut style = self.steps.iter().find_map(|step| step.source.as_ref()).map_or("1.", |source| &source.marker);
        let mut is_as_read = keeps_numbers;
        for (number, step) in (1..).zip(&self.steps) {
            style = step.source.as_ref().map_or(style, |source| &source.marker);
            let sign = style.trim_start_matches(|it: char| it.is_ascii_digit());
            let marker = if keeps_numbers || layout.repeats_number || sign == style {
                style.to_owned()
            } else {
                format!("{number}{sign}")
            };
            push_prose(&mut text, &step.lead, is_as_read);
            let unedited = step.source.as_ref().filter(|source| source.text == step.text);
            is_as_read = keeps_numbers && unedited.is_some();
            match unedited.filter(|source| source.marker.len() == marker.len()) {
                Some(source) if keeps_numbers => text.push_str(&source.written),
                Some(source) if source.written.starts_with(&source.marker) => {
                    text.push_str(&source.written.replacen(&source.marker, &marker, 1))
                }
                _ => text.push_str(&item(step, &marker)),
            }
        }
        push_prose(&mut text, &layout.outro, is_as_read);

        text.truncate(text.len() - usize::from(layout.lacks_last_newline && text.ends_with('\n')));
        let text = if layout.has_crlf { text.replace('\n', "\r\n") } else { text };
        if layout.has_bom { format!("\u{feff}{text}") } else { text }
    }
}

/// Straight after a step that has moved here or lost its code, prose would read as more of its words.
fn push_prose(text: &mut String, prose: &str, is_as_read: bool) {
    let needs_gap = !is_as_read && !prose.is_empty() && !prose.starts_with('\n') && !text.ends_with("\n\n");
    text.extend([if needs_gap { "\n" } else { "" }, prose]);
}

fn item(step: &Step, marker: &str) -> String {
    let fresh = Source::default();
    let Source { language, notes: [before, after], .. } = step.source.as_ref().unwrap_or(&fresh);
    let code = &step.text.code;
    let fence = "`".repeat(code.split(|it| it != '`').map(|run| run.len() + 1).max().unwrap_or(0).max(3));
    let language = if language.is_empty() { "js" } else { language };
    let body = match code.is_empty() {
        true if before.is_empty() && !after.is_empty() => format!("\n{}", after.trim_start_matches('\n')),
        true => format!("{before}{after}"),
        false => format!("{before}{fence}{language}\n{code}\n{fence}\n{after}"),
    };
    let indent = " ".repeat(marker.len() + 1);
    let lines = body.lines().map(|line| if line.is_empty() { "\n".to_owned() } else { format!("{indent}{line}\n") });
    lines.fold(format!("{marker} {}", escape(&step.text.description)).trim_end().to_owned() + "\n", |all, line| {
        all + &line
    })
}

pub(super) fn escape(words: &str) -> String {
    let (mut text, letters) = (String::new(), words.chars().collect::<Vec<_>>());
    for (at, letter) in letters.iter().copied().enumerate() {
        let is_in_word = at > 0
            && letters[at - 1].is_alphanumeric()
            && letters.get(at + 1).is_some_and(|next| next.is_alphanumeric());
        let is_markup = match letter {
            '\\' | '`' | '*' | '[' | ']' | '<' | '~' => true,
            '_' => !is_in_word,
            '&' => letters.get(at + 1).is_some_and(|next| !next.is_whitespace()) && letters[at..].contains(&';'),
            '#' | '-' | '+' | '>' => at == 0,
            '.' | ')' => at > 0 && letters[..at].iter().all(char::is_ascii_digit),
            _ => false,
        };
        text.extend(is_markup.then_some('\\').into_iter().chain([letter]));
    }
    text
}
