export function named<Item extends { id: string }>(items: Item[] | undefined, id: string): Item {
  const item = items?.find((candidate) => candidate.id === id);
  if (!item) throw new Error(`The manifest no longer has ${id}.`);
  return item;
}
