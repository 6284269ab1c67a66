//! The user's code at the place of a failure.

use super::results::Fault;
use crate::files::shown;
use footlight_protocol::Failure;
use footlight_script::Place;
use footlight_session::read_text;
use std::path::Path;

const LINES_AROUND: usize = 2;
const LONGEST_STATEMENT: usize = 30;

pub fn fault_at(failure: Failure, place: Option<&Place>, project: &Path) -> Fault {
    let Some(Place { file, line, .. }) = place else { return Fault::unplaced(failure) };
    let text = read_text(file).unwrap_or_default();
    let near = (1..).zip(text.lines()).filter(|(number, _): &(usize, _)| number.abs_diff(*line) <= LINES_AROUND);
    let excerpt = near.map(|(number, code)| (number, number == *line, code.to_owned())).collect();
    Fault { failure, place: Some(format!("{}:{line}", shown(file, project))), excerpt }
}

/// The whole statement that a line is part of, as far as its layout tells.
pub fn statement_at(Place { file, line, .. }: &Place) -> String {
    let text = read_text(file).unwrap_or_default();
    let lines: Vec<_> = text.lines().collect();
    let Some(at) = line.checked_sub(1).filter(|at| *at < lines.len()) else { return String::new() };
    let continues = |at: usize| lines.get(at).is_some_and(|line| line.trim_start().starts_with(['.', ')']));
    let depth = |lines: &[&str]| {
        lines
            .iter()
            .flat_map(|line| line.chars())
            .map(|it| i32::from("([{".contains(it)) - i32::from(")]}".contains(it)))
            .sum::<i32>()
    };
    let start = (0..=at)
        .rev()
        .take(LONGEST_STATEMENT)
        .find(|start| !continues(*start) && depth(&lines[*start..=at]) >= 0)
        .unwrap_or(at);
    let end = (at..lines.len())
        .take(LONGEST_STATEMENT)
        .find(|end| depth(&lines[start..=*end]) <= 0 && !continues(end + 1))
        .unwrap_or(at);
    let indent = &lines[start][..lines[start].len() - lines[start].trim_start().len()];
    lines[start..=end].iter().map(|line| line.strip_prefix(indent).unwrap_or(line)).collect::<Vec<_>>().join("\n")
}
