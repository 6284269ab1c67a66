//! Streams a session to a client that watches it: the call log, the view and its pictures.

use super::App;
use super::client::Client;
use footlight_protocol::call_log::{LogEntry, LoggedCall, Status};
use footlight_protocol::message::Event;
use footlight_session::{Cursor, Mask, Session};
use footlight_suite::Workbench;
use std::sync::Arc;
use std::time::Duration;

/// Changes within this time of each other are sent together.
const LOG_PACE: Duration = Duration::from_millis(30);
/// Each key in a password field changes the mask, and a whole log is much to send.
const REMASK_PACE: Duration = Duration::from_millis(100);

pub async fn stream(app: Arc<App>, workbench: Arc<Workbench>, client: Arc<Client>, with_pictures: bool) {
    let (session, activity) = (workbench.session(), workbench.session().activity());
    let watcher = Watcher { client: &client, session };
    *client.watched.lock() = Arc::downgrade(&workbench);
    let view = async {
        let mut view = session.watch_view();
        while view.changed().await.is_ok() {
            let state = view.borrow_and_update().clone();
            watcher.send(Event::View(Box::new(state))).await;
        }
    };
    tokio::select! {
        () = watcher.follow(session.log().follow(), call_log) => {}
        () = watcher.follow(activity.messages.follow(), |entries, reset| Event::PageMessages { entries, reset }) => {}
        () = watcher.follow(activity.requests.follow(), |entries, reset| Event::PageRequests { entries, reset }) => {}
        () = watcher.mirror(workbench.watch_test(), || Event::Test(Box::new(workbench.test()))) => {}
        () = watcher.mirror(workbench.watch_history(), || Event::History { entries: workbench.history() }) => {}
        () = watcher.mirror(app.sessions.watch(), || Event::Sessions { sessions: app.sessions.list() }) => {}
        () = watcher.mirror(workbench.autopilot().watch(), || goal(&workbench)) => {}
                () = watcher.mirror(activity.watch_changes(), || Event::PageChanged {}), if with_pictures => {}
        () = view => {}
        () = pictures(session, &client), if with_pictures => {}
        () = session.closed().cancelled() => {}
        () = app.sessions.replaced(&workbench), if app.is_debugging => {}
    }
    watcher.send(Event::SessionClosed {}).await;
}

/// Sends each error from now on. A client that falls behind misses those that the session no longer keeps.
pub fn errors(session: Session, session_id: String, client: Arc<Client>) -> impl Future<Output = ()> {
    let mut cursor = session.activity().errors.follow();
    cursor.take();
    async move {
        while let Some((errors, _)) = session.closed().run_until_cancelled(cursor.next()).await {
            for error in errors {
                let event = Event::PageError { session_id: session_id.clone(), error };
                client.send_event(session.secrets().mask().redact(event)).await;
            }
        }
    }
}

fn goal(workbench: &Workbench) -> Event {
    Event::Goal(Box::new(workbench.autopilot().view()))
}

/// Sends a goal's steps to the client that has asked for it, which need not be watching.
pub async fn goal_events<T>(workbench: &Arc<Workbench>, client: &Client, run: impl Future<Output = T>) -> T {
    if std::ptr::eq(client.watched.lock().as_ptr(), Arc::as_ptr(workbench)) {
        return run.await;
    }
    let (watcher, mut run) = (Watcher { client, session: workbench.session() }, std::pin::pin!(run));
    let result = tokio::select! {
        biased;
        result = &mut run => result,
        () = watcher.mirror(workbench.autopilot().watch(), || goal(workbench)) => run.await,
    };
    watcher.send(goal(workbench)).await;
    result
}

/// Until an entry has ended, what it types may turn out to be a password.
fn call_log(mut entries: Vec<LogEntry>, reset: bool) -> Event {
    for entry in &mut entries {
        let is_running = entry.status == Status::InProgress;
        if is_running {
            entry.code = Mask::without_typed_text(&entry.code);
        }
        // A call of the user's own test, which has a place, is judged as soon as it has ended.
        let is_unknown =
            |call: &&mut LoggedCall| call.status == Status::InProgress || (is_running && call.place.is_none());
        for call in entry.calls.iter_mut().filter(is_unknown) {
            call.title = Mask::without_typed_text(&call.title);
        }
    }
    Event::CallLog { entries, reset }
}

/// Whatever it has sent, it sends again when there is a new secret to mask.
struct Watcher<'a> {
    client: &'a Client,
    session: &'a Session,
}

impl Watcher<'_> {
    async fn send(&self, event: Event) {
        self.client.send_event(self.session.secrets().mask().redact(event)).await;
    }

    async fn follow<T: Clone>(&self, mut cursor: Cursor<T>, event: fn(Vec<T>, bool) -> Event) {
        let mut masks = self.session.secrets().watch();
        loop {
            let (entries, reset) = cursor.take();
            self.send(event(entries, reset)).await;
            tokio::time::sleep(LOG_PACE).await;
            tokio::select! {
                biased;
                _ = masks.changed() => {
                    tokio::time::sleep(REMASK_PACE).await;
                    masks.mark_unchanged();
                    cursor.rewind();
                }
                () = cursor.changed() => {}
            }
        }
    }

    async fn mirror<T>(&self, mut source: tokio::sync::watch::Receiver<T>, event: impl Fn() -> Event) {
        let mut masks = self.session.secrets().watch();
        loop {
            source.mark_unchanged();
            self.send(event()).await;
            tokio::time::sleep(LOG_PACE).await;
            tokio::select! {
                _ = masks.changed() => {}
                _ = source.changed() => {}
            }
        }
    }
}

/// Follows whichever tab is shown.
async fn pictures(session: &Session, client: &Client) {
    let mut view = session.watch_view();
    loop {
        let page = session.shown_page();
        let shown = page.as_ref().map(|page| page.id());
        let cast = async {
            if let Some(mut pictures) = page.map(|page| page.pictures()) {
                pictures.mark_changed();
                while pictures.changed().await.is_ok() {
                    let picture = pictures.borrow_and_update().clone();
                    if let Some(picture) = picture {
                        session.follow_highlights();
                        client.send_picture(&picture).await;
                    }
                }
            }
            std::future::pending::<()>().await;
        };
        let moved_on =
            async { while view.changed().await.is_ok() && session.shown_page().map(|page| page.id()) == shown {} };
        tokio::select! {
            () = cast => {}
            () = moved_on => {}
        }
    }
}
