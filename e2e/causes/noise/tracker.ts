// A third party's analytics server on another origin, which never works.
import http from 'node:http';
import { listen } from '../../support/site';

export async function startTracker(): Promise<{ origin: string; stop(): Promise<void> }> {
  const server = http.createServer(({ url = '/' }, response) => {
    if (url === '/socket/poll') return;
    if (url === '/e') return void response.destroy();
    // Without this header, the browser reports a CORS failure.
    const headers = url.startsWith('/g/') ? { 'access-control-allow-origin': '*' } : {};
    response.writeHead(503, headers).end('Over quota');
  });
  const { port, close } = await listen(server);
  return { origin: `http://localhost:${port}`, stop: close };
}
