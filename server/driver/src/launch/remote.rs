//! Finds the WebSocket of a browser that is running already.

use crate::cdp::without_key;
use crate::{Error, Result};
use std::time::Duration;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(30);

/// An `http:` address tells where its WebSocket is.
pub(super) async fn socket_url(address: &str) -> Result<String> {
    #[derive(serde::Deserialize)]
    #[serde(rename_all = "camelCase")]
    struct Version {
        web_socket_debugger_url: String,
    }

    if address.starts_with("ws") {
        return Ok(address.to_owned());
    }
    let whole = match address.parse::<u16>() {
        Ok(port) => format!("http://127.0.0.1:{port}"),
        Err(_) if address.contains("://") => address.to_owned(),
        Err(_) => format!("http://{address}"),
    };
    let ask = async {
        // The query stays, since a service's key is in it.
        let mut url = url::Url::parse(&whole).ok()?;
        url.path_segments_mut().ok()?.pop_if_empty().extend(["json", "version"]);
        let client = crate::context::http_client().no_proxy().timeout(CONNECT_TIMEOUT).build().ok()?;
        let response = client.get(url).send().await.ok()?;
        Some((response.status(), serde_json::from_slice::<Version>(&response.bytes().await.ok()?)))
    };
    let advice = "Start Chrome with --remote-debugging-port=9222 and a --user-data-dir, and give http://127.0.0.1:9222";
    match ask.await {
        Some((_, Ok(version))) => Ok(version.web_socket_debugger_url),
        // A Chrome whose debugging was turned on at chrome://inspect serves nothing but its socket.
        Some((status, _)) if status == 404 && whole.starts_with("http") => {
            let url = url::Url::parse(&whole.replacen("http", "ws", 1));
            let mut url = url.map_err(|error| Error::Launch(format!("{}: {error}", without_key(&whole))))?;
            url.set_path("/devtools/browser");
            Ok(url.into())
        }
        Some((status, _)) if matches!(status.as_u16(), 401..=403 | 429 | 500..) => Err(Error::Launch(format!(
            "Could not connect to the browser at {}: it answers {status}.",
            without_key(&whole)
        ))),
        _ => Err(Error::Launch(format!("No browser answers at {}. {advice}.", without_key(&whole)))),
    }
}
