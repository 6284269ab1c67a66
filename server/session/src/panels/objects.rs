//! The arguments of the page's console messages: their format strings, and the objects that can be opened.

use crate::picker::looking;
use crate::secrets::shown_value;
use crate::{Activity, Result, Session, cut_to};
use footlight_driver::{Handle, Id};
use footlight_protocol::invalid;
use footlight_protocol::panels::{PageValue, Properties};

const MAX_PROPERTIES: usize = 200;
const PREVIEW_LENGTH: usize = 2000;

/// Puts the arguments in the place of `%s` and its like, and those that are left behind.
pub(crate) fn formatted(format: &str, arguments: &[String]) -> String {
    let (mut text, mut rest, mut arguments) = (String::new(), format, arguments.iter());
    while let Some((before, after)) = rest.split_once('%') {
        text.push_str(before);
        let kind =
            after.chars().next().filter(|kind| *kind == '%' || ("sdifoOc".contains(*kind) && arguments.len() > 0));
        rest = &after[usize::from(kind.is_some())..];
        let Some(kind) = kind.filter(|kind| *kind != '%') else {
            text.push('%');
            continue;
        };
        let argument = arguments.next().map_or("", String::as_str);
        match kind {
            'c' => {}
            'd' | 'i' => text.push_str(&argument.parse().map_or(f64::NAN, f64::trunc).to_string()),
            _ => text.push_str(argument),
        }
    }
    arguments.fold(text + rest, |text, argument| format!("{text} {argument}"))
}

impl Activity {
    pub(crate) fn keep_value(&self, name: String, handle: &Handle) -> PageValue {
        let preview = cut_to(&handle.preview(shown_value), PREVIEW_LENGTH);
        let preview = if handle.is_text() { format!("{:?}", shown_value(&name, &preview)) } else { preview };
        if handle.is_object() {
            self.objects.push(handle.id(), 0, handle.clone());
        }
        PageValue { name, preview, object: handle.is_object().then(|| handle.id()) }
    }
}

impl Session {
    pub async fn properties(&self, object: Id) -> Result<Properties> {
        let handle = self.activity().objects.get(object).filter(|handle| !handle.is_stale());
        let handle = handle.ok_or_else(|| invalid("That object is no longer kept, or its document has gone."))?;
        let all = looking().bound(handle.all_properties()).await?;
        let omitted = all.len().saturating_sub(MAX_PROPERTIES);
        let value = |(name, handle): (String, Handle)| {
            let value = self.activity().keep_value(name, &handle);
            PageValue { preview: self.secrets().without_partial_values(&value.preview), ..value }
        };
        Ok(Properties { properties: all.into_iter().take(MAX_PROPERTIES).map(value).collect(), omitted })
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_format_string_takes_its_arguments() {
        for (format, arguments, text) in [
            ("%s has %d items", &["Cart", "3.7", "more"][..], "Cart has 3 items more"),
            ("%cBold%c", &["font-weight: bold", ""], "Bold"),
            ("100%% of %o, 5% of %s", &["{a: 1}"], "100% of {a: 1}, 5% of %s"),
        ] {
            assert_eq!(super::formatted(format, &arguments.iter().map(ToString::to_string).collect::<Vec<_>>()), text);
        }
    }
}
