import { Injectable } from '@nestjs/common';
import { destination, type Logger as Pino, pino, stdTimeFunctions } from 'pino';
import { Config } from './config.js';
import { Scrubber } from './scrubber.js';

type Fields = Record<string, unknown>;

/** One scrubbed JSON line per entry, on standard error. Pass an error as the field `err`. */
@Injectable()
export class Logger {
  private readonly pino: Pino;

  constructor(config: Config, scrubber: Scrubber) {
    this.pino = pino(
      {
        level: config.logLevel,
        base: undefined,
        timestamp: stdTimeFunctions.isoTime,
        formatters: { level: (level) => ({ level }) },
        // A failed query carries its parameters, which are the owner's messages and notes.
        redact: { paths: ['err.parameters', 'err.driverError'], remove: true },
        hooks: { streamWrite: (line) => scrubber.text(line) },
      },
      destination({ dest: process.stderr.fd, sync: true }),
    );
  }

  debug(message: string, fields: Fields = {}): void {
    this.pino.debug(fields, message);
  }

  info(message: string, fields: Fields = {}): void {
    this.pino.info(fields, message);
  }

  warn(message: string, fields: Fields = {}): void {
    this.pino.warn(fields, message);
  }

  error(message: string, fields: Fields = {}): void {
    this.pino.error(fields, message);
  }
}
