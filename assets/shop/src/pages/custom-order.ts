// A request for a custom prop, with a file upload.
import { find, html, onSubmit, render } from '../dom';
import type { Route } from '../router';

export const customOrder: Route = {
  title: 'Custom order',
  show(main) {
    render(
      main,
      html`<form class="card narrow">
        <h1>Custom order</h1>
        <label>What shall we make? <textarea rows="3" placeholder="A skull, lightly used"></textarea></label>
        <label>Sketch <input type="file" required /></label>
        <button class="primary">Ask for a quote</button>
        <p class="hint" role="status">Any file will do.</p>
      </form>`,
    );
    const upload = find<HTMLInputElement>(main, 'input');
    const status = find(main, '[role=status]');
    upload.addEventListener('change', () => {
      const file = upload.files?.[0];
      status.textContent = file ? `Attached ${file.name} (${file.size} bytes)` : 'No file attached';
    });
    onSubmit(main, () => (status.textContent = 'Thank you. A quote is on its way.'));
  },
};
