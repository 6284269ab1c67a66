//! A request as Playwright code: a mock of it, a wait for it, and the same request made again.

use footlight_protocol::code::{self, Language};
use footlight_protocol::inspect::PageRequest;
use footlight_protocol::panels::Body;
use serde_json::Value;
use url::Url;

fn quote(text: &str) -> String {
    code::quote(text, Language::JavaScript)
}

fn path_of(request: &PageRequest) -> String {
    Url::parse(&request.url).map_or_else(|_| request.url.clone(), |url| url.path().to_owned())
}

/// It takes any origin and, if the request has one, any query.
fn glob_of(request: &PageRequest) -> String {
    let mut glob = "**".to_owned();
    for letter in path_of(request).chars() {
        glob.extend("*{}\\".contains(letter).then_some('\\'));
        glob.push(letter);
    }
    quote(&if request.url.contains('?') { glob + "?**" } else { glob })
}

fn indented(data: &Value, margin: &str) -> String {
    format!("{data:#}").replace('\n', &format!("\n{margin}"))
}

pub fn mock(request: &PageRequest, content_type: &str, body: Option<&Body>) -> String {
    let content = match body {
        Some(Body::Json(data)) => format!("json: {}", indented(data, "    ")),
        Some(Body::Text(text)) => format!("contentType: {},\n    body: {}", quote(content_type), quote(text)),
        _ => "body: ''".to_owned(),
    };
    let status = request.status.filter(|status| !(300..400).contains(status)).unwrap_or(200);
    format!(
        "await page.route({}, route => {{\n  if (route.request().method() !== {}) return route.fallback();\n  \
         return route.fulfill({{\n    status: {status},\n    {content},\n  }});\n}});",
        glob_of(request),
        quote(&request.method),
    )
}

pub fn wait_for_response(request: &PageRequest) -> String {
    format!(
        "const responsePromise = page.waitForResponse(\n  response => new URL(response.url()).pathname === {} && \
         response.request().method() === {},\n);",
        quote(&path_of(request)),
        quote(&request.method),
    )
}

pub fn replay(request: &PageRequest, content_type: &str, payload: Option<&Body>) -> String {
    let mut options = match payload {
        Some(Body::Json(data)) => vec![format!("data: {}", indented(data, "  "))],
        Some(Body::Form(data)) if content_type.starts_with("multipart") => {
            vec![format!("multipart: {}", indented(data, "  "))]
        }
        Some(Body::Form(data)) => vec![format!("form: {}", indented(data, "  "))],
        Some(Body::Text(text)) => {
            vec![format!("headers: {{ 'content-type': {} }}", quote(content_type)), format!("data: {}", quote(text))]
        }
        Some(Body::Note(_)) | None => Vec::new(),
    };
    let mut method = request.method.to_lowercase();
    if !["get", "post", "put", "patch", "delete", "head"].contains(&method.as_str()) {
        options.push(format!("method: {}", quote(&request.method)));
        "fetch".clone_into(&mut method);
    }
    let options = if options.is_empty() { String::new() } else { format!(", {{\n  {},\n}}", options.join(",\n  ")) };
    format!("await page.request.{method}({}{options});", quote(&request.url))
}
