//! What the reports share: one self-contained page, in which text stays text.

use maud::{DOCTYPE, Markup, PreEscaped, html};

const STYLE: &str = concat!(include_str!("../../../style/theme.css"), include_str!("../../../style/report.css"));

/// The page may run no script and fetch nothing, whatever gets into it.
pub fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:";
                title { (title) }
                style { (PreEscaped(STYLE)) }
            }
            body { main { (body) } }
        }
    };
    page.into_string() + "\n"
}

/// Nothing, if there is no text.
pub fn block(class: &str, text: &str) -> Markup {
    html! { @if !text.is_empty() { pre class=(class) { (text) } } }
}
