// The login form.
import { find, html, onSubmit, render } from '../dom';
import { navigate, type Route } from '../router';
import { update } from '../store';

const USER = 'demo';
const PASSWORD = 'footlight';

export const login: Route = {
  title: 'Log in',
  show(main) {
    render(
      main,
      html`<form class="card narrow">
        <h1>Welcome back</h1>
        <label>Username <input name="user" required autocomplete="off" /></label>
        <label>Password <input name="password" type="password" required autocomplete="off" /></label>
        <p role="alert" hidden>Wrong username or password.</p>
        <button class="primary">Sign in</button>
        <p class="hint">Try <b>${USER}</b> and <b>${PASSWORD}</b>.</p>
      </form>`,
    );
    onSubmit(main, fields => {
      if (fields.get('user') === USER && fields.get('password') === PASSWORD) {
        update({ user: USER });
        navigate('/');
      } else {
        find(main, '[role=alert]').hidden = false;
      }
    });
  },
};
