//! Tells, from a control's words, whether using it may do what cannot be undone.

use footlight_driver::Element;
use footlight_session::Result;
use regex::Regex;
use std::sync::LazyLock;

pub const FIELD_ROLES: &[&str] = &["textbox", "searchbox", "spinbutton", "combobox", "input", "textarea"];

/// What using an element does, in the page's words.
pub struct Use {
    /// As a question about it puts it.
    pub action: String,
    /// The control's name, and the path that it leads to.
    pub words: [String; 2],
    pub downloads: bool,
}

impl Use {
    /// With `submits`, it is Enter that is pressed in the element.
    pub async fn of(element: &Element, action: &str, submits: bool) -> Result<Self> {
        let consequence = element.consequence(submits).await?;
        let url = consequence.href.as_deref().and_then(|href| url::Url::parse(href).ok());
        let path = url.map(|url| url[url::Position::BeforePath..url::Position::AfterQuery].to_owned());
        let name =
            if FIELD_ROLES.contains(&consequence.role.as_str()) && !submits { String::new() } else { consequence.name };
        let action = if action.contains(&name) { action.to_owned() } else { format!("{action} ({name})") };
        Ok(Self { action, words: [name, path.unwrap_or_default()], downloads: consequence.downloads })
    }
}

const VERBS: &str = "delete|remove|erase|destroy|discard|wipe|purge|trash|revoke|terminate|deactivate|uninstall|unsubscribe|overwrite\
    |pay|purchase|buy|donate|withdraw|transfer|refund|send|publish|deploy\
    |löschen|entfernen|senden|absenden|kaufen|bezahlen|bestellen|supprimer|envoyer|payer|acheter|eliminar|borrar|excluir|enviar|pagar|comprar\
    |elimina|invia|paga|acquista|verwijderen|betalen|удалить|отправить|оплатить|купить";
const PHRASES: &str = "(place|submit|confirm|complete|finish|make|cancel) (\\w+ ){0,2}(order|payment|booking|reservation|subscription|plan|deletion|checkout)\
    |(close|cancel|reset) (\\w+ )?(account|data|database)|(order|book|subscribe) now|(clear|drop) (all|everything|table|database|history|data)|factory reset\
    |cannot be undone|permanently";
/// These scripts put no spaces between words.
const WITHIN_WORDS: &str = "删除|刪除|削除|支付|支払|購入|购买|发送|送信|삭제|결제";

static DESTRUCTIVE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(&format!(r"\b({VERBS}|{PHRASES})\b|{WITHIN_WORDS}")).ok());

/// It reads `deleteAccount` and `/items/3/delete` as words too.
pub fn sounds_destructive(text: &str) -> bool {
    let (mut words, mut last) = (String::new(), ' ');
    for letter in text.chars().filter(|it| !matches!(it, '\u{ad}' | '\u{200b}'..='\u{200d}' | '\u{2060}' | '\u{feff}'))
    {
        if last.is_alphanumeric() && (!letter.is_alphanumeric() || (last.is_lowercase() && letter.is_uppercase())) {
            words.push(' ');
        }
        words.extend(letter.to_lowercase().filter(|it| it.is_alphanumeric()));
        last = letter;
    }
    DESTRUCTIVE.as_ref().is_none_or(|pattern| pattern.is_match(&words))
}

#[cfg(test)]
mod tests {
    #[test]
    fn words_are_judged_whole() {
        for text in [
            "Delete",
            "Pay $5 now",
            "Place your order",
            "SEND",
            "/items/3/delete?x",
            "deleteAccount",
            "De\u{200b}lete",
            "Konto löschen",
            "删除项目",
        ] {
            assert!(super::sounds_destructive(text), "{text}");
        }
        for text in [
            "Sign in",
            "Payments",
            "Sender",
            "Order history",
            "Add to cart",
            "Checkout",
            "Cancel",
            "Deleted items",
            "Display",
        ] {
            assert!(!super::sounds_destructive(text), "{text}");
        }
    }
}
