//! Reads a test line by line. A strict Markdown parser would lose a fence that someone has forgotten to indent.

use super::{Document, Layout, Source, Step, Unclear, front_matter, tidy};
use footlight_driver::lasting_id;
use footlight_protocol::test::StepText;

const CODE_LANGUAGES: &[&str] = &["js", "javascript", "mjs", "cjs", "jsx", "ts", "typescript", "tsx", "playwright"];
const OTHER_LANGUAGES: &[&str] = &["py", "python", "java", "cs", "csharp", "c#"];

struct Item<'a> {
    indent: usize,
    marker: &'a str,
    rest: &'a str,
}

struct Fence<'a> {
    mark: &'a str,
    language: String,
}

fn width(blanks: &str) -> usize {
    blanks.chars().fold(0, |width, blank| if blank == '\t' { width / 4 * 4 + 4 } else { width + 1 })
}

fn indent_of(line: &str) -> usize {
    width(&line[..line.len() - line.trim_start().len()])
}

/// Without as much of its indent as fits in `columns`.
fn outdent(line: &str, columns: usize) -> &str {
    let blanks =
        line.char_indices().take_while(|(_, letter)| letter.is_whitespace()).map(|(at, letter)| at + letter.len_utf8());
    &line[blanks.take_while(|end| width(&line[..*end]) <= columns).last().unwrap_or(0)..]
}

fn is_rule(line: &str) -> bool {
    let marks: String = line.split_whitespace().collect();
    marks.len() >= 3 && ['-', '*', '_'].iter().any(|mark| marks.chars().all(|it| it == *mark))
}

fn item(line: &str) -> Option<Item<'_>> {
    let text = line.trim_start();
    let digits = text.bytes().take_while(u8::is_ascii_digit).count();
    let ends_marker: &[char] = if digits == 0 { &['-', '*', '+'] } else { &['.', ')'] };
    let rest = text[digits..].strip_prefix(ends_marker).filter(|_| digits < 10 && !is_rule(line))?;
    let is_apart = rest.chars().next().is_none_or(|next| next.is_whitespace() || (digits > 0 && next.is_uppercase()));
    is_apart.then(|| Item { indent: indent_of(line), marker: &text[..=digits], rest: rest.trim() })
}

fn fence(line: &str) -> Option<Fence<'_>> {
    let text = line.trim_start();
    let info = text.trim_start_matches(text.chars().next().filter(|first| "`~".contains(*first))?);
    let language = info.trim().split([' ', '{', ',']).next().unwrap_or_default().to_lowercase();
    (text.len() - info.len() >= 3 && !info.contains('`'))
        .then(|| Fence { mark: &text[..text.len() - info.len()], language })
}

pub(super) fn is_fence(line: &str) -> bool {
    fence(line).is_some()
}

fn unescape(words: &str) -> String {
    let (mut text, mut letters) = (String::new(), words.chars().peekable());
    while let Some(letter) = letters.next() {
        text.push(letters.next_if(|next| letter == '\\' && next.is_ascii_punctuation()).unwrap_or(letter));
    }
    text
}

struct Reader<'a> {
    lines: Vec<&'a str>,
    at: usize,
}

impl<'a> Reader<'a> {
    fn unclear<T>(&self, at: usize, cause: &str) -> Result<T, Unclear> {
        Err(Unclear { line: at + 1, cause: cause.to_owned() })
    }

    fn since(&self, start: usize) -> String {
        self.lines[start..self.at].iter().flat_map(|line| [line, "\n"]).collect()
    }

    fn front_matter(&mut self) -> Result<super::Header, Unclear> {
        let Some(start) =
            self.lines.iter().position(|line| !line.trim().is_empty()).filter(|at| self.lines[*at].trim_end() == "---")
        else {
            return Ok(super::Header::default());
        };
        let Some(length) = self.lines[start + 1..].iter().position(|line| matches!(line.trim_end(), "---" | "..."))
        else {
            return self.unclear(start, "the front matter has no closing --- line");
        };
        self.at = start + length + 2;
        front_matter::read(&self.lines[start + 1..self.at - 1], start + 2)
    }

    /// Moves past the fence that opens on this line, and gives what is in it.
    fn fenced(&mut self, open: &Fence, indent: usize) -> Result<String, Unclear> {
        let start = self.at;
        for (at, line) in self.lines.iter().enumerate().skip(start + 1) {
            match fence(line).filter(|it| it.mark.starts_with(open.mark)) {
                Some(close) if close.language.is_empty() => {
                    self.at = at + 1;
                    return Ok(self.lines[start + 1..at]
                        .iter()
                        .map(|line| outdent(line, indent))
                        .collect::<Vec<_>>()
                        .join("\n"));
                }
                // The next step's fence, which would otherwise become part of this one's code.
                Some(_) => break,
                None => {}
            }
        }
        self.unclear(start, &format!("this code fence is never closed. End it with {}", open.mark))
    }

    fn code(&mut self, open: &Fence, indent: usize) -> Result<String, Unclear> {
        let start = self.at + 1;
        let code = self.fenced(open, indent)?;
        match footlight_session::masked_line(&code) {
            Some(line) => self.unclear(start + line, super::MASKED_CODE),
            None => Ok(code),
        }
    }

    /// Up to the next step.
    fn prose(&mut self) -> Result<String, Unclear> {
        let start = self.at;
        while let Some(line) = self.lines.get(self.at).copied().filter(|line| item(line).is_none()) {
            match fence(line) {
                Some(open) if CODE_LANGUAGES.contains(&open.language.as_str()) => {
                    return self.unclear(self.at, "this code belongs to no step. Put it under a list item, or mark it as text if it is not to be run");
                }
                Some(open) => drop(self.fenced(&open, 0)?),
                None if line.trim_start().starts_with("<!--") => self.comment()?,
                None => self.at += 1,
            }
        }
        Ok(self.since(start))
    }

    fn comment(&mut self) -> Result<(), Unclear> {
        match self.lines[self.at..].iter().position(|line| line.contains("-->")) {
            Some(length) => self.at += length + 1,
            None => return self.unclear(self.at, "this comment is never closed. End it with -->"),
        }
        Ok(())
    }

    fn step(&mut self, own: &Item<'a>, index: usize) -> Result<Source, Unclear> {
        let (start, inner) = (self.at, own.indent + own.marker.len() + 1);
        let mut source = Source { index, line: start + 1, marker: own.marker.to_owned(), ..Source::default() };
        let (mut words, mut blocks) = (Vec::new(), Vec::new());
        match fence(own.rest) {
            Some(open) => blocks.push(self.code(&open, inner)?),
            None => {
                words.push(
                    ["[ ] ", "[x] ", "[X] "].iter().find_map(|mark| own.rest.strip_prefix(mark)).unwrap_or(own.rest),
                );
                self.at += 1;
            }
        }
        // Where the text of the nested list item that we are in starts.
        let mut nested: Option<usize> = None;
        while let Some(next) = (self.at..self.lines.len()).find(|at| !self.lines[*at].trim().is_empty()) {
            let (line, from, is_adjacent) = (self.lines[next], self.at, next == self.at);
            let (text, indent) = (line.trim(), indent_of(line));
            let is_inside = indent > own.indent + 1;
            let in_words = is_adjacent && blocks.is_empty() && source.notes[0].is_empty();
            nested = nested.filter(|column| indent >= *column);
            match (fence(line), item(line)) {
                (Some(open), _) if open.language.is_empty() && !is_inside && !blocks.is_empty() => break,
                (Some(open), _) if open.language.is_empty() || CODE_LANGUAGES.contains(&open.language.as_str()) => {
                    if nested.is_some() {
                        return self.unclear(next, "this code is under a nested list item, but steps do not nest");
                    }
                    self.at = next;
                    blocks.push(self.code(&open, indent)?);
                    source.language = open.language;
                    continue;
                }
                (Some(open), _) if OTHER_LANGUAGES.contains(&open.language.as_str()) => {
                    return self
                        .unclear(next, &format!("a step's code is JavaScript or TypeScript, not {}", open.language));
                }
                (Some(open), _) if is_inside => {
                    self.at = next;
                    self.fenced(&open, indent)?;
                }
                (None, Some(it)) if is_inside => (nested, self.at) = (Some(it.indent + it.marker.len() + 1), next + 1),
                (None, None)
                    if (is_inside || in_words)
                        && ["await ", "page.", "expect("].iter().any(|sign| text.starts_with(sign))
                        && text.contains('(') =>
                {
                    return self.unclear(next, "this looks like code, but it is not in a ```js fence");
                }
                (None, None) if is_inside && text.starts_with("<!--") => {
                    self.at = next;
                    self.comment()?;
                }
                (None, None) if in_words && !text.starts_with(['#', '>', '<', '|']) && !is_rule(line) => {
                    words.push(text);
                    self.at += 1;
                    continue;
                }
                (None, None) if is_inside => self.at = next + 1,
                _ => break,
            }
            let notes = &mut source.notes[usize::from(!blocks.is_empty())];
            notes.extend(self.lines[from..self.at].iter().flat_map(|line| [outdent(line, inner), "\n"]));
        }
        source.text = tidy(StepText { description: unescape(&words.join(" ")), code: blocks.join("\n") });
        if source.text == StepText::default() {
            return self.unclear(start, "this step has neither words nor code");
        }
        Ok(Source { written: self.since(start), ..source })
    }
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, Unclear> {
        let plain = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut reader = Reader { lines: plain.lines().collect(), at: 0 };
        let header = reader.front_matter()?;
        let (front_matter, intro) = (reader.since(0), reader.prose()?);
        let (mut steps, mut lead) = (Vec::new(), String::new());
        while let Some(own) = reader.lines.get(reader.at).and_then(|line| item(line)) {
            let source = reader.step(&own, steps.len())?;
            steps.push(Step { lead, source: Some(source.clone()), ..Step::new(lasting_id(), source.text) });
            lead = reader.prose()?;
        }
        let markers: Vec<_> = steps.iter().flat_map(|step| &step.source).map(|source| &source.marker).collect();
        let layout = Layout {
            front_matter,
            header: header.clone(),
            step_count: steps.len(),
            repeats_number: markers.len() > 1 && markers.iter().all(|marker| *marker == markers[0]),
            intro,
            outro: lead,
            has_crlf: text.contains("\r\n"),
            has_bom: text.starts_with('\u{feff}'),
            lacks_last_newline: !plain.is_empty() && !plain.ends_with('\n'),
        };
        Ok(Self { header, steps, layout: Some(layout) })
    }
}
