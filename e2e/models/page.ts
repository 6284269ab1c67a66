// The page that the scripted models work on. It keeps what happened to it in `done`.
export const FORM = `
<title>Form</title>
<label>Name <input id="who"></label>
<label>Password <input id="pass" type="password" oninput="echo.textContent = 'You typed ' + this.value"></label>
<button onclick="note('Added ' + who.value)">Add</button>
<button onclick="note('Counted ' + done.length)">Count</button>
<button>Nothing</button>
<button onclick="note('Deleted')">Delete account</button>
<form onsubmit="note('Paid'); return false"><label>Amount <input></label><button>Pay now</button></form>
<p role="status" id="out">Ready</p>
<p id="echo"></p>
<script>
  var done = [];
  function note(text) {
    done.push(out.textContent = text);
  }
</script>`;
