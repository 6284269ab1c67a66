//! Streams a session to a client that watches it: the call log, the view and its pictures.

use super::methods::Client;
use axum::extract::ws::Message;
use footlight_driver::Picture;
use footlight_protocol::message::Event;
use footlight_session::{Cursor, Session};
use std::sync::Arc;
use std::time::Duration;

/// Changes within this time of each other are sent together.
const LOG_PACE: Duration = Duration::from_millis(30);

pub async fn stream(session: Session, client: Arc<Client>, with_pictures: bool) {
    let activity = session.activity();
    let view = async {
        let mut view = session.watch_view();
        while view.changed().await.is_ok() {
            let state = view.borrow_and_update().clone();
            send(&client, &Event::View(state)).await;
        }
    };
    tokio::select! {
        () = follow(session.log().follow(), &client, |entries, reset| Event::CallLog { entries, reset }) => {}
        () = follow(activity.messages.follow(), &client, |entries, reset| Event::PageMessages { entries, reset }) => {}
        () = follow(activity.requests.follow(), &client, |entries, reset| Event::PageRequests { entries, reset }) => {}
        () = view => {}
        () = pictures(&session, &client), if with_pictures => {}
        () = session.closed().cancelled() => {}
    }
    send(&client, &Event::SessionClosed {}).await;
}

async fn send(client: &Client, event: &Event) {
    client.send(Message::text(serde_json::to_string(event).unwrap_or_default())).await;
}

async fn follow<T: Clone>(mut cursor: Cursor<T>, client: &Client, event: fn(Vec<T>, bool) -> Event) {
    loop {
        let (entries, reset) = cursor.next().await;
        send(client, &event(entries, reset)).await;
        tokio::time::sleep(LOG_PACE).await;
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
                        client.send(Message::binary(frame(&picture))).await;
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

/// The viewport's width and height as big-endian 32-bit numbers, then the JPEG.
fn frame(Picture { jpeg, size, .. }: &Picture) -> Vec<u8> {
    [&size.width.to_be_bytes()[..], &size.height.to_be_bytes(), jpeg].concat()
}
