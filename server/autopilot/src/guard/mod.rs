//! The autopilot's limits. They hold whatever a planner asks for, and whatever a page tells it.

mod destructive;
mod origins;

pub use destructive::{FIELD_ROLES, Use, sounds_destructive};
pub use origins::OriginPattern;

use crate::Settings;
use crate::user_interaction::{Answer, UserInteraction};
use footlight_driver::{Context, Element, Id, Page};
use footlight_protocol::goal::QuestionKind;
use footlight_protocol::{ErrorCode, Failure};
use footlight_session::{Fence, Result, clipped_to};
use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use parking_lot::Mutex;
use std::collections::HashSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use tokio_util::sync::{CancellationToken, DropGuard};
use url::{Origin, Url};

pub struct Guard {
    settings: Settings,
    user: Arc<UserInteraction>,
    /// What its refusals call the one that it guards.
    who: &'static str,
    /// It started nowhere, so the first origin that it goes to is where it started.
    is_homeless: AtomicBool,
    /// Where it started, and what the person has allowed since.
    permitted: Mutex<HashSet<Origin>>,
    declined: Mutex<HashSet<Origin>>,
    /// Tabs that were open before and that it has not touched. They are the user's own.
    others_tabs: Mutex<HashSet<Id>>,
    /// Of a request that a page made.
    refusal: Mutex<Option<Failure>>,
}

/// While it lives, no tab of the autopilot's loads a document that the guard refuses.
pub struct Gate {
    context: Context,
    _open_questions: DropGuard,
}

impl Drop for Gate {
    fn drop(&mut self) {
        self.context.lift_navigation_gate();
    }
}

fn refused(message: String) -> Failure {
    Failure::new(ErrorCode::NotAllowed, message)
}

/// `None` for a page that is nowhere, such as a blank one.
fn site_of(address: &str) -> Option<Url> {
    Url::parse(address.strip_prefix("blob:").unwrap_or(address))
        .ok()
        .filter(|url| !matches!(url.scheme(), "about" | "data" | "chrome-error"))
}

impl Guard {
    pub fn new(settings: Settings, user: Arc<UserInteraction>, home: Option<&str>) -> Self {
        let permitted = Mutex::new(home.and_then(site_of).map(|url| url.origin()).into_iter().collect());
        Self {
            settings,
            user,
            who: "autopilot",
            is_homeless: false.into(),
            permitted,
            declined: Mutex::default(),
            others_tabs: Mutex::default(),
            refusal: Mutex::default(),
        }
    }

    /// An outside agent has no goal that could name its site.
    pub fn for_agent(settings: Settings, user: Arc<UserInteraction>, home: Option<&str>) -> Self {
        let is_homeless = (home.and_then(site_of).is_none() && settings.allowed_origins.is_empty()).into();
        let start = settings.start_url.as_deref().and_then(site_of);
        let guard = Self { who: "agent", is_homeless, ..Self::new(settings, user, home) };
        guard.permitted.lock().extend(start.map(|url| url.origin()));
        guard
    }

    pub async fn gate(self: &Arc<Self>, page: &Page) -> Result<Gate> {
        let (context, ended) = (page.context().clone(), CancellationToken::new());
        *self.others_tabs.lock() = context.pages().iter().map(Page::id).filter(|id| *id != page.id()).collect();
        let (guard, gate) =
            (self.clone(), Gate { context: context.clone(), _open_questions: ended.clone().drop_guard() });
        let judge = move |page, url, is_embedding| {
            let guard = guard.clone();
            let judged =
                ended.clone().run_until_cancelled_owned(async move { guard.lets_leave(page, url, is_embedding).await });
            judged.map(|allowed| allowed == Some(true)).boxed()
        };
        context.gate_navigations(Arc::new(judge)).await?;
        Ok(gate)
    }

    async fn lets_leave(&self, page: Id, address: String, is_embedding: bool) -> bool {
        if self.others_tabs.lock().contains(&page) || self.user.has_handed_over() {
            return true;
        }
        // A page may embed what it likes, as it may load any picture. Acting in there is checked by itself.
        if is_embedding {
            return site_of(&address).is_none_or(|url| self.check_never(&url).is_ok());
        }
        let _held = self.user.handover.held_navigations.read().await;
        let refusal = self.check_visit(&address).await.err();
        refusal.map(|refusal| self.refusal.lock().replace(refusal)).is_none()
    }

    pub fn take_refusal(&self) -> Option<Failure> {
        self.refusal.lock().take()
    }

    /// What no answer and no allowlist can permit.
    fn check_never(&self, url: &Url) -> Result {
        let why = if !matches!(url.scheme(), "http" | "https") {
            format!("The {} opens only http and https pages, not {}: ones.", self.who, url.scheme())
        } else if self.settings.console.is_some_and(|console| origins::is_console(url, console)) {
            format!("The {} may not use Footlight's own console.", self.who)
        } else if self.settings.blocked_origins.iter().any(|pattern| pattern.blocks(url)) {
            format!("The origin {} is blocked by --block-origin.", url.origin().ascii_serialization())
        } else {
            return Ok(());
        };
        Err(refused(why))
    }

    fn is_permitted(&self, url: &Url) -> bool {
        self.permitted.lock().contains(&url.origin())
            || self.settings.allowed_origins.iter().any(|pattern| pattern.allows(url))
    }

    /// Whether a tab at this address may be described, without asking.
    pub fn may_see(&self, address: &str) -> bool {
        site_of(address).is_none_or(|url| self.check_never(&url).is_ok() && self.is_permitted(&url))
    }

    /// For an address that is about to be opened.
    pub async fn check_visit(&self, address: &str) -> Result {
        let url = Url::parse(address).map_err(|_| {
            crate::invalid(format!("{address:?} is not a whole URL, and there is no page to take the rest from."))
        })?;
        self.check_never(&url)?;
        let (origin, name) = (url.origin(), url.origin().ascii_serialization());
        self.user.questions_answered().await;
        if self.is_homeless.swap(false, Ordering::Relaxed) {
            self.permitted.lock().insert(origin.clone());
        }
        if self.is_permitted(&url) {
            return Ok(());
        }
        let question = format!(
            "May the {} go to {name}? It did not start there. The address is {}",
            self.who,
            clipped_to(address, 200)
        );
        let was_declined = self.declined.lock().contains(&origin);
        match if was_declined { Answer::Declined } else { self.user.ask(QuestionKind::Approval, question).await } {
            Answer::Given(_) => {
                self.permitted.lock().insert(origin);
                Ok(())
            }
            Answer::Declined => {
                self.declined.lock().insert(origin);
                Err(refused(format!("The user did not allow the origin {name}.")))
            }
            Answer::NobodyThere => Err(refused(format!(
                "The origin {name} is not allowed: the {} did not start there. Allow it with --allow-origin {name}.",
                self.who
            ))),
        }
    }

    /// For a document that is about to be read or acted in.
    pub async fn check_presence(&self, page: &Page, address: &str) -> Result {
        if let Some(url) = site_of(address) {
            self.check_visit(url.as_str()).await?;
        }
        self.others_tabs.lock().remove(&page.id());
        Ok(())
    }

    /// `action` is in words, such as `Click the "Delete" button`.
    pub async fn check_destructive(&self, action: &str) -> Result {
        if self.settings.allows_destructive {
            return Ok(());
        }
        match self.user.ask(QuestionKind::Approval, format!("This may be hard to undo: {action}. Go ahead?")).await {
            Answer::Given(_) => Ok(()),
            Answer::Declined => Err(refused(format!("The user did not allow this: {action}."))),
            Answer::NobodyThere => Err(refused(format!(
                "Refused, as it may be destructive and nobody is there to confirm it: {action}. Allow it with --allow-destructive."
            ))),
        }
    }
}

impl Fence for Guard {
    fn visit<'a>(&'a self, address: &'a str) -> BoxFuture<'a, Result> {
        Box::pin(async move {
            let Some(url) = site_of(address) else { return Ok(()) };
            self.check_visit(url.as_str()).await
        })
    }

    fn activate<'a>(&'a self, element: &'a Element, call: &'a str, submits: bool) -> BoxFuture<'a, Result> {
        Box::pin(async move {
            self.visit(&element.frame().url()).await?;
            let Use { action, words, .. } = Use::of(element, call, submits).await?;
            if words.iter().any(|text| sounds_destructive(text)) {
                self.check_destructive(&action).await
            } else {
                Ok(())
            }
        })
    }
}
