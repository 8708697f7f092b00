const MAIN_FILE = /\/(SKILL|skill)\.md$/;
const NEVER_SKILLS = /\/(\.git|\.deleted|__MACOSX|node_modules)\//;
/** Up to the first hidden name or folder of installed packages. */
const LEFT_OUT = /^(?:[^/]+\/)*?(?:\.[^/]*|node_modules(?=\/))/;

export interface PickedSkill<Entry = File> {
  /** From the folder that was picked, with that folder's name first. */
  folder: string;
  files: { path: string; file: Entry }[];
  leftOut: string[];
}

/** The skills among the files of a picked folder. A SKILL.md inside another skill is one of that skill's files. */
export function skillsAmong<Entry extends { webkitRelativePath: string }>(
  files: Entry[],
): PickedSkill<Entry>[] {
  const mains = files
    .map((file) => file.webkitRelativePath)
    .filter((path) => MAIN_FILE.test(path) && !NEVER_SKILLS.test(path));
  const folders = new Set(mains.map((path) => path.replace(MAIN_FILE, '')));
  const byFolder = Map.groupBy(files, (file) =>
    foldersAbove(file.webkitRelativePath).find((one) => folders.has(one)),
  );
  const skills = [...byFolder].flatMap(([folder, inside]) => (folder ? skillOf(folder, inside) : []));
  return skills.toSorted((a, b) => (a.folder < b.folder ? -1 : 1));
}

function skillOf<Entry extends { webkitRelativePath: string }>(
  folder: string,
  inside: Entry[],
): PickedSkill<Entry> {
  const all = inside.map((file) => ({ path: file.webkitRelativePath.slice(folder.length + 1), file }));
  return {
    folder,
    files: all.filter(({ path }) => !LEFT_OUT.test(path)),
    leftOut: [...new Set(all.flatMap(({ path }) => LEFT_OUT.exec(path)?.[0] ?? []))],
  };
}

/** The outermost first. */
function foldersAbove(path: string): string[] {
  return Array.from(path.matchAll(/\//g), ({ index }) => path.slice(0, index));
}
