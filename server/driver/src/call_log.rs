//! What an operation has done so far, as its error shows it.

/// A page that flips between states for ever must not grow the log for ever.
const MAX_ENTRIES: usize = 60;

#[derive(Default)]
pub(crate) struct CallLog(Vec<Entry>);

/// Lines that belong together, such as those of one attempt. Each has its own indentation.
struct Entry {
    lines: Vec<String>,
    repeats: usize,
}

impl CallLog {
    /// Says whether it differs from the last entry.
    pub fn add(&mut self, lines: Vec<String>) -> bool {
        if let Some(last) = self.0.last_mut().filter(|last| last.lines == lines) {
            last.repeats += 1;
            return false;
        }
        if self.0.len() == MAX_ENTRIES {
            self.0.remove(MAX_ENTRIES / 2);
        }
        self.0.push(Entry { lines, repeats: 1 });
        true
    }

    /// Each line once, with no marks.
    pub fn plain(&self) -> Vec<String> {
        self.0.iter().flat_map(|entry| entry.lines.clone()).collect()
    }

    /// With Playwright's dashes, and a count before what has repeated.
    pub fn printed(&self) -> Vec<String> {
        let mut printed = Vec::new();
        for Entry { lines, repeats } in &self.0 {
            for (index, line) in lines.iter().enumerate() {
                let text = line.trim_start_matches(' ');
                let margin = &line[..line.len() - text.len()];
                printed.push(match (repeats, index) {
                    (1, _) => format!("  {margin}- {text}"),
                    (_, 0) => format!("  {margin}{repeats} × {text}"),
                    _ => format!("    {margin}- {text}"),
                });
            }
        }
        printed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lines(text: &str) -> Vec<String> {
        text.split('|').map(str::to_owned).collect()
    }

    #[test]
    fn an_attempt_that_repeats_is_folded() {
        let mut log = CallLog::default();
        let added = ["start", "  look|  no|again", "  look|  no|again", "  look"].map(|it| log.add(lines(it)));
        assert_eq!(added, [true, true, false, true]);
        assert_eq!(log.printed(), ["  - start", "    2 × look", "      - no", "    - again", "    - look"]);
    }

    #[test]
    fn a_long_log_keeps_its_start_and_its_end() {
        let mut log = CallLog::default();
        for number in 0..1000 {
            log.add(vec![number.to_string()]);
        }
        let plain = log.plain();
        assert_eq!((plain.len(), plain[0].as_str(), plain[MAX_ENTRIES - 1].as_str()), (MAX_ENTRIES, "0", "999"));
    }
}
