//! What a call may not do, for whose it is or whose browser it is in.

use super::WorkerRole;
use super::calls::Call;
use super::params::{About, EvaluationScope};
use super::serve::Binding;
use footlight_driver::Page;
use footlight_driver::{Cookie, Element, Locator, Progress};
use footlight_protocol::locator::Step;
use footlight_protocol::{ErrorCode, Failure, Point};
use footlight_session::Result;
use footlight_session::{Action, ActionListener, Fence, Session};
use futures_util::future::BoxFuture;
use std::sync::Arc;

/// Holds a call of an outside agent to the autopilot's limits.
struct Guard {
    fence: Arc<dyn Fence>,
    address: Option<String>,
    /// What it clicks or presses a key in, and whether that key is Enter.
    activation: Option<(Activated, bool)>,
}

enum Activated {
    Element(Locator),
    At(Page, Point),
    Focus(Page),
}

impl Activated {
    async fn element(&self, progress: &Progress) -> Result<Option<Element>> {
        let handle = match self {
            Self::Element(locator) => Some(locator.element_handle(progress).await?),
            Self::At(page, point) => return Ok(page.element_at(*point).await?),
            Self::Focus(page) => {
                let focus = vec![Step::selector(":focus"), Step::Nth { index: -1 }];
                Locator::new(page.main_frame(), None, focus, false).query(progress).await?
            }
        };
        let Some(handle) = handle else { return Ok(None) };
        Ok(Some(handle.element().await?))
    }
}

impl ActionListener for Guard {
    fn before<'a>(&'a self, _: &'a Session, action: &'a Action, progress: &'a Progress) -> BoxFuture<'a, Result> {
        Box::pin(async move {
            if let Some(address) = &self.address {
                self.fence.visit(address).await?;
            }
            if let Some((activated, submits)) = &self.activation {
                match progress.bound(activated.element(progress)).await {
                    Ok(Some(element)) => self.fence.activate(&element, &action.api, *submits).await?,
                    Ok(None) => {}
                    // The call itself meets the same, with no time left, and can explain it.
                    Err(failure)
                        if matches!(
                            failure.code,
                            ErrorCode::StrictModeViolation | ErrorCode::InvalidSelector | ErrorCode::Timeout
                        ) =>
                    {
                        return Ok(());
                    }
                    Err(failure) => return Err(failure),
                }
            }
            // The person may have been asked.
            progress.restart();
            Ok(())
        })
    }
}

impl Binding {
    /// Refuses what can be refused at once, and gives the guard that judges the rest.
    pub(super) fn admit(&self, call: &mut Call, about: &About) -> Result<Option<Arc<dyn ActionListener>>> {
        let takes_callbacks = matches!(
            call,
            Call::Intercept { .. } | Call::EnableBinding {} | Call::AddLocatorHandler { .. } | Call::Listen { .. }
        );
        if self.role == WorkerRole::Plugin && takes_callbacks {
            let message = "A plugin cannot add routes, exposed functions, locator handlers, or listeners for dialogs \
                and file choosers: those are the console's.";
            // Nothing awaits the adding of a listener.
            if matches!(call, Call::Listen { .. }) {
                self.session.log().print("notice", message);
            }
            return Err(Failure::new(ErrorCode::NotSupported, message));
        }
        self.spare_own_cookies(call, about)?;
        let Some(fence) = self.fence.lock().clone() else { return Ok(None) };
        if let Call::Fetch(request) = call {
            request.stays_on_origin = true;
        }
        let refuse = |what| Err(Failure::new(ErrorCode::NotAllowed, format!("An outside agent may not {what}.")));
        let address_of = |frame| self.session.frame(frame).ok().map(|frame| frame.url());
        let address = match &*call {
            Call::NewContext { .. } => return refuse("make another browser context"),
            Call::Cookies { .. } | Call::AddCookies { .. } | Call::DeleteCookies { .. } | Call::StorageState { .. }
                if self.session.options().uses_profile =>
            {
                return refuse("read or replace the cookies of your own browser");
            }
            Call::Goto { url, .. } => self.page_of(about).map(|page| page.context().resolve_url(url)),
            Call::Fetch(request) => Some(request.url.clone()),
            Call::ContinueRequest(overrides) => overrides.url.clone(),
            Call::Wait { .. } | Call::GoHistory { .. } | Call::Listen { .. } => None,
            Call::Evaluate(call) | Call::EvaluateHandle(call) | Call::WaitForFunction(call) => match &call.on {
                EvaluationScope::Frame(frame) => address_of(*frame),
                EvaluationScope::Element(target) | EvaluationScope::Elements(target) => address_of(target.frame),
                EvaluationScope::Worker(_) | EvaluationScope::Handle(_) => None,
            },
            _ => {
                let frame = about.target.as_ref().map(|target| target.frame).or(about.frame);
                frame.and_then(address_of).or_else(|| self.page_of(about).map(|page| page.url()))
            }
        };
        Ok(Some(Arc::new(Guard { fence, address, activation: self.activated_by(call, about)? })))
    }

    /// Code that was written for a test's empty context must not log the user out of every site.
    fn spare_own_cookies(&self, call: &Call, about: &About) -> Result {
        let message = match call {
            Call::SetStorageState { .. } => "A storage state would replace all the cookies of your own browser.",
            Call::DeleteCookies { cookies } if !cookies.iter().all(|cookie| self.is_of_app(cookie)) => {
                "This would clear the cookies of other sites in your own browser. Name the app's: clearCookies({ domain })."
            }
            _ => return Ok(()),
        };
        let id = about.context.or_else(|| Some(self.session.current_page()?.context().id()));
        if !self.session.contexts().iter().any(|context| Some(context.id()) == id && context.is_profile()) {
            return Ok(());
        }
        let advice = "A new session has cookies of its own, and so has browser.newContext({ storageState }).";
        Err(Failure::new(ErrorCode::NotAllowed, format!("{message} {advice}")))
    }

    /// Whether it is for the site of the current page or of the base URL.
    fn is_of_app(&self, cookie: &Cookie) -> bool {
        let domain = format!(".{}", cookie.domain.as_deref().unwrap_or_default().trim_start_matches('.'));
        let addresses = self.session.current_page().map(|page| page.url()).into_iter().chain(self.session.base_url());
        let mut hosts =
            addresses.filter_map(|address| Some(format!(".{}", url::Url::parse(&address).ok()?.host_str()?)));
        hosts.any(|host| host.ends_with(&domain) || domain.ends_with(&host))
    }

    fn activated_by(&self, call: &Call, about: &About) -> Result<Option<(Activated, bool)>> {
        let submits = match call {
            Call::Click(_) | Call::Tap(_) | Call::MouseClick { .. } => false,
            Call::Press { key, .. } | Call::KeyPress { key, .. } => match key.rsplit('+').next() {
                Some("Enter" | "NumpadEnter") => true,
                Some("Space" | " ") => false,
                _ => return Ok(None),
            },
            _ => return Ok(None),
        };
        let activated = match (call, &about.target, self.page_of(about)) {
            (_, Some(target), _) => Activated::Element(self.locator(target)?),
            (Call::MouseClick { x, y, .. }, _, Some(page)) => Activated::At(page, Point { x: *x, y: *y }),
            (.., Some(page)) => Activated::Focus(page),
            _ => return Ok(None),
        };
        Ok(Some((activated, submits)))
    }
}
