// Playwright's Python API as data, written by e2e/export/python_api.py. Under each class are its properties and methods.
// Parameters before `;` may be given by position, and `!` marks a required one.
export const PYTHON_TABLE = `
# APIRequest
new_context(;base_url client_certificates extra_http_headers fail_on_status_code http_credentials ignore_https_errors max_redirects proxy storage_state timeout user_agent)
# APIRequestContext
add_cookies(cookies!;)
clear_cookies(;domain name path)
cookies(urls;)
delete(url!;data fail_on_status_code form headers ignore_https_errors max_redirects max_retries multipart params timeout)
dispose(;reason)
fetch(url_or_request!;data fail_on_status_code form headers ignore_https_errors max_redirects max_retries method multipart params timeout)
get(url!;data fail_on_status_code form headers ignore_https_errors max_redirects max_retries multipart params timeout)
head(url!;data fail_on_status_code form headers ignore_https_errors max_redirects max_retries multipart params timeout)
patch(url!;data fail_on_status_code form headers ignore_https_errors max_redirects max_retries multipart params timeout)
post(url!;data fail_on_status_code form headers ignore_https_errors max_redirects max_retries multipart params timeout)
put(url!;data fail_on_status_code form headers ignore_https_errors max_redirects max_retries multipart params timeout)
storage_state(;indexed_db opfs path)
tracing
# APIResponse
body(;)
dispose(;)
headers
headers_array
json(;)
ok
security_details(;)
server_addr(;)
status
status_text
text(;)
timing
url
# APIResponseAssertions
to_be_ok(;)
# Browser
bind(title!;host port workspace_dir)
browser_type
close(;reason)
contexts
is_connected(;)
new_browser_cdp_session(;)
new_context(;accept_downloads base_url bypass_csp client_certificates color_scheme contrast default_browser_type device_scale_factor extra_http_headers forced_colors geolocation has_touch http_credentials ignore_https_errors is_mobile java_script_enabled locale no_viewport offline permissions proxy record_har_content record_har_mode record_har_omit_content record_har_path record_har_url_filter record_video_dir record_video_fps record_video_size reduced_motion screen service_workers storage_state strict_selectors timezone_id user_agent viewport)
new_page(;accept_downloads base_url bypass_csp client_certificates color_scheme contrast default_browser_type device_scale_factor extra_http_headers forced_colors geolocation has_touch http_credentials ignore_https_errors is_mobile java_script_enabled locale no_viewport offline permissions proxy record_har_content record_har_mode record_har_omit_content record_har_path record_har_url_filter record_video_dir record_video_fps record_video_size reduced_motion screen service_workers storage_state strict_selectors timezone_id user_agent viewport)
on(event! f!;)
once(event! f!;)
start_tracing(;categories page path screenshots)
stop_tracing(;)
unbind(;)
version
# BrowserContext
add_cookies(cookies!;)
add_init_script(script;path)
background_pages
browser
clear_cookies(;domain name path)
clear_permissions(;)
clock
close(;reason)
cookies(urls;)
credentials
debugger
expect_console_message(predicate;timeout)
expect_event(event! predicate;timeout)
expect_page(predicate;timeout)
expose_binding(name! callback!;)
expose_function(name! callback!;)
grant_permissions(permissions!;origin)
is_closed(;)
new_cdp_session(page!;)
new_page(;background)
on(event! f!;)
once(event! f!;)
pages
request
route(url! handler!;times)
route_from_har(har!;not_found update update_content update_mode url)
route_web_socket(url! handler!;)
service_workers
set_default_navigation_timeout(timeout!;)
set_default_timeout(timeout!;)
set_extra_http_headers(headers!;)
set_geolocation(geolocation;)
set_http_credentials(http_credentials!;)
set_offline(offline!;)
set_storage_state(storage_state!;)
storage_state(;credentials indexed_db opfs path)
tracing
unroute(url! handler;)
unroute_all(;behavior)
wait_for_event(event! predicate;timeout)
# Clock
fast_forward(ticks!;)
install(;time)
pause_at(time!;)
resume(;)
run_for(ticks!;)
set_fixed_time(time!;)
set_system_time(time!;)
# ConsoleMessage
args
location
page
text
timestamp
type
worker
# Dialog
accept(prompt_text;)
default_value
dismiss(;)
message
page
type
# Download
cancel(;)
delete(;)
failure(;)
page
path(;)
save_as(path!;)
suggested_filename
url
# ElementHandle
bounding_box(;)
check(;force no_wait_after position scroll timeout trial)
click(;button click_count delay force modifiers no_wait_after position scroll steps timeout trial)
content_frame(;)
dblclick(;button delay force modifiers no_wait_after position scroll steps timeout trial)
dispatch_event(type! event_init;)
eval_on_selector(selector! expression! arg;)
eval_on_selector_all(selector! expression! arg;)
fill(value!;force no_wait_after timeout)
focus(;)
get_attribute(name!;)
hover(;force modifiers no_wait_after position scroll timeout trial)
inner_html(;)
inner_text(;)
input_value(;timeout)
is_checked(;)
is_disabled(;)
is_editable(;)
is_enabled(;)
is_hidden(;)
is_visible(;)
owner_frame(;)
press(key!;delay no_wait_after timeout)
query_selector(selector!;)
query_selector_all(selector!;)
screenshot(;animations caret mask mask_color omit_background path quality scale style timeout type)
scroll_into_view_if_needed(;timeout)
select_option(value;element force index label no_wait_after timeout)
select_text(;force timeout)
set_checked(checked!;force no_wait_after position scroll timeout trial)
set_input_files(files!;no_wait_after timeout)
tap(;force modifiers no_wait_after position scroll timeout trial)
text_content(;)
type(text!;delay no_wait_after timeout)
uncheck(;force no_wait_after position scroll timeout trial)
wait_for_element_state(state!;timeout)
wait_for_selector(selector!;state strict timeout)
# FileChooser
element
is_multiple(;)
page
set_files(files!;no_wait_after timeout)
# Frame
add_script_tag(;content path type url)
add_style_tag(;content path url)
check(selector!;force no_wait_after position scroll strict timeout trial)
child_frames
click(selector!;button click_count delay force modifiers no_wait_after position scroll strict timeout trial)
content(;include_shadow)
dblclick(selector!;button delay force modifiers no_wait_after position scroll strict timeout trial)
dispatch_event(selector! type! event_init;strict timeout)
drag_and_drop(source! target!;force no_wait_after scroll source_position steps strict target_position timeout trial)
eval_on_selector(selector! expression! arg;strict)
eval_on_selector_all(selector! expression! arg;)
evaluate(expression! arg;)
evaluate_handle(expression! arg;)
expect_navigation(;timeout url wait_until)
fill(selector! value!;force no_wait_after strict timeout)
focus(selector!;strict timeout)
frame_element(;)
frame_locator(selector;)
get_attribute(selector! name!;strict timeout)
get_by_alt_text(text!;exact)
get_by_label(text!;exact)
get_by_placeholder(text!;exact)
get_by_role(role!;checked description disabled exact expanded include_hidden level name pressed selected)
get_by_test_id(test_id!;)
get_by_text(text!;exact)
get_by_title(text!;exact)
goto(url!;referer timeout wait_until)
hover(selector!;force modifiers no_wait_after position scroll strict timeout trial)
inner_html(selector!;strict timeout)
inner_text(selector!;strict timeout)
input_value(selector!;strict timeout)
is_checked(selector!;strict timeout)
is_detached(;)
is_disabled(selector!;strict timeout)
is_editable(selector!;strict timeout)
is_enabled(selector!;strict timeout)
is_hidden(selector!;strict)
is_visible(selector!;strict)
locator(selector!;has has_not has_not_text has_text)
name
page
parent_frame
press(selector! key!;delay no_wait_after strict timeout)
query_selector(selector!;strict)
query_selector_all(selector!;)
select_option(selector! value;element force index label no_wait_after strict timeout)
set_checked(selector! checked!;force no_wait_after position scroll strict timeout trial)
set_content(html!;timeout wait_until)
set_input_files(selector! files!;no_wait_after strict timeout)
tap(selector!;force modifiers no_wait_after position scroll strict timeout trial)
text_content(selector!;strict timeout)
title(;)
type(selector! text!;delay no_wait_after strict timeout)
uncheck(selector!;force no_wait_after position scroll strict timeout trial)
url
wait_for_function(expression!;arg polling timeout)
wait_for_load_state(state;timeout)
wait_for_selector(selector!;state strict timeout)
wait_for_timeout(timeout!;)
wait_for_url(url!;timeout wait_until)
webmcp
# FrameLocator
first
frame_locator(selector!;)
get_by_alt_text(text!;exact)
get_by_label(text!;exact)
get_by_placeholder(text!;exact)
get_by_role(role!;checked description disabled exact expanded include_hidden level name pressed selected)
get_by_test_id(test_id!;)
get_by_text(text!;exact)
get_by_title(text!;exact)
last
locator(selector_or_locator!;has has_not has_not_text has_text)
nth(index!;)
owner
# JSHandle
as_element(;)
dispose(;)
evaluate(expression! arg;)
evaluate_handle(expression! arg;)
get_properties(;)
get_property(property_name!;)
json_value(;)
# Keyboard
down(key!;)
insert_text(text!;)
press(key!;delay)
type(text!;delay)
up(key!;)
# Locator
all(;)
all_inner_texts(;)
all_text_contents(;)
and_(locator!;)
aria_snapshot(;boxes depth mode timeout)
aria_snapshot_json(;boxes depth mode timeout)
blur(;timeout)
bounding_box(;timeout)
check(;force no_wait_after position scroll timeout trial)
clear(;force no_wait_after timeout)
click(;button click_count delay force modifiers no_wait_after position scroll steps timeout trial)
content_frame
count(;)
dblclick(;button delay force modifiers no_wait_after position scroll steps timeout trial)
describe(description!;)
description
dispatch_event(type! event_init;timeout)
drag_to(target!;force no_wait_after scroll source_position steps target_position timeout trial)
drop(payload!;position timeout)
element_handle(;timeout)
element_handles(;)
evaluate(expression! arg;timeout)
evaluate_all(expression! arg;)
evaluate_handle(expression! arg;timeout)
fill(value!;force no_wait_after timeout)
filter(;has has_not has_not_text has_text visible)
first
focus(;timeout)
frame_locator(selector!;)
get_attribute(name!;timeout)
get_by_alt_text(text!;exact)
get_by_label(text!;exact)
get_by_placeholder(text!;exact)
get_by_role(role!;checked description disabled exact expanded include_hidden level name pressed selected)
get_by_test_id(test_id!;)
get_by_text(text!;exact)
get_by_title(text!;exact)
hide_highlight(;)
highlight(;style)
hover(;force modifiers no_wait_after position scroll timeout trial)
inner_html(;timeout)
inner_text(;timeout)
input_value(;timeout)
is_checked(;timeout)
is_disabled(;timeout)
is_editable(;timeout)
is_enabled(;timeout)
is_hidden(;timeout)
is_visible(;timeout)
last
locator(selector_or_locator!;has has_not has_not_text has_text)
normalize(;)
nth(index!;)
or_(locator!;)
page
press(key!;delay no_wait_after timeout)
press_sequentially(text!;delay no_wait_after timeout)
screenshot(;animations caret mask mask_color omit_background path quality scale style timeout type)
scroll_into_view_if_needed(;timeout)
select_option(value;element force index label no_wait_after timeout)
select_text(;force timeout)
set_checked(checked!;force no_wait_after position scroll timeout trial)
set_input_files(files!;no_wait_after timeout)
tap(;force modifiers no_wait_after position scroll timeout trial)
text_content(;timeout)
type(text!;delay no_wait_after timeout)
uncheck(;force no_wait_after position scroll timeout trial)
visible
wait_for(;state timeout)
wait_for_function(expression!;arg timeout)
within(locator!;)
# LocatorAssertions
to_be_attached(;attached timeout)
to_be_checked(;checked indeterminate timeout)
to_be_disabled(;timeout)
to_be_editable(;editable timeout)
to_be_empty(;timeout)
to_be_enabled(;enabled timeout)
to_be_focused(;timeout)
to_be_hidden(;timeout)
to_be_in_viewport(;ratio timeout)
to_be_visible(;timeout visible)
to_contain_class(expected!;timeout)
to_contain_text(expected!;ignore_case timeout use_inner_text)
to_have_accessible_description(description!;ignore_case timeout)
to_have_accessible_error_message(error_message!;ignore_case timeout)
to_have_accessible_name(name!;ignore_case timeout)
to_have_attribute(name! value;ignore_case timeout)
to_have_class(expected!;timeout)
to_have_count(count!;timeout)
to_have_css(name! value!;pseudo timeout)
to_have_id(id!;timeout)
to_have_js_property(name! value!;timeout)
to_have_role(role!;timeout)
to_have_text(expected!;ignore_case timeout use_inner_text)
to_have_value(value!;timeout)
to_have_values(values!;timeout)
to_match_aria_snapshot(expected!;timeout)
# Mouse
click(x! y!;button click_count delay)
dblclick(x! y!;button delay)
down(;button click_count)
move(x! y!;steps)
up(;button click_count)
wheel(delta_x! delta_y!;)
# Page
add_init_script(script;path)
add_locator_handler(locator! handler!;no_wait_after times)
add_script_tag(;content path type url)
add_style_tag(;content path url)
aria_snapshot(;boxes depth mode timeout)
aria_snapshot_json(;boxes depth mode timeout)
bring_to_front(;)
cancel_pick_locator(;)
check(selector!;force no_wait_after position scroll strict timeout trial)
clear_console_messages(;)
clear_page_errors(;)
click(selector!;button click_count delay force modifiers no_wait_after position scroll strict timeout trial)
clock
close(;reason run_before_unload)
console_messages(;filter)
content(;include_shadow)
context
dblclick(selector!;button delay force modifiers no_wait_after position scroll strict timeout trial)
dispatch_event(selector! type! event_init;strict timeout)
drag_and_drop(source! target!;force no_wait_after scroll source_position steps strict target_position timeout trial)
emulate_media(;color_scheme contrast forced_colors media reduced_motion)
eval_on_selector(selector! expression! arg;strict)
eval_on_selector_all(selector! expression! arg;)
evaluate(expression! arg;)
evaluate_handle(expression! arg;)
expect_console_message(predicate;timeout)
expect_download(predicate;timeout)
expect_event(event! predicate;timeout)
expect_file_chooser(predicate;timeout)
expect_navigation(;timeout url wait_until)
expect_popup(predicate;timeout)
expect_request(url_or_predicate!;timeout)
expect_request_finished(predicate;timeout)
expect_response(url_or_predicate!;timeout)
expect_websocket(predicate;timeout)
expect_worker(predicate;timeout)
expose_binding(name! callback!;)
expose_function(name! callback!;)
fill(selector! value!;force no_wait_after strict timeout)
focus(selector!;strict timeout)
frame(name;url)
frame_locator(selector;)
frames
get_attribute(selector! name!;strict timeout)
get_by_alt_text(text!;exact)
get_by_label(text!;exact)
get_by_placeholder(text!;exact)
get_by_ref(ref!;)
get_by_role(role!;checked description disabled exact expanded include_hidden level name pressed selected)
get_by_test_id(test_id!;)
get_by_text(text!;exact)
get_by_title(text!;exact)
go_back(;timeout wait_until)
go_forward(;timeout wait_until)
goto(url!;referer timeout wait_until)
hide_highlight(;)
hover(selector!;force modifiers no_wait_after position scroll strict timeout trial)
inner_html(selector!;strict timeout)
inner_text(selector!;strict timeout)
input_value(selector!;strict timeout)
is_checked(selector!;strict timeout)
is_closed(;)
is_disabled(selector!;strict timeout)
is_editable(selector!;strict timeout)
is_enabled(selector!;strict timeout)
is_hidden(selector!;strict timeout)
is_visible(selector!;strict timeout)
keyboard
local_storage
locator(selector!;has has_not has_not_text has_text)
main_frame
mouse
on(event! f!;)
once(event! f!;)
opener(;)
page_errors(;filter)
pause(;)
pdf(;display_header_footer footer_template format header_template height landscape margin outline page_ranges path prefer_css_page_size print_background scale tagged width)
pick_locator(;)
press(selector! key!;delay no_wait_after strict timeout)
query_selector(selector!;strict)
query_selector_all(selector!;)
reload(;timeout wait_until)
remove_locator_handler(locator!;)
request
request_gc(;)
requests(;)
route(url! handler!;times)
route_from_har(har!;not_found update update_content update_mode url)
route_web_socket(url! handler!;)
screencast
screenshot(;animations caret clip full_page mask mask_color omit_background path quality scale style timeout type)
select_option(selector! value;element force index label no_wait_after strict timeout)
session_storage
set_checked(selector! checked!;force no_wait_after position scroll strict timeout trial)
set_content(html!;timeout wait_until)
set_default_navigation_timeout(timeout!;)
set_default_timeout(timeout!;)
set_extra_http_headers(headers!;)
set_input_files(selector! files!;no_wait_after strict timeout)
set_viewport_size(viewport_size!;)
tap(selector!;force modifiers no_wait_after position scroll strict timeout trial)
text_content(selector!;strict timeout)
title(;)
touchscreen
type(selector! text!;delay no_wait_after strict timeout)
uncheck(selector!;force no_wait_after position scroll strict timeout trial)
unroute(url! handler;)
unroute_all(;behavior)
url
video
viewport_size
wait_for_event(event! predicate;timeout)
wait_for_function(expression!;arg polling timeout)
wait_for_load_state(state;timeout)
wait_for_selector(selector!;state strict timeout)
wait_for_timeout(timeout!;)
wait_for_url(url!;timeout wait_until)
webmcp
workers
# PageAssertions
to_have_title(title_or_reg_exp!;timeout)
to_have_url(url_or_reg_exp!;ignore_case timeout)
to_match_aria_snapshot(expected!;timeout)
# Request
all_headers(;)
existing_response
failure
frame
header_value(name!;)
headers
headers_array(;)
is_navigation_request(;)
method
post_data
post_data_buffer
post_data_json
redirected_from
redirected_to
resource_type
response(;)
service_worker
sizes(;)
timing
url
# Response
all_headers(;)
body(;)
finished(;)
frame
from_service_worker
header_value(name!;)
header_values(name!;)
headers
headers_array(;)
http_version(;)
json(;)
ok
request
security_details(;)
server_addr(;)
status
status_text
text(;)
url
# Route
abort(error_code;)
continue_(;headers method post_data url)
fallback(;headers method post_data url)
fetch(;headers max_redirects max_retries method post_data timeout url)
fulfill(;body content_type headers json path response status)
request
# Touchscreen
tap(x! y!;)
# WebError
error
location
page
# WebSocketRoute
close(;code reason)
connect_to_server(;)
on_close(handler!;)
on_message(handler!;)
protocols
send(message!;)
url
# WebStorage
clear(;)
get_item(name!;)
items(;)
remove_item(name!;)
set_item(name! value!;)
# Worker
evaluate(expression! arg;)
evaluate_handle(expression! arg;)
expect_event(event! predicate;timeout)
on(event! f!;)
once(event! f!;)
url
`;
