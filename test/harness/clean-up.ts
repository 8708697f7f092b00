const pending: (() => unknown)[] = [];

/** For what a failed test would leave running. It runs when the file ends, so it must be safe to repeat. */
export function atEnd(undo: () => unknown) {
  pending.push(undo);
}

export async function cleanUp() {
  for (const undo of pending.splice(0).toReversed()) await undo();
}
