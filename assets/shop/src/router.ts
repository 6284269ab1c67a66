// Shows the page for the current address, and follows the shop's own links without a reload.
import { find } from './dom';

export interface Route {
  title: string;
  show(main: HTMLElement): void;
}

export function navigate(path: string): void {
  history.pushState(null, '', path);
  dispatchEvent(new PopStateEvent('popstate'));
  scrollTo(0, 0);
}

export function startRouter(routes: Record<string, Route>, notFound: Route): void {
  function showCurrent(): void {
    const route = routes[location.pathname] ?? notFound;
    document.title = location.pathname === '/' ? route.title : `${route.title} · Prop Shop`;
    for (const link of document.querySelectorAll<HTMLAnchorElement>('nav a')) {
      link.ariaCurrent = link.pathname === location.pathname ? 'page' : null;
    }
    // A new element each time, so that the last page's listeners and timers have nothing left to touch.
    const main = document.createElement('main');
    find(document, 'main').replaceWith(main);
    route.show(main);
  }

  addEventListener('popstate', showCurrent);
  addEventListener('click', event => {
    const link = event.target instanceof Element ? event.target.closest('a') : null;
    if (!link || link.target || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(link.href);
  });
  showCurrent();
}
