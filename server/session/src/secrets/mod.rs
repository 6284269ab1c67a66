//! Passwords, held in memory under names. Memory keeps true text; whatever leaves it goes through a `Mask`.

mod env_file;
mod literals;
mod mask;
mod spellings;
mod typed;

pub use env_file::environment;
pub use literals::{has_open_bracket, string_literals};
pub use mask::Mask;

use footlight_driver::{Id, TypedSecret};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tokio::sync::watch;

/// What a field's name, a locator or a person calls a password, in lower case.
pub const PASSWORD_WORDS: &[&str] = &["password", "passwort", "passwd", "passphrase", "passcode", "pwd"];

const LONGEST_NAME: usize = 40;
/// A page can fake edits of a password field, and each secret slows every mask.
const MOST_TYPED: usize = 200;

/// The burst of text that the page did not report itself.
const UNWATCHED: (Id, u64) = (0, 0);

#[derive(Clone)]
pub struct Secrets(Arc<Shared>);

struct Shared {
    project: PathBuf,
    variables: Mutex<Vec<Variable>>,
    mask: watch::Sender<Mask>,
}

struct Variable {
    name: String,
    /// A declared secret may have no value yet.
    value: Option<String>,
    /// Set while more keys may still change the value.
    burst: Option<(Id, u64)>,
}

impl Secrets {
    pub fn new(project: &Path) -> Self {
        Self(Arc::new(Shared {
            project: project.to_owned(),
            variables: Mutex::default(),
            mask: watch::Sender::default(),
        }))
    }

    pub fn mask(&self) -> Mask {
        self.0.mask.borrow().clone()
    }

    /// Changes whenever a secret does, since what was shown or stored before may then have to be masked.
    pub fn watch(&self) -> watch::Receiver<Mask> {
        self.0.mask.subscribe()
    }

    fn edit(&self, change: impl FnOnce(&mut Vec<Variable>)) {
        let mut variables = self.0.variables.lock();
        change(&mut variables);
        let mask = Mask::new(variables.iter().map(|it| (it.name.clone(), it.value.clone())));
        self.0.mask.send_if_modified(|last| std::mem::replace(last, mask.clone()) != mask);
    }

    pub(crate) fn note(&self, TypedSecret { burst, label, value }: TypedSecret) {
        self.edit(|variables| {
            let at = variables.iter().position(|it| it.burst == Some(burst));
            let earlier = at.map(|at| variables.remove(at).name);
            variables.iter_mut().for_each(|it| it.burst = None);
            let is_known = variables.iter().any(|it| it.value.as_ref() == Some(&value));
            if !value.is_empty() && !is_known && variables.len() < MOST_TYPED {
                let name = earlier.unwrap_or_else(|| self.free_name(&label, &value, variables));
                variables.push(Variable { name, value: Some(value), burst: Some(burst) });
            }
        });
    }

    /// Takes text that was meant for a password field for a secret, even though it never got there.
    pub fn suspect(&self, value: &str) {
        self.suspect_for("", value);
    }

    /// `label` is the field's, and names the secret.
    pub fn suspect_for(&self, label: &str, value: &str) {
        self.note(TypedSecret { burst: UNWATCHED, label: label.to_owned(), value: value.to_owned() });
        self.pin();
    }

    /// For code that has not run, or not to its end.
    pub fn suspect_typed_by(&self, code: &str) {
        typed::likely_passwords(code).iter().for_each(|value| self.suspect(value));
    }

    /// What has been typed so far is final: further keys make another secret.
    pub fn pin(&self) {
        self.0.variables.lock().iter_mut().for_each(|it| it.burst = None);
    }

    fn free_name(&self, label: &str, value: &str, variables: &[Variable]) -> String {
        let outside = environment(&self.0.project);
        let holds_it = |name: &String| outside.get(name).is_none_or(|set| set == value);
        let is_free = |name: &String| variables.iter().all(|it| it.name != *name) && holds_it(name);
        // Typing starts with one letter, which is no reason to take that letter out of the label.
        let stem =
            if value.len() < mask::SHORTEST_PART { name_for(label) } else { name_for(&label.replace(value, "")) };
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        [stem.clone()].into_iter().chain(numbered).find(is_free).unwrap_or_default()
    }

    /// Those with no value yet get one from the environment or `.env`, if it is there.
    pub fn declare(&self, names: &[String]) {
        if names.is_empty() {
            return;
        }
        let outside = environment(&self.0.project);
        self.edit(|variables| {
            for name in names {
                let value = outside.get(name).filter(|value| !value.is_empty()).cloned();
                match variables.iter_mut().find(|it| it.name == *name) {
                    Some(known) => known.value = known.value.take().or(value),
                    None => variables.push(Variable { name: name.clone(), value, burst: None }),
                }
            }
        });
    }

    pub fn set(&self, name: &str, value: &str) {
        self.edit(|variables| {
            let old = variables.iter().position(|it| it.name == name).and_then(|at| variables.remove(at).value);
            variables.push(Variable { name: name.to_owned(), value: Some(value.to_owned()), burst: None });
            // The log may still have the old value in it.
            if let Some(old) = old.filter(|old| old != value) {
                let name = self.free_name(&format!("old {name}"), &old, variables);
                variables.push(Variable { name, value: Some(old), burst: None });
            }
        });
    }

    pub fn values(&self) -> BTreeMap<String, String> {
        self.0.variables.lock().iter().filter_map(|it| Some((it.name.clone(), it.value.clone()?))).collect()
    }

    pub fn names(&self) -> Vec<String> {
        self.0.variables.lock().iter().map(|it| it.name.clone()).collect()
    }

    /// For text that is known to be from a password field.
    pub fn name_of(&self, value: &str) -> String {
        let find = || {
            let variables = self.0.variables.lock();
            let has =
                |wanted: &dyn Fn(&str) -> bool| variables.iter().find(|it| it.value.as_deref().is_some_and(wanted));
            // More may have been typed, or some deleted, since the caller heard of it.
            let is_typing_on = |it: &&Variable| it.burst.is_some_and(|burst| burst != UNWATCHED);
            has(&|known| known == value)
                .or(variables.iter().find(is_typing_on))
                .or(has(&|known| known.starts_with(value)))
                .map(|it| it.name.clone())
        };
        find()
            .or_else(|| {
                self.note(TypedSecret { burst: UNWATCHED, label: String::new(), value: value.to_owned() });
                find()
            })
            .unwrap_or_else(|| name_for(""))
    }
}

/// `New password` gives `NEW_PASSWORD`. It always has a word that no variable of the system's has, unlike `PWD`.
fn name_for(label: &str) -> String {
    let words = label.split(|letter: char| !letter.is_ascii_alphanumeric()).map(str::to_uppercase);
    let is_filler =
        |word: &String| matches!(word.as_str(), "" | "ENTER" | "YOUR" | "THE" | "A" | "PWD" | "PW" | "PASS");
    let words: Vec<_> = words.filter(|word| !is_filler(word)).take(4).collect();
    let name = words.join("_");
    match name.as_str() {
        _ if name.len() > LONGEST_NAME || !name.starts_with(|first: char| first.is_ascii_alphabetic()) => {
            "PASSWORD".to_owned()
        }
        _ if ["PASSWORD", "SECRET", "TOKEN", "KEY"].iter().any(|word| name.contains(word)) => name,
        _ => format!("{name}_PASSWORD"),
    }
}
