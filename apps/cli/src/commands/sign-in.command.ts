import { Command } from 'nest-commander';
import type { SignInLinkDto } from '../api/dtos.js';
import { ApiCommand } from './base.js';

@Command({ name: 'sign-in', description: 'Print a new one-time link to the dashboard' })
export class SignInCommand extends ApiCommand {
  async run(): Promise<void> {
    const link = await this.api.post<SignInLinkDto>('/api/auth/links');
    this.output.result(link, link.url);
  }
}
