import { ForbiddenException } from '@nestjs/common';
import type { Request } from 'express';

/** Another site's page cannot send a custom header without a CORS grant, and Steward gives none. */
const CSRF_HEADER = 'X-Steward-CSRF';
const READING_METHODS = new Set(['GET', 'HEAD']);

/** For requests that a browser authenticates by itself. SameSite is not enough: it ignores ports and subdomains. */
export function refuseCrossSite(request: Request, publicUrl: URL | undefined): void {
  const { origin, 'sec-fetch-site': site } = request.headers;
  if (origin !== undefined && origin !== publicUrl?.origin && URL.parse(origin)?.host !== request.host) {
    throw new ForbiddenException(
      `This request came from a page at ${origin}, which is not Steward's address. ` +
        'If that is your reverse proxy, set STEWARD_PUBLIC_URL to it.',
    );
  }
  if (site === 'same-site' || site === 'cross-site') {
    throw new ForbiddenException('This request came from a page that is not the dashboard.');
  }
  if (!READING_METHODS.has(request.method) && !request.get(CSRF_HEADER)) {
    throw new ForbiddenException(`A browser must send the header ${CSRF_HEADER} to change anything.`);
  }
}
