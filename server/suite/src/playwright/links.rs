//! The connections from hooked processes: lines of JSON, or CDP for a browser.

use super::messages::Message;
use footlight_driver::{Id, decode_json, next_id};
use footlight_session::Session;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::mpsc;

const MAX_GREETING: usize = 100;

/// One hooked process.
#[derive(Clone)]
pub struct Link {
    pub id: Id,
    outgoing: mpsc::UnboundedSender<String>,
}

/// A request that is dropped unanswered is answered with null, so that its process never waits in vain.
pub struct Responder {
    pub link: Link,
    id: Option<u64>,
}

pub struct Incoming {
    pub message: Message,
    pub responder: Responder,
}

impl Link {
    pub fn send(&self, id: Option<u64>, result: &impl Serialize) {
        let _ = self.outgoing.send(format!("{}\n", json!({ "id": id, "result": result })));
    }
}

impl Responder {
    pub fn reply(mut self, result: &impl Serialize) {
        if let Some(id) = self.id.take() {
            self.link.send(Some(id), result);
        }
    }
}

impl Drop for Responder {
    fn drop(&mut self) {
        if self.id.is_some() {
            self.link.send(self.id, &());
        }
    }
}

/// Any program on this machine can connect, so one that does not say the token first is dropped.
pub async fn accept(listener: TcpListener, token: String, session: Session, incoming: mpsc::UnboundedSender<Incoming>) {
    while let Ok((mut socket, _)) = listener.accept().await {
        let (token, session, incoming) = (token.clone(), session.clone(), incoming.clone());
        tokio::spawn(async move {
            let _ = socket.set_nodelay(true);
            match read_greeting(&mut socket).await.as_deref().and_then(|line| line.strip_prefix(&token)) {
                Some(" calls") => relay(socket, incoming).await,
                Some(" cdp") => drop(session.visit(socket).await),
                _ => {}
            }
        });
    }
}

/// Byte by byte, since what follows belongs to another reader.
async fn read_greeting(socket: &mut TcpStream) -> Option<String> {
    let mut line = String::new();
    while line.len() < MAX_GREETING {
        match socket.read_u8().await.ok()? {
            b'\n' => return Some(line),
            byte => line.push(byte.into()),
        }
    }
    None
}

async fn relay(socket: TcpStream, incoming: mpsc::UnboundedSender<Incoming>) {
    #[derive(Deserialize)]
    struct Numbered {
        id: Option<u64>,
    }
    let (reader, mut writer) = socket.into_split();
    let (outgoing, mut queue) = mpsc::unbounded_channel::<String>();
    let link = Link { id: next_id(), outgoing };
    let pass_on = |message, responder| drop(incoming.send(Incoming { message, responder }));
    let write = async {
        while let Some(line) = queue.recv().await {
            // What the process has sent before it went is still to be read.
            let _ = writer.write_all(line.as_bytes()).await;
        }
    };
    let read = async {
        let mut lines = BufReader::new(reader).lines();
        while let Ok(Some(line)) = lines.next_line().await {
            let id = decode_json::<Numbered>(&line).ok().and_then(|it| it.id);
            let responder = Responder { link: link.clone(), id };
            match decode_json(&line) {
                Ok(message) => pass_on(message, responder),
                Err(error) => tracing::warn!(%error, "a message from Playwright was not understood"),
            }
        }
    };
    pass_on(Message::Opened, Responder { link: link.clone(), id: None });
    tokio::select! {
        () = read => {}
        () = write => {}
    }
    pass_on(Message::Closed, Responder { link: link.clone(), id: None });
}
