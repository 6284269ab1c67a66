//! Orders text as Node's `Intl.Collator` does.

use icu_collator::options::{AlternateHandling, CaseLevel, CollatorOptions, Strength};
use icu_collator::preferences::{CollationCaseFirst, CollationNumericOrdering};
use icu_collator::{Collator, CollatorBorrowed, CollatorPreferences};
use icu_locale_core::Locale;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Options {
    locale: String,
    sensitivity: Option<Sensitivity>,
    numeric: Option<bool>,
    case_first: Option<CaseFirst>,
    ignore_punctuation: Option<bool>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Sensitivity {
    Base,
    Accent,
    Case,
    Variant,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum CaseFirst {
    Upper,
    Lower,
    False,
}

/// `options` is JSON: those of `Intl.Collator`, and the `locale`.
pub fn collator(options: &str) -> Result<CollatorBorrowed<'static>, Box<dyn std::error::Error>> {
    let given: Options = serde_json::from_str(options)?;
    let locale: Locale = given.locale.parse().map_err(|_| "Incorrect locale information provided")?;
    let mut preferences = CollatorPreferences::from(locale);
    if let Some(is_numeric) = given.numeric {
        preferences.numeric_ordering =
            Some(if is_numeric { CollationNumericOrdering::True } else { CollationNumericOrdering::False });
    }
    if let Some(first) = given.case_first {
        preferences.case_first = Some(match first {
            CaseFirst::Upper => CollationCaseFirst::Upper,
            CaseFirst::Lower => CollationCaseFirst::Lower,
            CaseFirst::False => CollationCaseFirst::False,
        });
    }
    let mut options = CollatorOptions::default();
    options.strength = Some(match given.sensitivity {
        Some(Sensitivity::Base | Sensitivity::Case) => Strength::Primary,
        Some(Sensitivity::Accent) => Strength::Secondary,
        Some(Sensitivity::Variant) | None => Strength::Tertiary,
    });
    options.case_level = matches!(given.sensitivity, Some(Sensitivity::Case)).then_some(CaseLevel::On);
    options.alternate_handling = given
        .ignore_punctuation
        .map(|ignores| if ignores { AlternateHandling::Shifted } else { AlternateHandling::NonIgnorable });
    Ok(Collator::try_new(preferences, options).map_err(|error| error.to_string())?)
}
