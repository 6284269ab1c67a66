//! Footlight's web console.

mod app;
mod autopilot;
mod browser;
mod call_log;
mod connection;
mod console;
mod debug;
mod double_click;
mod inspect;
mod live_view;
mod model;
mod session_menu;
mod shortcuts;
mod side_panel;
mod status_bar;
mod test_tab;
mod timeline;
mod toasts;
mod top_bar;
mod widgets;

#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn start() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(app::App);
}
