//! A page's WebSockets.

use crate::{Event, Page, cdp, next_id};
use serde::Deserialize;

const BINARY_OPCODE: u8 = 2;

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct SocketEvent {
    request_id: String,
    url: String,
    error_message: String,
    response: Payload,
}

#[derive(Deserialize, Default)]
#[serde(rename_all = "camelCase", default)]
struct Payload {
    opcode: u8,
    payload_data: String,
}

impl Page {
    pub(super) fn on_socket_event(&self, method: &str, params: &str) {
        cdp::on(params, |event: SocketEvent| {
            let sockets = &mut self.state().traffic.sockets;
            if method == "Network.webSocketCreated" {
                sockets.insert(event.request_id.clone(), next_id());
            }
            let Some(socket) = sockets.get(&event.request_id).copied() else { return };
            self.emit(&match method {
                "Network.webSocketCreated" => Event::WebSocket { socket, page: self.id(), url: event.url },
                "Network.webSocketFrameSent" | "Network.webSocketFrameReceived" => Event::WebSocketFrame {
                    socket,
                    sent: method.ends_with("Sent"),
                    binary: event.response.opcode == BINARY_OPCODE,
                    data: event.response.payload_data,
                },
                "Network.webSocketFrameError" => Event::WebSocketError { socket, error: event.error_message },
                "Network.webSocketClosed" => {
                    sockets.remove(&event.request_id);
                    Event::WebSocketClosed { socket }
                }
                _ => return,
            });
        });
    }
}
