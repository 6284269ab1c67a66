//! Takes a trace that is dropped on the console, and opens it in a session of its own.

use super::App;
use axum::body::Body;
use axum::extract::State;
use axum::http::{StatusCode, Uri};
use footlight_protocol::{Failure, invalid};
use footlight_session::{MAX_ZIP_SIZE, Result, Session, clipped_to};
use futures_util::StreamExt;
use std::sync::Arc;
use tokio::io::AsyncWriteExt;

const NAME_LENGTH: usize = 40;

/// Answers with the id of the session, or with why there is none.
pub async fn upload(State(app): State<Arc<App>>, uri: Uri, body: Body) -> (StatusCode, String) {
    let mut query = url::form_urlencoded::parse(uri.query().unwrap_or_default().as_bytes());
    let name =
        query.find(|(key, _)| key == "name").map_or("trace.zip".to_owned(), |(_, name)| clipped_to(&name, NAME_LENGTH));
    match open(&app, &name, body).await {
        Ok(id) => (StatusCode::OK, id),
        Err(failure) => (StatusCode::BAD_REQUEST, failure.message),
    }
}

async fn open(app: &App, name: &str, body: Body) -> Result<String> {
    let failed = |error: &dyn std::fmt::Display| invalid(format!("{name}: {error}"));
    let path = tempfile::Builder::new().suffix(".zip").tempfile().map_err(|error| failed(&error))?.into_temp_path();
    let mut file = tokio::fs::File::create(&path).await.map_err(|error| failed(&error))?;
    let (mut chunks, mut size) = (body.into_data_stream(), 0);
    while let Some(chunk) = chunks.next().await {
        let chunk = chunk.map_err(|error| failed(&error))?;
        size += chunk.len() as u64;
        if size > MAX_ZIP_SIZE {
            return Err(Failure::over_limit(format!("{name}: it is larger than {} MB.", MAX_ZIP_SIZE >> 20)));
        }
        file.write_all(&chunk).await.map_err(|error| failed(&error))?;
    }
    file.flush().await.map_err(|error| failed(&error))?;

    let by_name =
        |failure: Failure| Failure { message: failure.message.replace(&*path.to_string_lossy(), name), ..failure };
    let mut attempts = Session::find_traces(&path).await.map_err(by_name)?;
    for attempt in attempts.iter_mut().filter(|attempt| path.ends_with(&attempt.title)) {
        name.clone_into(&mut attempt.title);
    }
    let id = app.sessions.create(Some(app.sessions.unused_name(name)), None).await?;
    let session = app.sessions.get(Some(&id)).await?.session().clone();
    if let Err(failure) = session.open_trace(attempts, 0).await {
        app.sessions.close(Some(&id)).await?;
        return Err(by_name(failure));
    }
    tokio::spawn(async move {
        session.closed().cancelled().await;
        drop(path);
    });
    Ok(id)
}
