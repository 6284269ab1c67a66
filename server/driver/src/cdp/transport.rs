//! The two ways to reach a browser: a pair of pipes, or a WebSocket.

use crate::{Error, Result};
use futures_util::stream::BoxStream;
use futures_util::{SinkExt, StreamExt, future};
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncWrite, AsyncWriteExt, BufReader};
use tokio::sync::mpsc;
use tokio_tungstenite::tungstenite::Message;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;

/// Chrome may first ask its user whether to allow the connection.
const HANDSHAKE_TIMEOUT: std::time::Duration = std::time::Duration::from_secs(60);

/// Whole messages, each way.
pub(crate) struct Transport {
    pub outgoing: mpsc::UnboundedSender<String>,
    pub incoming: BoxStream<'static, String>,
}

impl Transport {
    /// As with `--remote-debugging-pipe`, each message ends with a zero byte.
    pub fn pipes(
        mut writer: impl AsyncWrite + Unpin + Send + 'static,
        reader: impl AsyncRead + Unpin + Send + 'static,
    ) -> Self {
        let (outgoing, mut queue) = mpsc::unbounded_channel::<String>();
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, 64).await > 0 {
                let bytes = batch.drain(..).fold(String::new(), |all, message| all + &message + "\0");
                if writer.write_all(bytes.as_bytes()).await.is_err() {
                    break;
                }
            }
        });
        let messages = BufReader::with_capacity(64 * 1024, reader).split(0);
        let incoming = futures_util::stream::unfold(messages, async |mut messages| {
            let bytes = messages.next_segment().await.ok()??;
            let text = String::from_utf8(bytes).unwrap_or_else(|bad| String::from_utf8_lossy(bad.as_bytes()).into());
            Some((text, messages))
        });
        Self { outgoing, incoming: incoming.boxed() }
    }

    pub async fn web_socket(url: &str) -> Result<Self> {
        crate::context::install_tls_provider();
        let unlimited = WebSocketConfig::default().max_message_size(None).max_frame_size(None);
        let failed =
            |cause: String| Error::Launch(format!("Could not connect to the browser at {}: {cause}", without_key(url)));
        let connecting = tokio_tungstenite::connect_async_with_config(url, Some(unlimited), true);
        let connected = tokio::time::timeout(HANDSHAKE_TIMEOUT, connecting).await;
        let (socket, _) = connected
            .map_err(|_| failed("it has not answered".to_owned()))?
            .map_err(|error| failed(error.to_string()))?;
        let (mut sink, stream) = socket.split();
        let (outgoing, mut queue) = mpsc::unbounded_channel::<String>();
        tokio::spawn(async move {
            while let Some(message) = queue.recv().await {
                if sink.send(Message::text(message)).await.is_err() {
                    break;
                }
            }
        });
        let incoming = stream.take_while(|message| future::ready(message.is_ok())).filter_map(async |message| {
            if let Ok(Message::Text(text)) = message { Some(text.as_str().to_owned()) } else { None }
        });
        Ok(Self { outgoing, incoming: incoming.boxed() })
    }
}

/// A browser service takes its key in the address, and an error must not show that.
pub(crate) fn without_key(address: &str) -> String {
    url::Url::parse(address).ok().filter(url::Url::has_host).map_or_else(
        || address.to_owned(),
        |url| format!("{}://{}", url.scheme(), &url[url::Position::BeforeHost..url::Position::AfterPort]),
    )
}
