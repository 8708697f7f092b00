import { Module } from '@nestjs/common';
import { CommandFactory } from 'nest-commander';
import { AccountsCommand } from './accounts/accounts.command.js';
import { ApiClient } from './api/api.client.js';
import { RunWaiter } from './api/run-waiter.js';
import { ChatCommand } from './chat/chat.command.js';
import { AgentsCommand } from './commands/agents.command.js';
import { ApprovalsCommand } from './commands/approvals.command.js';
import { AskCommand } from './commands/ask.command.js';
import { ConversationsCommand } from './commands/conversations.command.js';
import { FilesCommand } from './commands/files.command.js';
import { MemoryCommand } from './commands/memory.command.js';
import { MigrateCommand } from './commands/migrate.command.js';
import { PermissionsCommand } from './commands/permissions.command.js';
import { PlacesCommand } from './commands/places.command.js';
import { ProfileCommand } from './commands/profile.command.js';
import { ProposalsCommand } from './commands/proposals.command.js';
import { RunsCommand } from './commands/runs.command.js';
import { ServeCommand } from './commands/serve.command.js';
import { SignInCommand } from './commands/sign-in.command.js';
import { SpendCommand } from './commands/spend.command.js';
import { TokensCommand } from './commands/tokens.command.js';
import { ToolsCommand } from './commands/tools.command.js';
import { DoctorCommand } from './doctor/doctor.command.js';
import { PluginsCommand } from './plugins/plugins.command.js';
import { Program } from './program.js';
import { SecretsCommand } from './secrets/secrets.command.js';
import { Output } from './terminal/output.js';

/** In the order of the help text. */
const COMMANDS = [
  ServeCommand,
  SignInCommand,
  ChatCommand,
  AskCommand,
  ApprovalsCommand,
  PermissionsCommand,
  RunsCommand,
  ConversationsCommand,
  AgentsCommand,
  MemoryCommand,
  FilesCommand,
  ProposalsCommand,
  ToolsCommand,
  PluginsCommand,
  SecretsCommand,
  AccountsCommand,
  SpendCommand,
  ProfileCommand,
  PlacesCommand,
  TokensCommand,
  DoctorCommand,
  MigrateCommand,
];

@Module({
  providers: [
    Program,
    Output,
    ApiClient,
    RunWaiter,
    ...COMMANDS.flatMap((command) => command.registerWithSubCommands()),
  ],
})
class CliModule {}

export async function runCommand(args: string[]): Promise<void> {
  const app = await CommandFactory.createWithoutRunning(CliModule, { abortOnError: false });
  await app.get(Program).run(args);
}
