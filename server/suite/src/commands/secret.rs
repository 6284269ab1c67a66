//! The command that lists, sets and removes secrets.

use super::{first_word, plain};
use crate::{Workbench, invalid};
use footlight_protocol::test::SecretView;
use footlight_session::Result;
use std::sync::Arc;

fn name_and_value(text: &str) -> (&str, &str) {
    let (name, rest) = text.split_at(text.find(|it: char| it == '=' || it.is_whitespace()).unwrap_or(text.len()));
    (name, rest.trim_start().strip_prefix('=').unwrap_or(rest).trim())
}

/// The value in `set NAME VALUE`, and in a line that was meant so.
pub fn value_in(rest: &str) -> Option<&str> {
    let (verb, rest) = first_word(rest);
    let value = if verb == "set" { name_and_value(rest).1 } else { rest };
    Some(value).filter(|value| !value.is_empty() && verb != "remove")
}

pub async fn secret(workbench: &Arc<Workbench>, rest: &str) -> Result<String> {
    let (verb, rest) = first_word(rest);
    match (verb, name_and_value(rest)) {
        ("" | "list", ("", "")) => {
            let line = |it: SecretView| if it.has_value { it.name } else { format!("{} (no value)", it.name) };
            let lines: Vec<_> = workbench.session().secrets().list().into_iter().map(line).collect();
            Ok(if lines.is_empty() { "There are no secrets yet.".to_owned() } else { lines.join("\n") })
        }
        // A terminal and the web console ask for it, so that it is not typed in the open.
        ("set", (name, "")) if !name.is_empty() => Err(invalid(format!("Enter a value for {name}.")).with(|details| {
            details.secrets = Some(vec![name.to_owned()]);
            details.only_asks = Some(true);
        })),
        ("set", (name, value)) => workbench.set_secret(name, plain(value)).await.map(|()| format!("Set {name}.")),
        ("remove", (name, "")) => workbench.remove_secret(name).await.map(|()| format!("Removed {name}.")),
        _ => Err(invalid("Write \"secret\", \"secret set NAME\" or \"secret remove NAME\".")),
    }
}
