import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml';
import { splitFrontMatter } from '#libs/agents';
import { messageOf, toJson } from '#libs/kernel';
import type { Fault } from '#libs/plugin-guest';
import { MANIFEST_FILE } from '../spellings.js';

export const MAX_MANIFEST_BYTES = 128 * 1_024;

/** Where YAML needs a plain space, and text that was pasted from a web page may have a no-break one. */
const SPACING = /^[ \u00A0-]+|:\u00A0|\u00A0#/gm;
const YAML_FIX =
  'Write each setting as key: value, indent with spaces, and put quotes around a value that holds a colon or starts with a star.';

export type Path = (string | number)[];

/** The YAML of a PLUGIN.md, and what was found wrong with it, by line. */
export class FrontMatter {
  readonly faults: Fault[] = [];
  /** Undefined when it is not YAML. */
  readonly value: unknown;
  private readonly remarks: { line: number; text: string }[] = [];
  private readonly lines = new LineCounter();
  private readonly document: Document;

  constructor(private readonly source: string) {
    const yaml = splitFrontMatter(source)?.yaml.replaceAll(SPACING, (gap) => gap.replaceAll('\u00A0', ' '));
    this.document = parseDocument(yaml ?? '', {
      lineCounter: this.lines,
      logLevel: 'silent',
      merge: true,
      prettyErrors: false,
      // Its own check compares each key with every other.
      uniqueKeys: false,
    });
    if (yaml === undefined) {
      this.fault([], 'It has no front matter.', 'Start it with its settings between two lines of ---.');
    } else {
      this.value = this.read();
    }
  }

  get warnings(): string[] {
    const inOrder = this.remarks.toSorted((a, b) => a.line - b.line);
    return inOrder.map(({ line, text }) => `${MANIFEST_FILE}:${line}: ${text}`);
  }

  fault(path: Path, problem: string, fix: string): void {
    this.faults.push({ file: MANIFEST_FILE, line: this.lineOf(path), problem, fix });
  }

  warn(path: Path, text: string): void {
    this.remarks.push({ line: this.lineOf(path), text });
  }

  /** A number or a boolean as it was typed, in a list too. Anything else stays what it is. */
  textAt(path: Path, value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item, index) => this.textAt([...path, index], item));
    if (typeof value !== 'number' && typeof value !== 'boolean') return value;
    const node = this.document.getIn(path, true);
    return (isScalar(node) && node.source) || String(value);
  }

  /** The same text, down to its comments and spacing, with `active` as given. */
  withActive(isActive: boolean): string {
    const { contents } = this.document;
    if (!isMap(contents)) return this.source;
    const node = contents.get('active', true);
    if (isNode(node) && node.range) {
      const [start, end] = node.range;
      return this.splice(start, end, start === end ? ` ${isActive} ` : String(isActive));
    }
    const hooks = contents.items.find(({ key }) => isScalar(key) && key.value === 'hooks')?.key;
    if (isActive || !isNode(hooks) || !hooks.range) return this.source;
    const [start] = hooks.range;
    const gap = contents.flow ? ', ' : `\n${' '.repeat(this.lines.linePos(start).col - 1)}`;
    return this.splice(start, start, `active: false${gap}`);
  }

  /** The YAML has the lines and columns of the file, but not its offsets. */
  private splice(start: number, end: number, text: string): string {
    const { line, col } = this.lines.linePos(start);
    const at = this.source.split('\n', line - 1).join('\n').length + col;
    return this.source.slice(0, at) + text + this.source.slice(at + end - start);
  }

  private read(): unknown {
    // One slip in YAML makes several errors, and those after the first on a line only mislead.
    const byLine = Map.groupBy(this.document.errors, ({ pos }) => this.lines.linePos(pos[0]).line);
    for (const [line, [error]] of byLine) {
      const problem = `Its front matter is not YAML: ${error?.message}.`;
      this.faults.push({ file: MANIFEST_FILE, line, problem, fix: YAML_FIX });
    }
    if (byLine.size > 0) return undefined;
    try {
      this.noteRepeatedKeys();
      return toJson(this.document.toJS() ?? {});
    } catch (error) {
      const [cause] = messageOf(error).split('\n');
      this.fault([], `Its front matter cannot be read: ${cause}`, YAML_FIX);
      return undefined;
    }
  }

  private noteRepeatedKeys(): void {
    visit(this.document, {
      Map: (_key, { items }) => {
        const seen = new Set<unknown>();
        for (const { key } of items) {
          if (!isScalar(key) || !key.range) continue;
          if (seen.has(key.value)) {
            const { line } = this.lines.linePos(key.range[0]);
            const problem = `It gives ${key.source} twice.`;
            this.faults.push({ file: MANIFEST_FILE, line, problem, fix: 'Keep one of the two.' });
          }
          seen.add(key.value);
        }
      },
    });
  }

  /** Of the key, or of the nearest thing around it that was written out. */
  private lineOf(path: Path): number {
    if (path.length === 0) return 1;
    const [parentPath, step] = [path.slice(0, -1), path.at(-1)];
    const parent = this.document.getIn(parentPath, true);
    const pair = isMap(parent) && parent.items.find(({ key }) => isScalar(key) && String(key.value) === step);
    const node = pair ? pair.key : isSeq(parent) && parent.get(step, true);
    return isNode(node) && node.range ? this.lines.linePos(node.range[0]).line : this.lineOf(parentPath);
  }
}
