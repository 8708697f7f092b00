import { once } from 'node:events';
import { realpath } from 'node:fs/promises';
import type { Server } from 'node:http';
import { delimiter, join } from 'node:path';
import { z } from 'zod';
import { clip, type Config, inheritedEnvironment, type Json, lastLine } from '#libs/kernel';
import { type Fault, faultSchema } from '#libs/plugin-guest';
import type { PluginPackage } from '../plugin-source.js';
import type { Bubblewrap } from '../sandbox/probe.js';
import {
  confinedEnvironment,
  GATEWAY_PORT,
  HOOK_RUNNER,
  PYTHON_SDK,
  pythonSandbox,
  resourceLimits,
} from './confinement.js';
import { findPython, type Python } from './python.js';
import { runToEnd, type ScriptResult } from './run-to-end.js';
import { Workspace } from './workspace.js';

const CHECK_LIMIT_MS = 20_000;

/** One run of a hook's script. */
export interface ScriptRun {
  plugin: string;
  entry: string;
  flags: string[];
  /** Each is written to a file, and passed as `--<name>-json`. */
  files: Record<string, Json>;
  settings: Json;
  /** Each is set as `STEWARD_PLUGIN_<name>`, and under the hook spec's prefix. */
  variables: Record<string, string>;
  timeoutMs: number;
  /** All that a confined script can reach. It is made to listen, and the caller closes it. */
  gateway: Server;
}

/** Runs Python for hook plugins: inside bubblewrap, or unconfined when the owner trusts the plugin. */
export class Scripts {
  private found: Promise<Python> | undefined;
  private swept: Promise<void> | undefined;

  constructor(
    private readonly config: Config,
    private readonly bubblewrap: () => Promise<Bubblewrap>,
  ) {}

  /** Rejects with what is missing, and the fix. */
  async refuseUnable(isTrusted: boolean): Promise<void> {
    await this.python();
    if (!isTrusted) await this.wrapper();
  }

  /** Python's own opinion of the entries and the modules that they import. Always confined. */
  async check({ root, isTrusted }: PluginPackage, entries: string[]): Promise<Fault[]> {
    const [python, wrapper, folder] = [await this.python(), await this.wrapper(), await realpath(root)];
    // A trusted script sees packages that the sandbox does not.
    const settings = { root: folder, entries, path: importPathOf(folder), mindsImports: !isTrusted };
    const words = [
      [wrapper, ...pythonSandbox(python, { reads: [folder], writes: [] })],
      [python.path, '-I', join(HOOK_RUNNER, 'check.py'), JSON.stringify(settings)],
    ].flat();
    const command = { words, cwd: '/', env: confinedEnvironment(python), timeoutMs: CHECK_LIMIT_MS };
    const { stdout, stderr, failure } = await runToEnd(command, new AbortController().signal);
    if (!failure) return z.array(faultSchema).parse(JSON.parse(stdout));
    const cause = clip(lastLine(stderr), 300);
    throw new Error(`Its scripts could not be checked. ${failure.problem} ${cause}`.trim());
  }

  async run(pkg: PluginPackage, dir: string, run: ScriptRun, signal: AbortSignal): Promise<ScriptResult> {
    const [python, folder] = [await this.python(), await realpath(pkg.root)];
    await (this.swept ??= Workspace.sweep().catch(() => undefined));
    await using workspace = await Workspace.create();
    await once(run.gateway.listen(workspace.socket), 'listening');
    const own = variablesOf({
      ...run.variables,
      NAME: run.plugin,
      DIR: folder,
      DATA_DIR: dir,
      SETTINGS: await workspace.layOut(run.plugin, run.settings, dir),
    });
    const env = {
      ...(pkg.isTrusted ? trustedEnvironment() : this.confined(python, dir)),
      ...own,
      FUROSHIKI_DATA: workspace.input,
      PYTHONPATH: importPathOf(folder).join(delimiter),
      PYTHONUTF8: '1',
      // Or what it had printed would be lost with a script that runs out of time.
      PYTHONUNBUFFERED: '1',
      // The folder stays as it was approved.
      PYTHONDONTWRITEBYTECODE: '1',
    };

    const reach = { reads: [folder, workspace.input], writes: [dir] };
    const wrapper = pkg.isTrusted
      ? []
      : [await this.wrapper(), ...pythonSandbox(python, reach, workspace.scratch)];
    const launch = pkg.isTrusted
      ? { port: 0, limits: {} }
      : { port: GATEWAY_PORT, limits: resourceLimits(this.config.plugins.memoryMebibytes) };
    const words = [
      [...wrapper, python.path, '-I', '-S', join(HOOK_RUNNER, 'launch.py')],
      [JSON.stringify({ ...launch, gateway: workspace.socket }), join(folder, run.entry)],
      [...run.flags, ...(await workspace.flagsFor(run.files))],
    ].flat();
    return await runToEnd({ words, cwd: folder, env, timeoutMs: run.timeoutMs }, signal);
  }

  private confined(python: Python, dir: string): NodeJS.ProcessEnv {
    return { ...confinedEnvironment(python), HOME: dir, TZ: this.config.plugins.processZone };
  }

  /** A failure is not remembered, so enabling the plugin again finds a Python that was installed since. */
  private python(): Promise<Python> {
    return (this.found ??= findPython(this.config.plugins.pythonPaths).catch((error: unknown) => {
      this.found = undefined;
      throw error;
    }));
  }

  private async wrapper(): Promise<string> {
    const { path, problem } = await this.bubblewrap();
    if (path !== null) return path;
    throw new Error(
      `Python cannot be confined without bubblewrap, and ${problem} Put that right and restart Steward, or install the plugin with --trust.`,
    );
  }
}

function importPathOf(folder: string): string[] {
  return [PYTHON_SDK, join(folder, 'scripts')];
}

function variablesOf(values: Record<string, string>): NodeJS.ProcessEnv {
  const named = Object.entries(values).flatMap(([name, value]) => [
    [`STEWARD_PLUGIN_${name}`, value],
    [`FUROSHIKI_PLUGIN_${name}`, value],
  ]);
  return Object.fromEntries(named);
}

function trustedEnvironment(): NodeJS.ProcessEnv {
  return { ...inheritedEnvironment(), FUROSHIKI_API_TOKEN: undefined };
}
