import { posix } from 'node:path';
import jsTokens from 'js-tokens';

export interface Problem {
  /** Relative to the package, with forward slashes. */
  file: string;
  line: number;
  message: string;
}

const HOST_PACKAGE = /^(?<host>steward-host|@buddi\/core)(?<subpath>\/.*)?$/;
const HOST_INTERNALS = /^@buddi\/(runtime|gateway|tool-[^/]*)(\/|$)/;
const HOST_TABLE =
  /\b(?:from|join|into|update|table|references|truncate|exists|using)\s+"?(steward|core|graphile_worker)"?\.["\w]/i;
const TEST_FILE = /\.(test|spec)\.\w+$|(^|\/)(tests?|__tests__)\//;

/** What comes just before the string that names a module. */
const BEFORE_SPECIFIER = /(^| )(from|import|import \(|require \()$/;

/** The breaches in one file. Comments are passed over, so prose may name what code may not. */
export function problemsIn(file: string, source: string): Problem[] {
  const problems: Problem[] = [];
  const isTest = TEST_FILE.test(file);
  const report = (line: number, message: string | undefined): void => {
    if (message) problems.push({ file, line, message });
  };

  if (file.endsWith('.sql')) {
    const lines = source
      .replaceAll(/--.*|\/\*[^]*?(\*\/|$)/g, (comment) => comment.replaceAll(/[^\n]/g, ''))
      .split('\n');
    if (!isTest) lines.forEach((text, index) => report(index + 1, tableFault(text)));
    return problems;
  }
  for (const { text, line, isSpecifier } of stringsIn(source)) {
    if (isSpecifier) report(line, importFault(file, text, isTest));
    else if (!isTest) report(line, tableFault(text));
  }
  return problems;
}

function importFault(file: string, specifier: string, isTest: boolean): string | undefined {
  const { host, subpath } = HOST_PACKAGE.exec(specifier)?.groups ?? {};
  if (host && subpath !== '/plugin' && !(isTest && subpath === '/testing')) {
    return `It imports ${specifier}. Import ${host}/plugin, or ${host}/testing in a test.`;
  }
  if (HOST_INTERNALS.test(specifier))
    return `It imports ${specifier}, which is not part of the plugin contract.`;
  const isOutside = specifier.startsWith('.')
    ? posix.join(posix.dirname(file), specifier).split('/')[0] === '..'
    : /^(\/|file:)/.test(specifier);
  return isOutside ? `It imports ${specifier}, which is outside the package.` : undefined;
}

function tableFault(text: string): string | undefined {
  const schema = HOST_TABLE.exec(text)?.[1];
  return (
    schema &&
    `Its SQL names a table of the schema ${schema}, which is the host's. Use an area of ctx.steward.`
  );
}

function* stringsIn(source: string): Generator<{ text: string; line: number; isSpecifier: boolean }> {
  let line = 1;
  let before = ['', ''];
  for (const { type, value } of jsTokens(source)) {
    if (type === 'StringLiteral' || type.includes('Template')) {
      yield { text: value.slice(1, -1), line, isSpecifier: BEFORE_SPECIFIER.test(before.join(' ')) };
    }
    if (!/Comment|WhiteSpace|LineTerminator/.test(type)) before = [before[1] ?? '', value];
    line += value.split('\n').length - 1;
  }
}
