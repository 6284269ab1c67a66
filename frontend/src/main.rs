//! Footlight's web console.

mod app;
mod browser;
mod call_log;
mod connection;
mod console;
mod inspect;
mod live_view;
mod model;
mod side_panel;
mod status_bar;
mod toasts;
mod top_bar;
mod widgets;

fn main() {
    console_error_panic_hook::set_once();
    leptos::mount::mount_to_body(app::App);
}
