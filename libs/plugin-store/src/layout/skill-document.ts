import { parseDocument } from 'yaml';
import { splitFrontMatter } from '#libs/agents';
import { messageOf } from '#libs/kernel';
import { type Fault, TOOLSET_LIMITS } from '#libs/plugin-guest';

const TEXT_LIMITS = { title: 80, description: 200 };
const TOOL_REFERENCE = /^[a-z][\w-]{0,63}((::|\.)[a-z][\w.-]{0,127})?$/;

export interface SkillDocument {
  title: string;
  description: string;
  body: string;
  tools: string[];
}

type Flaw = Omit<Fault, 'file'>;
type Settings = Record<string, unknown>;

/** Reads a SKILL.md or a reference. The document is null when there are faults. */
export function parseSkillDocument(
  file: string,
  source: string,
  kind: 'skill' | 'reference',
): { document: SkillDocument | null; faults: Fault[] } {
  const refused = (...flaws: Flaw[]): { document: null; faults: Fault[] } => ({
    document: null,
    faults: flaws.map((flaw) => ({ file, ...flaw })),
  });
  const parts = splitFrontMatter(source);
  if (!parts) {
    return refused({
      problem: 'It has no front matter.',
      fix: 'Start it with a title and a description between two lines of ---.',
    });
  }
  const read = settingsOf(parts.yaml);
  if ('flaw' in read) return refused(read.flaw);

  const { settings } = read;
  const flaws = [
    ...strangeKeys(settings, [...Object.keys(TEXT_LIMITS), ...(kind === 'skill' ? ['tools'] : [])]),
    ...Object.entries(TEXT_LIMITS).flatMap(([key, limit]) => textFlaws(key, settings[key], limit)),
    ...(kind === 'skill' ? toolFlaws(settings.tools) : []),
  ];
  if (!parts.body) flaws.push({ problem: 'It has no body.', fix: 'Write it under the front matter.' });
  if (flaws.length > 0) return refused(...flaws);

  const {
    title,
    description,
    tools = [],
  } = settings as { title: string; description: string; tools?: string[] };
  return {
    document: { title: title.trim(), description: description.trim(), body: parts.body, tools },
    faults: [],
  };
}

/** Every scalar is read as text, so that a title such as 2027 needs no quotes. */
function settingsOf(yaml: string): { settings: Settings } | { flaw: Flaw } {
  const fix = 'Write each setting as key: value, with quotes around a value that holds a colon.';
  try {
    const parsed = parseDocument(yaml, { schema: 'failsafe', logLevel: 'silent' });
    const [error] = parsed.errors;
    if (error) {
      const cause = error.message.replace(/ at line \d+[^]*/, '');
      return {
        flaw: { line: error.linePos?.[0].line, problem: `Its front matter is not YAML: ${cause}.`, fix },
      };
    }
    const settings: unknown = parsed.toJS() ?? {};
    if (typeof settings === 'object' && !Array.isArray(settings)) return { settings: settings as Settings };
    return { flaw: { problem: 'Its front matter holds no settings.', fix } };
  } catch (error) {
    return { flaw: { problem: `Its front matter cannot be read: ${messageOf(error)}.`, fix } };
  }
}

function strangeKeys(settings: Settings, known: string[]): Flaw[] {
  return Object.keys(settings)
    .filter((key) => !known.includes(key))
    .map((key) => ({
      problem: `Its front matter has the unknown key "${key}".`,
      fix: `Remove it, or correct it to one of: ${known.join(', ')}.`,
    }));
}

function textFlaws(key: string, value: unknown, limit: number): Flaw[] {
  const length = typeof value === 'string' ? value.trim().length : 0;
  if (length === 0)
    return [{ problem: `It has no ${key}.`, fix: `Add a line "${key}: …" to its front matter.` }];
  if (length <= limit) return [];
  return [{ problem: `Its ${key} has ${length} characters.`, fix: `Shorten it to ${limit} or fewer.` }];
}

function toolFlaws(tools: unknown = []): Flaw[] {
  const fix = 'List namespaces or single tools, as in tools: [mail, contacts::find].';
  if (!Array.isArray(tools) || tools.length > TOOLSET_LIMITS.toolsOfSkill) {
    return [{ problem: `Its tools are not a list of up to ${TOOLSET_LIMITS.toolsOfSkill} names.`, fix }];
  }
  return tools
    .filter((tool) => typeof tool !== 'string' || !TOOL_REFERENCE.test(tool))
    .map((tool) => ({
      problem: `Its tools name ${JSON.stringify(tool)}, which is no namespace or tool.`,
      fix,
    }));
}
