// Small pages, each with one thing that makes words hard to match or an outline hard to write.

const rows = (count: number, row: (number: number) => string) =>
  Array.from({ length: count }, (_, index) => row(index + 1)).join('');

/** `note(text)` adds to the page's `output`. */
export const NOTES = `<output></output><script>var note = text => document.querySelector('output').append(text + ';')</script>`;

export const PAGES: Record<string, string> = {
  '/names': `<title>Names</title><h1>Orders</h1>
    <a href="#a" id="terms">Terms of use</a> <a href="#b" id="use">Terms</a>
    <button id="in">Sign in</button> <button id="up">Sign up</button>
    <button id="save">Save</button> <button id="draft">Save draft</button> <button>Don’t publish</button>
    <button>Cancel subscription</button> <button>Edit profile</button> <button>Edit billing address</button>
    <a href="#c" id="help-link">Help</a> <button id="help-button">Help</button>
    <button id="plus">+</button> <button id="minus">−</button> <button id="cpp">C++</button> <button id="cs">C#</button>
    <a href="#d" id="cafe"><b><span>Café</span></b> menu</a> <button id="close" aria-label="Dismiss">×</button>
    <button id="trash"><i class="fa fa-trash" style="display:inline-block;width:9px;height:9px"></i></button>
    <button>Invoice 12</button> <button id="one">Invoice 1</button> <button hidden>Secret</button>
    <button disabled>Next</button> <button id="next">Next</button> <button id="last">Last page</button>
    <button id="jp">保存する</button>
    <div id="plain" style="cursor:pointer"><span>Show more</span></div>
    <div id="handler" onclick="">Collapse all</div>
    <ul style="cursor:pointer"><li>Apples</li><li id="pears">Pears</li></ul>
    <p>You can export your data at any time, or <span id="word">reconsider</span>.</p>`,

  '/fields': `<title>Fields</title>
    <form><label>First name <input id="first"></label> <label>Last name * <input id="last"></label>
      <p>Nickname <input id="nick"></p> <div>Motto</div><textarea id="motto"></textarea>
      <table><tr><td>Town:</td><td><input id="town"></td></tr><tr><td>Zip code:</td><td><input id="zip"></td></tr></table>
      <p><input type="password" id="pass" value="hunter2"></p>
      <p><input id="q" placeholder="Search the docs"><button id="go" type="button">Search</button></p>
      <p><input type="checkbox" id="agree"> I agree <input type="checkbox" id="news"> Send me news</p>
      <p><input type="checkbox" id="dark" hidden><label for="dark" id="dark-label">Dark mode</label></p>
      <p><label>Size <select id="size"><option>Small<option>Large</select></label>
        Colour <select id="colour"><option>Red<option>Green<option>None</select>
        <select id="trim" aria-label="Trim"><option>Gold<option>None</select></p>
      <fieldset><legend>Billing</legend><label>Street <input id="bill"></label></fieldset>
      <fieldset><legend>Shipping</legend><label>Street <input id="ship"></label>
        <label><input type="radio" name="s" id="fast"> Express</label></fieldset>
      <div contenteditable aria-label="Notes" id="notes">Call first</div>
      <button>Pay now</button></form>`,

  '/lists': `<title>Lists</title><header>Signed in as <b>Ada</b>. Invited by <b>Zoe</b> <a href="#h" id="top">Home</a></header>
    <table><tr><th>Name<th>Seats<th></tr>
      <tr><td>Ada<td><input id="ada-seats"><td><a href="#1" id="ada-edit">Edit</a> <button id="ada">Delete</button>
      <tr><td>Ada Byron<td><input><td><a href="#2" id="byron-edit">Edit</a> <button id="byron">Delete</button>
      <tr><td>Bob<td><input><td><a href="#3" id="bob-edit">Edit</a>
      <tr><td>Bank of Chile<td><input><td><a href="#4" id="bank-edit">Edit</a> <button id="bank">Delete</button></table>
    <div><div class="tile"><div class="name">Desk lamp</div><div class="foot"><button id="lamp">Add to cart</button></div></div>
      <div class="tile"><div class="name">Floor lamp</div><div class="foot"><button>Sold out</button></div></div></div>
    <div><h2>Tea</h2><p>Green.</p><button id="tea">Order</button><h2>Coffee</h2><button id="coffee">Order</button>
      <h2>Cocoa</h2><p>Gone.</p></div>
    <ul><li><input type="checkbox" id="milk"><span>Buy milk</span> <button id="drop-milk" aria-label="Drop Buy milk">x</button>
      <li><input type="checkbox"><span>Walk the dog</span> <button aria-label="Drop Walk the dog">x</button></ul>
    <footer><a href="#f" id="bottom">Home</a></footer>`,

  '/modal': `<title>Modal</title><button>Save</button><button>Archive</button>
    <dialog aria-label="Question"><p>Delete the draft?</p><button id="yes">Yes</button><button id="save">Save</button></dialog>
    <script>document.querySelector('dialog').showModal()</script>`,

  '/overlay': `<title>Overlay</title><button>Save</button><button>Archive</button>
    <div style="position:fixed;inset:0;background:#0008"></div>
    <div style="position:fixed;top:30%;left:30%;background:#fff">Unsaved work <button id="save">Save</button></div>`,

  '/shell': `<title>Shell</title><div style="position:fixed;inset:0;background:#fff"><button id="save">Save</button>
    <div id="log" style="height:100px;overflow:auto">${rows(9, n => `<div style="height:50px">Entry ${n}</div>`)}</div>
    <div style="height:0;overflow:hidden"><button>Folded</button></div>
    <p role="alert">Could not <b>connect</b>.</p><iframe title="Map"></iframe><x-box><b>Slotted</b></x-box></div>
    <script>
      document.querySelector('x-box').attachShadow({ mode: 'open' }).innerHTML = '<button id="deep"><slot></slot></button>';
      document.querySelector('#log').scrollTop = 200;
    </script>`,

  '/asks': `<title>Asks</title>${NOTES}
    <button onclick="note(confirm('Archive it?'))">Archive</button>
    <button onclick="note(prompt('Its new name?'))">Rename</button>
    <button onclick="window.open('/terms')">Terms</button>`,
  '/terms': `<title>Terms</title><button onclick="opener.note('agreed')">Agree</button>`,
  '/long': `<title>Long</title><h1>Customers</h1><table>${rows(
    5000,
    n =>
      `<tr><td><input type="checkbox"><td>Customer ${n}<td>c${n}@example.com<td><a href="#${n}">Edit</a> <button id="d${n}">Delete</button>`,
  )}</table>`,
};
