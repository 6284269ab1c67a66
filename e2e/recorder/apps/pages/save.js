// How every page saves.
/* global document, fetch */

export async function save(fields) {
  await fetch('/state', { method: 'POST', body: JSON.stringify(fields) });
  document.querySelector('#progress').textContent = 'Saved';
}

/** Saves what `read` gives when the page's form is submitted. */
export function saveOnSubmit(read) {
  document.querySelector('form').onsubmit = event => {
    event.preventDefault();
    save(read());
  };
}
