export interface DiffLine {
  kind: 'added' | 'removed' | 'same' | 'heading';
  text: string;
  /** In the new file, or for a removed line in the old one. Bare lines have none. */
  number?: number;
}

const HUNK = /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/;
const FILE_HEADING = /^(diff |index |--- |\+\+\+ )/;

/** A hunk's own counts say where it ends, since a removed `-- comment` looks just like a file's heading. */
export function diffLines(diff: string): DiffLine[] {
  const isUnified = /^@@ /m.test(diff);
  let [before, beforeEnd, after, afterEnd] = [0, 0, 0, 0];
  const lineOf = (text: string): DiffLine => {
    const hunk = HUNK.exec(text);
    if (hunk) {
      [before, after] = [Number(hunk[1]), Number(hunk[3])];
      [beforeEnd, afterEnd] = [before + Number(hunk[2] ?? 1), after + Number(hunk[4] ?? 1)];
    }
    const isInHunk = before < beforeEnd || after < afterEnd;
    if (/^(@@|\\)/.test(text) || (isUnified && !isInHunk && FILE_HEADING.test(text)))
      return { kind: 'heading', text };
    if (text.startsWith('+')) return { kind: 'added', text, number: isInHunk ? after++ : undefined };
    if (text.startsWith('-')) return { kind: 'removed', text, number: isInHunk ? before++ : undefined };
    if (!isInHunk) return { kind: 'same', text };
    before++;
    return { kind: 'same', text, number: after++ };
  };
  return diff.trimEnd().split(/\r?\n/).map(lineOf);
}
