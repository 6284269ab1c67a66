//! Writing to a terminal.

use footlight_protocol::Failure;
use std::io::{IsTerminal, Write};

#[derive(Clone, Copy)]
pub enum Colour {
    Red = 31,
    Green = 32,
    Yellow = 33,
    Faint = 2,
}

/// Text from a page or a model must not be able to steer the terminal.
pub fn harmless(text: &str) -> String {
    text.replace("\r\n", "\n")
        .chars()
        .map(|it| if it.is_control() && !matches!(it, '\n' | '\t') { '\u{fffd}' } else { it })
        .collect()
}

pub fn painted(colour: Colour, text: &str) -> String {
    let has_colour = std::io::stdout().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    if has_colour { format!("\x1b[{}m{}\x1b[0m", colour as u8, harmless(text)) } else { harmless(text) }
}

/// A reader that has seen enough, such as `head`, is no failure.
pub fn say(line: &str) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

pub fn indented(text: &str, width: usize) -> String {
    text.lines().map(|line| format!("{:width$}{line}", "").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// With its code and its explanation.
pub fn described(failure: &Failure) -> String {
    let lines =
        [vec![format!("{}: {}", failure.code, failure.message.trim_end())], footlight_suite::run::advice(failure)];
    harmless(&lines.concat().join("\n"))
}
