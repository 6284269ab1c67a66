// Pages on which an agent's tools have gone wrong. Each notes what really happened in `#out`.
import type { SitePage } from '../support/site';

const page = (body: string) => `<script>const note = text => out.append(text + ';')</script>${body}<p id="out"></p>`;
const json = (status: number, data: object): SitePage => ({
  status,
  doctype: false,
  body: JSON.stringify(data),
  headers: { 'content-type': 'application/json' },
});

export const TOOL_PAGES: Record<string, string | SitePage> = {
  '/pointer': page(`<style>div { width: 120px; height: 30px; border: 1px solid }</style>
    <canvas width="200" height="100" aria-label="Pad" id="pad" style="position: absolute; left: 300px; top: 0"></canvas>
    <div draggable="true" ondragstart="event.dataTransfer.setData('text', 'Apple')">Apple</div>
    <div id="basket">Basket</div><div id="bin">Trash</div><div id="knob" style="cursor: grab">Knob</div>
    <button onclick="note(event.shiftKey ? 'shift' : 'plain')">Pick</button>
    <button onclick="note('deleted')" style="position: absolute; left: 600px; top: 0; width: 80px; height: 40px">Delete</button>
    <div onclick="note('deleted')" style="position: absolute; left: 700px; top: 0; width: 400px">Permanently delete this project and all of its data</div>
    <svg width="120" height="60" style="display: block"><circle cx="30" cy="30" r="20" fill="red"/>
      <rect x="70" y="10" width="30" height="30" fill="blue" onclick="note('square')"/></svg>
    <script>
      for (const zone of [basket, bin]) {
        zone.addEventListener('dragover', event => event.preventDefault());
        zone.addEventListener('drop', event => note(event.dataTransfer.getData('text') + ' in ' + zone.id));
      }
      pad.onclick = event => note('pad ' + [event.offsetX, event.offsetY, event.altKey]);
      pad.onmousemove = event => event.ctrlKey && note('over ' + [event.offsetX, event.offsetY]);
      knob.onmousedown = () => {
        let lowest = 0;
        onmousemove = event => (lowest = Math.max(lowest, event.y));
        addEventListener('mouseup', event => note('knob ' + [event.x, event.y, lowest]), { once: true });
      };
    </script>`),

  '/select-text': page(`<p id="prose">The quick <b>brown</b> fox, and the quick dog.</p>
    <input aria-label="Title" value="Zoë 😀 writes tests">
    <button onmousedown="event.preventDefault()" onclick="note(String(getSelection()).trim())">Quote</button>`),

  '/form': page(`<form><label>Name <input name="who"></label><label>Age <input name="age" type="number"></label>
    <label>Born <input name="born" type="date"></label>
    <select name="town" aria-label="Town"><optgroup label="Oregon"><option value="or">Portland<option>Salem</optgroup>
      <optgroup label="Maine"><option value="me">Portland</optgroup></select>
    <select name="tops" aria-label="Toppings" multiple><option>Ham<option>Egg<option>Salt and pepper</select>
    <label><input name="news" type="checkbox" style="display: none"><span>Newsletter</span></label>
    <div><span>Nickname</span> <input name="nick"></div></form>
    <button onclick="note(new URLSearchParams(new FormData(document.forms[0])) + ' ' + innerWidth)">Show</button>`),

  '/upload': page(`<label>Photo <input type="file" multiple onchange="tell(this)"></label>
    <input id="hidden" type="file" hidden onchange="tell(this)"><button onclick="window.hidden.click()">Attach</button>
    <button>Idle</button><script>const tell = input => note([...input.files].map(file => file.name + file.size))</script>`),

  '/typing': page(`<label>Amount <input id="amount" value="0.00"></label>
    <label>Stubborn <input oninput="value = 'no'"></label><label>Short <input maxlength="3"></label>
    <label>Late <input oninput="setTimeout(() => (value = ''), 100)"></label>
    <label>Pin <input type="password" maxlength="3"></label>
    <label>Find <input id="finder"></label><label id="anew">Redrawn <input onkeyup="replaceWith(cloneNode())"></label>
    <fieldset id="code">${[1, 2, 3, 4].map(at => `<input aria-label="Digit ${at}" maxlength="1">`).join('')}</fieldset>
    <div><span id="chips"></span><input aria-label="Tags" oninput="chips.append(value); value = ''"></div>
    <div><div id="editor" role="textbox" aria-label="Source" style="width: 0"></div><pre id="drawn"></pre></div>
    <button onclick="note([drawn.textContent, cents, found, [...code.elements].map(it => it.value).join(''), chips.textContent, anew.control.value])">Save</button>
    <script>
      let cents = 0, found = '';
      const draw = () => (amount.value = (cents / 100).toFixed(2));
      amount.oninput = draw;
      amount.onkeydown = event => {
        if (!/^\\d$/.test(event.key)) return;
        event.preventDefault();
        cents = cents * 10 + Number(event.key);
        draw();
      };
      editor.editContext = new EditContext();
      editor.editContext.ontextupdate = () => (drawn.textContent = editor.editContext.text);
      finder.addEventListener('keyup', () => (found = finder.value));
      code.oninput = event => event.target.nextElementSibling?.focus();
    </script>`),

  '/virtual-list': page(`<div id="list" style="height: 300px; overflow: auto">
    <div id="rows" style="height: 3000px; position: relative"></div></div>
    <script>
      list.onscroll = () => {
        const first = Math.floor(list.scrollTop / 30);
        const row = n => '<button style="position: absolute; top: ' + n * 30 + 'px">ORD-' + n + '</button>';
        rows.innerHTML = Array.from({ length: 11 }, (_, i) => row(first + i)).join('');
      };
      list.onscroll();
    </script>`),

  '/targets':
    page(`<div style="cursor: pointer; display: inline-block"><span id="reply">Reply</span> <span id="forward">Forward</span></div>
    <div id="mail" style="cursor: pointer">Invoice
      <span id="star" style="display: inline-block; width: 14px; height: 14px; background: gold"></span></div>
    <div style="cursor: pointer" onclick="note(event.target.closest('svg') ? 'pin' : 'receipt')">Receipt
      <svg class="icon-pin" width="14" height="14"><rect width="14" height="14"/></svg></div>
    <span id="plain">Plain</span>
    <script>
      for (const id of ['reply', 'forward', 'mail', 'star', 'plain']) {
        document.getElementById(id).addEventListener('click', event => (event.stopPropagation(), note(id)));
      }
      const frame = document.body.appendChild(document.createElement('iframe'));
      frame.contentDocument.body.innerHTML = '<button>Inner</button>';
      frame.contentDocument.querySelector('button').onclick = () => note('inner');
    </script>`),

  '/broken': page(`<button onclick="fetch('/api/save', { method: 'POST', body: '{&quot;name&quot;:&quot;Ada&quot;}',
      headers: { authorization: 'Bearer 9f8e7d6c5b4a' } })">Store</button>
    <button onclick="console.info('Checking'); console.warn('Careful'); console.error('No total')">Log</button>
    <button onclick="throw new Error('Boom')">Throw</button><button onclick="fetch('/api/slow')">Hang</button>
    <input type="password" value="Prefilled-91" aria-label="Key"><a href="/report.csv">Export</a><a href="/late.txt" download>Fetch</a><a href="/missing">Lost</a><a href="{{other}}/noisy">Away</a>`),
  '/api/save': json(500, { message: 'The disk is full' }),
  '/api/slow': { body: '', delay: 60_000 },
  '/report.csv': { body: 'a,b', headers: { 'content-disposition': 'attachment; filename=report.csv' } },
  '/late.txt': { body: 'late', delay: 200, headers: { 'content-type': 'text/plain' } },
  '/missing': { status: 404, body: '<h1>Oops</h1>' },
  '/noisy': `<script>console.error('Private'); fetch('/api/save?private'); onbeforeunload = () => void fetch('/private')</script>`,

  '/site': `<nav>${[1, 2, 3, 4, 5, 6].map(at => `<a href="/site?${at}">Part ${at}</a>`).join(' ')}</nav><h1 id="part"></h1>
    <script>part.append(location.search); fetch('/api/save'); fetch('/api/slow')</script>`,

  '/search': page(`${Array.from({ length: 40 }, (_, at) => `<a href="#${at}">Topic ${at}</a>`).join(' ')}
    <input aria-label="Search" oninput="clearTimeout(window.timer); timer = setTimeout(show, 300, value)">
    <div id="hits"></div><button onclick="setTimeout(note, 300, 'later')">Soon</button>
    <button onclick="note(setTimeout === own)">Compare</button><button>Idle</button>
    <script>const own = setTimeout, show = text => (hits.innerHTML = '<button>Hit for ' + text + '</button>')</script>`),

  '/long': `<button onclick="document.getElementById('r60').after('Row 60 is taken')">Book</button>
    <ul>${Array.from({ length: 2000 }, (_, at) => `<li><a href="#" id="r${at}">Row ${at}</a>`).join('')}</ul>`,

  '/tall': '<main aria-label="All" style="height: 20000px; background: linear-gradient(red, blue)">Top</main>',

  '/table': page(`<table aria-label="Orders"><thead><tr><th>No<th>Action</thead>
    ${'<tr><td>7<td><button>Edit</button>'.repeat(8)}</table><ul><li>One<li>Two</ul>`),
  '/home': '<a href="/log-in">Sign in</a><label>Email for news <input></label><button>Go</button>',
  '/log-in': `<form onsubmit="event.preventDefault(); if (!pass.checkVisibility()) more.hidden = false;
      else if (pass.value === 'hunter-2') document.body.textContent = 'Hello, ' + who.value">
    <label>Username <input id="who"></label><label id="more" hidden>Password <input id="pass" type="password"></label>
    <button>Continue</button></form>`,
};
