//! The server's sessions. One that was open when the last server stopped opens again when it is asked for.

use footlight_autopilot::Settings;
use footlight_driver::{ContextOptions, lasting_id};
use footlight_protocol::test::SessionSummary;
use footlight_protocol::{Failure, invalid};
use footlight_script::Console;
use footlight_session::{BrowserKeeper, DataFolder, Result, Session, SessionFolder, SessionOptions};
use footlight_suite::{Flags, SessionRecord, Workbench};
use futures_util::future::join_all;
use parking_lot::Mutex;
use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::watch;

pub const DEFAULT: &str = "default";
const MAX_SESSIONS: usize = 64;
const LONGEST_NAME: usize = 60;
/// The first entry usually expects the start page, but a slow one must not keep the console from opening.
const START_PAGE_TIME: Duration = Duration::from_secs(5);

pub struct Sessions {
    keeper: Arc<BrowserKeeper>,
    options: SessionOptions,
    settings: Settings,
    flags: Flags,
    start_url: Option<String>,
    data: Option<DataFolder>,
    open: Mutex<BTreeMap<String, Arc<Workbench>>>,
    /// Those of the data folder that are not open, by id.
    stored: Mutex<BTreeMap<String, SessionRecord>>,
    reopening: tokio::sync::Mutex<()>,
    /// The names of those that are being opened, which count against the limit and cannot be taken again.
    opening: Mutex<Vec<String>>,
    changed: watch::Sender<()>,
}

/// Keeps a name in the list for as long as it lives.
struct Opening<'a>(&'a Mutex<Vec<String>>, String);

impl<'a> Opening<'a> {
    fn begin(names: &'a Mutex<Vec<String>>, name: &str) -> Self {
        names.lock().push(name.to_owned());
        Self(names, name.to_owned())
    }
}

impl Drop for Opening<'_> {
    fn drop(&mut self) {
        self.0.lock().retain(|name| *name != self.1);
    }
}

impl Sessions {
    pub fn new(
        keeper: Arc<BrowserKeeper>,
        options: SessionOptions,
        settings: Settings,
        flags: Flags,
        start_url: Option<String>,
        data: Option<DataFolder>,
    ) -> Self {
        let read = |data: &DataFolder, id: String| Some((id.clone(), SessionRecord::read(&data.claim(&id).ok()??)));
        let stored = data.iter().flat_map(|data| {
            data.session_ids().into_iter().filter(|id| id != DEFAULT).filter_map(move |id| read(data, id))
        });
        // Another server's default session, and one whose record is damaged, go by their ids.
        let named = |(id, record): (String, Option<SessionRecord>)| {
            let mut record = record.unwrap_or_default();
            if record.name.is_empty() || record.name == DEFAULT {
                record.name.clone_from(&id);
            }
            (id, record)
        };
        let mut stored: BTreeMap<_, _> = stored.map(named).collect();
        let default = data.as_ref().filter(|data| data.session_ids().iter().any(|id| id == DEFAULT));
        let default = default.and_then(|data| read(data, DEFAULT.to_owned())?.1);
        tell_names_apart(&mut stored, default.map(|record| record.name));
        let stored = Mutex::new(stored);
        Self {
            keeper,
            options,
            settings,
            flags,
            start_url,
            data,
            open: Mutex::default(),
            stored,
            reopening: tokio::sync::Mutex::default(),
            opening: Mutex::default(),
            changed: watch::Sender::default(),
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// With no id, the default session, which opens afresh if it has been closed.
    pub async fn get(&self, id: Option<&str>) -> Result<Arc<Workbench>> {
        let id = id.unwrap_or(DEFAULT);
        let find = || self.open.lock().get(id).filter(|it| !it.session().closed().is_cancelled()).cloned();
        if let Some(workbench) = find().filter(|_| id != DEFAULT) {
            return Ok(workbench);
        }
        let _reopening = self.reopening.lock().await;
        if let Some(workbench) = find() {
            return Ok(workbench);
        }
        if id == DEFAULT {
            return self.open_default().await;
        }
        let record = self.stored.lock().get(id).filter(|record| !record.is_closed).cloned();
        let record = record.ok_or_else(|| invalid(format!("There is no session {id:?}. It may have been closed.")))?;
        self.open_other(id, record.name, record.base_url).await
    }

    async fn open_default(&self) -> Result<Arc<Workbench>> {
        let mut options = self.options.clone();
        let folder = self.data.as_ref().map(|data| self.default_folder(data)).transpose()?;
        options.name = folder.as_ref().and_then(SessionRecord::read).map_or(options.name, |record| record.name);
        let workbench = self.add(DEFAULT, options, folder).await?;
        if let Some(url) = self.start_url.clone().filter(|url| url != "about:blank") {
            let _ =
                tokio::time::timeout(START_PAGE_TIME, tokio::spawn(open_start_page(workbench.session().clone(), url)))
                    .await;
        }
        Ok(workbench)
    }

    /// A second server on one data folder gets a default session of its own.
    fn default_folder(&self, data: &DataFolder) -> Result<SessionFolder> {
        let mut id = DEFAULT.to_owned();
        for number in 2.. {
            if let Some(folder) = data.claim(&id)? {
                self.stored.lock().remove(&id);
                return Ok(folder);
            }
            id = format!("{DEFAULT}-{number}");
        }
        Err(invalid("The data folder has no room for another session.".to_owned()))
    }

    /// A fresh context, emulating what the default one does but with none of its state.
    async fn open_other(&self, id: &str, name: String, base_url: Option<String>) -> Result<Arc<Workbench>> {
        if self.open.lock().len() + self.opening.lock().len() >= MAX_SESSIONS {
            return Err(Failure::over_limit(format!("There are {MAX_SESSIONS} sessions already. Close one first.")));
        }
        let _opening = Opening::begin(&self.opening, &name);
        let in_use = || invalid(format!("Another Footlight on this data folder has the session {name:?} open."));
        let folder = self.data.as_ref().map(|data| data.claim(id)?.ok_or_else(in_use)).transpose()?;
        let viewport = self.options.context.viewport.or(ContextOptions::default().viewport);
        let mut context = ContextOptions { viewport, ..self.options.context.clone() };
        // The credentials stay those of the app that Footlight was started on, wherever this session begins.
        if let Some(app) = &mut context.app_credentials {
            app.origins.extend(context.base_url.clone());
            app.follows_base_url &= context.base_url.is_none();
        }
        crate::options::set_base_url(&mut context, base_url.as_deref());
        self.add(
            id,
            SessionOptions {
                name,
                context,
                storage_state: None,
                uses_profile: false,
                shop: None,
                ..self.options.clone()
            },
            folder,
        )
        .await
    }

    async fn add(&self, id: &str, options: SessionOptions, folder: Option<SessionFolder>) -> Result<Arc<Workbench>> {
        let mut flags = self.flags.clone();
        // Another session has a base URL and cookies of its own.
        if id != DEFAULT {
            flags.context.retain(|name, _| name != "baseURL" && name != "storageState");
            flags.fallback_base_url = None;
        }
        let settings = Settings { start_url: self.options.context.base_url.clone(), ..self.settings.clone() };
        let workbench =
            Workbench::open(Console::open(self.keeper.clone(), options).await?, settings, flags, folder).await;
        self.stored.lock().remove(id);
        self.open.lock().insert(id.to_owned(), workbench.clone());
        self.changed.send_replace(());
        Ok(workbench)
    }

    pub fn make_default(&self, workbench: &Arc<Workbench>) {
        let last = self.open.lock().insert(DEFAULT.to_owned(), workbench.clone());
        if last.is_none_or(|last| !Arc::ptr_eq(&last, workbench)) {
            self.changed.send_replace(());
        }
    }

    /// Ends once another has taken the workbench's place.
    pub async fn replaced(&self, workbench: &Arc<Workbench>) {
        let _ = self.watch().wait_for(|()| !self.all().iter().any(|open| Arc::ptr_eq(open, workbench))).await;
    }

    /// The name of a session that was closed with work in it brings that work back.
    pub async fn create(&self, name: Option<String>, base_url: Option<String>) -> Result<String> {
        if let Some(url) = base_url.as_ref().filter(|url| url::Url::parse(url).is_err()) {
            return Err(invalid(format!("baseUrl: {url:?} is not a URL.")));
        }
        let name = name.map(|name| self.free_name(&name)).transpose()?;
        let closed =
            self.stored.lock().iter().find(|(_, record)| Some(&record.name) == name.as_ref()).map(|(id, _)| id.clone());
        let id = closed.unwrap_or_else(|| format!("s{:x}", lasting_id()));
        self.open_other(&id, name.unwrap_or_else(|| id.clone()), base_url).await.map(|_| id)
    }

    /// This one, with a number if need be.
    pub fn unused_name(&self, name: &str) -> String {
        let numbered = (2..100).map(|number| format!("{name} ({number})"));
        let is_stored = |name: &String| self.stored.lock().values().any(|record| record.name == *name);
        let mut names = std::iter::once(name.to_owned()).chain(numbered);
        names.find(|name| self.free_name(name).is_ok() && !is_stored(name)).unwrap_or_default()
    }

    fn free_name(&self, name: &str) -> Result<String> {
        let name = footlight_session::one_line(name);
        match name.chars().count() {
            1..=LONGEST_NAME if self.opening.lock().contains(&name) || self.list().iter().any(|it| it.name == name) => {
                Err(invalid(format!("There is a session named {name:?} already.")))
            }
            1..=LONGEST_NAME => Ok(name),
            _ => Err(invalid(format!("A session's name has 1 to {LONGEST_NAME} characters."))),
        }
    }

    pub async fn rename(&self, id: Option<&str>, name: &str) -> Result {
        let workbench = self.get(id).await?;
        if workbench.session().name() != name {
            let name = self.free_name(name)?;
            if self.stored.lock().values().any(|record| record.name == name) {
                return Err(invalid(format!(
                    "A closed session named {name:?} still holds a draft or a checkpoint. \
                     Create a session of that name to get them back, or choose another name."
                )));
            }
            workbench.session().rename(&name);
            self.changed.send_replace(());
        }
        workbench.store().await
    }

    /// The default one first, then by age.
    pub fn list(&self) -> Vec<SessionSummary> {
        let mut names: BTreeMap<_, _> = self
            .stored
            .lock()
            .iter()
            .filter(|(_, it)| !it.is_closed)
            .map(|(id, it)| (id.clone(), it.name.clone()))
            .collect();
        names.extend(self.open.lock().iter().map(|(id, workbench)| (id.clone(), workbench.session().name())));
        names.entry(DEFAULT.to_owned()).or_insert_with(|| DEFAULT.to_owned());
        names.into_iter().map(|(session_id, name)| SessionSummary { session_id, name }).collect()
    }

    pub fn watch(&self) -> watch::Receiver<()> {
        self.changed.subscribe()
    }

    pub fn all(&self) -> Vec<Arc<Workbench>> {
        self.open.lock().values().cloned().collect()
    }

    pub async fn close(&self, id: Option<&str>) -> Result {
        let (workbench, id) = (self.get(id).await?, id.unwrap_or(DEFAULT));
        let _reopening = if id == DEFAULT { Some(self.reopening.lock().await) } else { None };
        self.open.lock().remove(id);
        if let Some(record) = workbench.close().await.filter(|_| id != DEFAULT) {
            self.stored.lock().insert(id.to_owned(), record);
        }
        self.changed.send_replace(());
        Ok(())
    }

    /// Stores every session for the next start, and ends the browser.
    pub async fn shut_down(&self) {
        join_all(self.all().iter().map(|workbench| workbench.put_away())).await;
        self.keeper.close().await;
    }
}

/// A closed session is reached only by its name, so one whose name another has gets a number.
fn tell_names_apart(stored: &mut BTreeMap<String, SessionRecord>, default: Option<String>) {
    let open = stored.values().filter(|record| !record.is_closed).map(|record| record.name.clone());
    let mut taken: HashSet<_> = open.chain(default).collect();
    for record in stored.values_mut().filter(|record| record.is_closed) {
        let numbered = (2..).map(|number| format!("{} {number}", record.name));
        let name = [record.name.clone()].into_iter().chain(numbered).find(|name| !taken.contains(name));
        record.name = name.unwrap_or_default();
        taken.insert(record.name.clone());
    }
}

/// An app that is not up yet is no reason to exit: the live view shows the error, and Reload tries again.
async fn open_start_page(session: Session, url: String) {
    if let Err(failure) = session.open_start_page(&url).await {
        eprintln!("footlight: {}", session.secrets().mask().text(&format!("could not open {url}: {failure}")));
    }
}
