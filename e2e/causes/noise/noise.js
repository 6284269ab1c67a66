// Makes the trouble that every page has and that causes no failure. Each app gets a mix of its own.
/* global document, window, console, fetch, navigator, setInterval, setTimeout, FontFace, Image */
(() => {
  const { app, tracker } = document.currentScript.dataset;
  const ignore = () => undefined;
  const post = url => fetch(url, { method: 'POST', body: '{"event":"ui"}' }).catch(ignore);
  const onClick = listener => document.addEventListener('click', listener, true);

  const mixes = {
    django() {
      post(`${tracker}/g/collect?en=page_view`);
      onClick(() => navigator.sendBeacon(`${tracker}/g/collect?en=click`));
      post('/rum/');
      fetch('/notifications/wait/').catch(ignore);
      setTimeout(() => window.helpWidget.boot());
    },
    antd() {
      post(`${tracker}/v1/page`);
      onClick(() => post('/api/telemetry'));
      fetch('/api/updates?since=0').catch(ignore);
      console.error('Warning: Each child in a list should have a unique "key" prop.');
      setTimeout(() => Promise.reject(new Error('Feature flags are unavailable, using the defaults')));
    },
    grid() {
      onClick(() => post(`${tracker}/e`));
      post('/api/presence');
      setInterval(() => post('/api/presence'), 500);
      fetch(`${tracker}/socket/poll`).catch(ignore);
      setInterval(() => window.sessionReplay.flush(), 600);
    },
    quill() {
      post(`${tracker}/v1/page`);
      post('/api/usage');
      onClick(() => post('/api/usage'));
      onClick(() => window.heatmap.record());
      setTimeout(() => window.heatmap.record());
      fetch('/api/updates?since=0').catch(ignore);
      console.error('[spellcheck] The dictionary en-GB did not load');
    },
  };

  new Image().src = '/media/avatars/me.png';
  new FontFace('Brand', 'url(/media/fonts/brand.woff2)').load().catch(ignore);
  mixes[app]();
})();
