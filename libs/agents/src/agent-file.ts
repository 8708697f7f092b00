import { Document, isMap, isScalar, parseDocument, Scalar, visit, type YAMLError } from 'yaml';
import { describeIssues } from '#libs/kernel';
import { type Agent, frontMatter } from './agent.js';
import { splitFrontMatter } from './front-matter.js';

export const MAX_FILE_BYTES = 64 * 1024;
export const TOO_LARGE = `agent.md is larger than the limit of ${MAX_FILE_BYTES / 1024} KiB.`;

const YAML_OPTIONS = { schema: 'failsafe', logLevel: 'error' } as const;

const QUOTES_HINT = 'A value that holds ": ", or starts with * or @, needs quotes.';

export type ParsedAgent = { agent: Agent; problem: null } | { agent: null; problem: string };

/** New values by key. Null removes a key, and undefined leaves it. */
export type AgentChanges = { [Key in Exclude<keyof Agent, 'id'>]?: unknown };

export function parseAgentFile(id: string, source: string): ParsedAgent {
  if (Buffer.byteLength(source) > MAX_FILE_BYTES) return fault(TOO_LARGE);
  const parts = split(source);
  if (!parts) return fault('agent.md must start with its settings between two lines of ---.');

  const [error] = parts.head.errors;
  if (error) return fault(explain(error));
  if (!isMap(parts.head.contents))
    return fault('agent.md has no "key: value" settings between its --- lines.');
  const cut = keyCutByHash(parts.head);
  if (cut) return fault(`In agent.md, a # cuts the value of ${cut} short. Put the value in quotes.`);
  const settings = frontMatter.safeParse(plainValueOf(parts.head), { error: unknownKeys });
  if (!settings.success) return fault(`In agent.md, ${describeIssues(settings.error)}.`);
  if (settings.data.id !== id)
    return fault(`agent.md has the id ${settings.data.id}, but its folder is ${id}. Make them the same.`);
  if (!parts.body) return fault('agent.md has no persona. Write it below the second --- line.');
  return { agent: { ...settings.data, persona: parts.body }, problem: null };
}

/** The file with the changes made and its comments kept, or a new file when there is no `source`. */
export function editAgentFile(id: string, { persona, ...settings }: AgentChanges, source = ''): string {
  const { head, body } = split(source) ?? { head: new Document({ id, handle: id }, YAML_OPTIONS), body: '' };
  for (const [key, value] of Object.entries(settings)) {
    if (value === null) head.delete(key);
    else if (value !== undefined) head.set(key, isNumberOrBoolean(value) ? String(value) : value);
  }
  const yaml = head.toString({ lineWidth: 0, flowCollectionPadding: false, directives: false });
  return `---\n${yaml.trimStart()}---\n\n${typeof persona === 'string' ? persona.trim() : body}\n`;
}

function split(source: string): { head: Document; body: string } | undefined {
  const parts = splitFrontMatter(source);
  return parts && { head: parseDocument(parts.yaml, YAML_OPTIONS), body: parts.body };
}

/** YAML reads an unquoted `*word` as a reference. Here it can only be a glob, or text. */
function plainValueOf(head: Document): unknown {
  visit(head, { Alias: (_key, { source }) => new Scalar(`*${source}`) });
  return head.toJS();
}

/** A comment has a space after its #. Without one, as in `My #1 helper`, it was meant as text. */
function keyCutByHash(head: Document): string | undefined {
  return Object.keys(frontMatter.shape).find((key) => {
    const value: unknown = head.get(key, true);
    return isScalar(value) && value.type === Scalar.PLAIN && /^\S/.test(value.comment ?? '');
  });
}

function unknownKeys(issue: { code?: string; keys?: string[] }): string | undefined {
  if (issue.code !== 'unrecognized_keys') return undefined;
  return `there is no setting ${issue.keys?.join(', ')}. The settings are ${Object.keys(frontMatter.shape).join(', ')}`;
}

function explain({ code, message, linePos }: YAMLError): string {
  const where = `Line ${linePos?.[0].line} of agent.md`;
  if (code === 'DUPLICATE_KEY') return `${where} sets a key for the second time. Keep one.`;
  if (code === 'TAB_AS_INDENT') return `${where} is indented with a tab. Use spaces.`;
  return `${where} is not valid YAML: ${message.split(' at line ')[0]}. ${QUOTES_HINT}`;
}

function isNumberOrBoolean(value: unknown): value is number | boolean {
  return typeof value === 'number' || typeof value === 'boolean';
}

function fault(problem: string): ParsedAgent {
  return { agent: null, problem };
}
