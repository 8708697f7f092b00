import {
  type CallHandler,
  type ExecutionContext,
  Injectable,
  type NestInterceptor,
  StreamableFile,
} from '@nestjs/common';
import { map, type Observable } from 'rxjs';
import { Scrubber } from '#libs/kernel';

/** The last line of defence: a secret stored before it was known to be one does not leave in a reply. */
@Injectable()
export class ScrubInterceptor implements NestInterceptor {
  constructor(private readonly scrubber: Scrubber) {}

  intercept(_context: ExecutionContext, next: CallHandler<unknown>): Observable<unknown> {
    return next.handle().pipe(map((reply) => this.scrub(reply)));
  }

  private scrub(reply: unknown): unknown {
    if (reply === undefined || reply instanceof StreamableFile) return reply;
    const text = JSON.stringify(reply, (_key, value: unknown) =>
      typeof value === 'string' ? this.scrubber.text(value) : value,
    );
    return JSON.parse(text);
  }
}
