import type { HttpArea, HttpRequest, HttpResponse } from '#libs/plugin-sdk';

const MAX_REDIRECTS = 10;
const REDIRECTS = [301, 302, 303, 307, 308];
const BODILESS = [204, 205, 304];

/** A `fetch` for a process with no network. Each hop of a redirect is a request of its own, and is checked. */
export function fetchThrough(areaNow: () => HttpArea | undefined, declaration: string): typeof fetch {
  return async (input, init) => {
    const http = areaNow();
    if (!http) throw new TypeError(`fetch needs ${declaration}, and cannot run while it is imported.`);
    const given = new Request(input, init);
    let request: HttpRequest = {
      url: given.url,
      method: given.method,
      headers: Object.fromEntries(given.headers),
      body: given.body ? Buffer.from(await given.arrayBuffer()) : undefined,
      signal: given.signal,
    };
    for (let hops = 0; hops <= MAX_REDIRECTS; hops++) {
      const answer = await http.request(request);
      const location = REDIRECTS.includes(answer.status) && answer.headers.get('location');
      if (!location || given.redirect === 'manual') return responseOf(answer, request.url);
      if (given.redirect === 'error') throw new TypeError(`${request.url} answered with a redirect.`);
      request = redirected(request, answer.status, new URL(location, request.url));
    }
    throw new TypeError(`${given.url} redirected more than ${MAX_REDIRECTS} times.`);
  };
}

/** Another origin is sent none of the headers, since any of them may be a credential. */
function redirected(request: HttpRequest, status: number, to: URL): HttpRequest {
  const headers = to.origin === new URL(request.url).origin ? request.headers : {};
  const becomesGet = status === 303 || (status <= 302 && request.method === 'POST');
  return { ...request, url: to.href, headers, ...(becomesGet && { method: 'GET', body: undefined }) };
}

async function responseOf(answer: HttpResponse, url: string): Promise<Response> {
  const { status, statusText } = answer;
  const body = BODILESS.includes(status) ? null : await answer.arrayBuffer();
  const response = new Response(body, { status, statusText, headers: answer.headers.entries() });
  return Object.defineProperty(response, 'url', { value: url });
}
