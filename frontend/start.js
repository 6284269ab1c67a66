import start from '/footlight-frontend.js';

await start();
