//! Secrets, held in memory under names. Memory keeps true text; whatever leaves it goes through a `Mask`.

mod credentials;
mod edits;
mod env_file;
mod literals;
mod mask;
mod names;
mod redacted;
mod rewrite;
mod shown;
mod spellings;
mod suspects;
mod typing;

pub use env_file::environment;
pub use literals::{bracket_depth, string_ranges, without_comments};
pub use mask::{Mask, masked_line};
pub use names::{PASSWORD_WORDS, is_ordinary, names_secret};
pub use redacted::{Redacted, RedactedJson};
pub(crate) use shown::{shown_cookie, shown_data, shown_header, shown_text, shown_value};
pub use suspects::{has_credentials, without_credentials};

use footlight_driver::TypedSecret;
use footlight_protocol::test::SecretView;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tokio::sync::watch;
use typing::{Burst, RecentEdits};

/// Of those that pages report, and as many again of the rest. A page can fake edits, and each secret slows every mask.
const MAX_LEARNT: usize = 200;

/// The name of the values that are only masked.
const HIDDEN: &str = "HIDDEN_SECRET";

#[derive(Clone)]
pub struct Secrets(Arc<Shared>);

struct Shared {
    project: PathBuf,
    state: Mutex<State>,
    mask: watch::Sender<Mask>,
}

#[derive(Default)]
struct State {
    variables: Vec<Variable>,
    burst: Option<Burst>,
    edits: RecentEdits,
}

#[derive(Default)]
struct Variable {
    name: String,
    /// A declared secret may have no value yet.
    value: Option<String>,
    /// The log may still have these in it.
    former_values: Vec<String>,
    source: Source,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Source {
    /// By a test, the settings, an earlier run or the user.
    #[default]
    Declared,
    Page,
    Code,
    Removed,
}

impl State {
    fn variable(&mut self, name: &str) -> &mut Variable {
        let at = self.variables.iter().position(|it| it.name == name).unwrap_or(self.variables.len());
        if at == self.variables.len() {
            self.variables.push(Variable { name: name.to_owned(), ..Variable::default() });
        }
        &mut self.variables[at]
    }

    fn name_of(&self, is_wanted: impl Fn(&str) -> bool) -> Option<String> {
        self.variables.iter().find(|it| it.value.as_deref().is_some_and(&is_wanted)).map(|it| it.name.clone())
    }

    /// Gives the name of the variable that has got the value, unless one had it already.
    fn learn(&mut self, label: &str, value: &str, source: Source, project: &Path) -> Option<String> {
        let is_full = self.variables.iter().filter(|it| it.source == source).count() >= MAX_LEARNT;
        if value.is_empty() || is_full || self.name_of(|known| known == value).is_some() {
            return None;
        }
        let outside = environment(project);
        // A name that waits for its value is taken first, so that a field keeps its name after a restart.
        let is_free = |name: &String| {
            self.variables.iter().all(|it| it.name != *name || it.value.is_none())
                && outside.get(name).is_none_or(|set| set == value || set.is_empty())
        };
        // A label may quote the value. Typing starts with one letter, which is no reason to take that letter out.
        let stem = names::variable_name(&if is_ordinary(value) { label.to_owned() } else { label.replace(value, "") });
        let numbered = (2..).map(|number| format!("{stem}_{number}"));
        let name = [stem.clone()].into_iter().chain(numbered).find(is_free)?;
        let is_declared = self.variables.iter().any(|it| it.name == name && it.source == Source::Declared);
        let variable = self.variable(&name);
        variable.value = Some(value.to_owned());
        if !is_declared {
            variable.source = source;
        }
        Some(name)
    }

    /// Takes back a value that was only on the way to the next.
    fn unlearn(&mut self, name: &str) {
        self.variable(name).value = None;
        self.variables.retain(|it| it.name != name || it.source == Source::Declared || !it.former_values.is_empty());
    }

    fn mask(&self) -> Mask {
        let current = self.variables.iter().filter_map(|it| Some((it.name.as_str(), it.value.as_deref()?)));
        let former = self.variables.iter().flat_map(|it| it.former_values.iter().map(|old| (&*it.name, &**old)));
        let removed = self.variables.iter().filter(|it| it.source == Source::Removed).map(|it| it.name.as_str());
        Mask::new(current.chain(former), &removed.collect::<Vec<_>>())
    }
}

impl Secrets {
    pub fn new(project: &Path) -> Self {
        Self(Arc::new(Shared { project: project.to_owned(), state: Mutex::default(), mask: watch::Sender::default() }))
    }

    pub fn mask(&self) -> Mask {
        self.0.mask.borrow().clone()
    }

    /// Changes whenever a secret does, since what was shown or stored before may then have to be masked.
    pub fn watch(&self) -> watch::Receiver<Mask> {
        self.0.mask.subscribe()
    }

    fn edit(&self, change: impl FnOnce(&mut State)) {
        let mut state = self.0.state.lock();
        change(&mut state);
        let mask = state.mask();
        self.0.mask.send_if_modified(|last| std::mem::replace(last, mask.clone()) != mask);
    }

    pub(crate) fn note(&self, TypedSecret { burst: id, label, value }: TypedSecret) {
        self.edit(|state| {
            if let Some(Burst { name: Some(name), .. }) = state.burst.take().filter(|burst| burst.id == id) {
                state.unlearn(&name);
            }
            state.burst = Some(Burst { id, name: state.learn(&label, &value, Source::Page, &self.0.project) });
            state.edits.push(value);
        });
    }

    /// Takes text for a secret though no page has reported it. `label` is that of its field, and names it.
    pub fn suspect(&self, label: &str, value: &str) {
        self.pin();
        if self.0.state.lock().name_of(|known| known == value).is_none() {
            self.edit(|state| drop(state.learn(label, value, Source::Code, &self.0.project)));
        }
    }

    /// As `suspect`, but it is masked even if no more can be learnt.
    pub fn suspect_or_hide(&self, label: &str, value: &str) {
        self.suspect(label, value);
        self.hide([value.to_owned()]);
    }

    fn hide(&self, values: impl IntoIterator<Item = String>) {
        let mut new: Vec<_> = values.into_iter().collect();
        let state = self.0.state.lock();
        let known = || state.variables.iter().flat_map(|it| it.value.iter().chain(&it.former_values));
        new.retain(|value| !known().any(|old| old == value));
        drop(state);
        if !new.is_empty() {
            self.edit(|state| {
                let hidden = state.variable(HIDDEN);
                hidden.source = Source::Removed;
                hidden.former_values.extend(new);
            });
        }
    }

    /// Gives a name to each value that was only masked and that the code spells out, so that it can be run again.
    pub fn name_hidden_in(&self, code: &str) {
        for literal in literals::string_literals(code).into_iter().filter(|it| !is_ordinary(&it.value)) {
            let is_hidden = |it: &Variable| it.name == HIDDEN && it.former_values.contains(&literal.value);
            if self.0.state.lock().variables.iter().any(is_hidden) {
                self.suspect("secret", &literal.value);
            }
        }
    }

    /// What has been typed so far is final: further keys make another secret.
    pub fn pin(&self) {
        self.0.state.lock().burst = None;
    }

    /// Those with no value yet get one from the environment or `.env`, if it is there.
    pub fn declare(&self, names: &[String]) {
        if names.is_empty() {
            return;
        }
        let outside = environment(&self.0.project);
        self.edit(|state| {
            for name in names {
                let variable = state.variable(name);
                let value = outside.get(name).filter(|value| !value.is_empty()).cloned();
                variable.value = variable.value.take().or(value);
                variable.source = Source::Declared;
            }
        });
    }

    pub fn set(&self, name: &str, value: &str) {
        self.replace(name, Some(value.to_owned()), Source::Declared);
    }

    /// Its value is no longer given out, and stays masked.
    pub fn remove(&self, name: &str) {
        self.replace(name, None, Source::Removed);
    }

    fn replace(&self, name: &str, value: Option<String>, source: Source) {
        self.edit(|state| {
            state.burst = None;
            let variable = state.variable(name);
            variable.former_values.extend(std::mem::replace(&mut variable.value, value));
            variable.source = source;
        });
    }

    pub fn values(&self) -> BTreeMap<String, String> {
        self.0.state.lock().variables.iter().filter_map(|it| Some((it.name.clone(), it.value.clone()?))).collect()
    }

    /// With those that were removed, which earlier code may still name.
    pub fn names(&self) -> Vec<String> {
        self.0.state.lock().variables.iter().map(|it| it.name.clone()).collect()
    }

    pub fn list(&self) -> Vec<SecretView> {
        let state = self.0.state.lock();
        let listed = state.variables.iter().filter(|it| it.source != Source::Removed);
        listed.map(|it| SecretView { name: it.name.clone(), has_value: it.value.is_some() }).collect()
    }

    /// For text that is known to be from a secret field.
    pub fn name_of(&self, value: &str) -> String {
        let find = || {
            let state = self.0.state.lock();
            // More may have been typed, or some deleted, since the caller heard of it.
            let being_typed = state.burst.as_ref().and_then(|burst| burst.name.clone());
            state.name_of(|known| known == value).or(being_typed).or(state.name_of(|known| known.starts_with(value)))
        };
        if find().is_none() {
            self.suspect("", value);
        }
        find().unwrap_or_else(|| names::variable_name(""))
    }
}

#[cfg(test)]
mod tests {
    use super::{Secrets, TypedSecret};

    fn type_keys(secrets: &Secrets, burst: u64, text: &str) {
        for end in 1..=text.len() {
            secrets.note(TypedSecret { burst: (1, burst), label: "Till key".into(), value: text[..end].into() });
        }
    }

    #[test]
    fn a_field_takes_the_name_that_waits_for_its_value() {
        let secrets = Secrets::new("".as_ref());
        secrets.declare(&["TILL_KEY".to_owned()]);
        type_keys(&secrets, 1, "hunter2");
        type_keys(&secrets, 2, "hunter3");
        let expected = [("TILL_KEY", "hunter2"), ("TILL_KEY_2", "hunter3")];
        assert_eq!(secrets.values(), expected.map(|(name, value)| (name.to_owned(), value.to_owned())).into());
    }

    #[test]
    fn a_corrected_or_removed_value_stays_masked_under_its_name() {
        let secrets = Secrets::new("".as_ref());
        type_keys(&secrets, 1, "hunter3");
        secrets.set("TILL_KEY", "hunter2");
        assert_eq!(secrets.mask().code("fill('hunter3')"), "fill(process.env.TILL_KEY)");
        secrets.remove("TILL_KEY");
        assert_eq!(secrets.mask().text("hunter2 hunter3"), "•••••• ••••••");
        assert!(secrets.values().is_empty() && secrets.list().is_empty());
    }

    #[test]
    fn what_a_page_says_of_a_field_at_each_key_is_masked() {
        let secrets = Secrets::new("".as_ref());
        type_keys(&secrets, 1, "hunter2");
        assert_eq!(secrets.without_partial_values("has h, hu, \"hunte\""), "has ••••••, ••••••, \"••••••\"");
    }
}
