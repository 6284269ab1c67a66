//! The names that a test's code has for its tabs and for what it waits for.

use footlight_driver::Id;
use std::collections::{HashMap, HashSet};

#[derive(Debug, Clone, Default)]
pub struct Variables {
    tabs: HashMap<Id, String>,
    taken: HashSet<String>,
}

impl Variables {
    pub fn starting_at(page: Id) -> Self {
        Self { tabs: [(page, "page".to_owned())].into(), taken: ["page".to_owned()].into() }
    }

    /// Keeps new names clear of those that this code uses.
    pub fn avoid(&mut self, code: &str) {
        self.taken.extend(code.split(|letter: char| !letter.is_alphanumeric() && letter != '_').map(str::to_owned));
    }

    pub fn merge(&mut self, other: &Self) {
        self.tabs.extend(other.tabs.clone());
        self.taken.extend(other.taken.iter().cloned());
    }

    pub fn fresh(&mut self, stem: &str) -> String {
        let numbered = (2..).map(|number| format!("{stem}{number}"));
        let name =
            [stem.to_owned()].into_iter().chain(numbered).find(|name| !self.taken.contains(name)).unwrap_or_default();
        self.taken.insert(name.clone());
        name
    }

    pub fn of_tab(&self, page: Id) -> Option<&str> {
        self.tabs.get(&page).map(String::as_str)
    }

    pub fn tab(&self, name: &str) -> Option<Id> {
        self.tabs.iter().find(|(_, known)| *known == name).map(|(page, _)| *page)
    }

    pub fn set_tab(&mut self, page: Id, name: &str) {
        self.tabs.insert(page, name.to_owned());
        self.taken.insert(name.to_owned());
    }

    pub fn name_tab(&mut self, page: Id) -> String {
        let name = self.fresh("page");
        self.set_tab(page, &name);
        name
    }
}
