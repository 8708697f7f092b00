import { Injectable } from '@nestjs/common';
import type { Agent } from '#libs/agents';
import type { Tool } from '#libs/tools';

/** Why the agent must be held back, or null. It is asked before each move of a run, so it has to be quick. */
type AgentCheck = (agent: Agent, granted: Tool[]) => Promise<string | null>;

/** What the libraries above require of an agent, beyond a sound file and grant. */
@Injectable()
export class AgentChecks {
  private readonly checks: AgentCheck[] = [];

  register(check: AgentCheck): void {
    this.checks.push(check);
  }

  async problemOf(agent: Agent, granted: Tool[]): Promise<string | null> {
    const problems = await Promise.all(this.checks.map((check) => check(agent, granted)));
    return problems.filter((problem) => problem !== null).join(' ') || null;
  }
}
