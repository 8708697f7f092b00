export function percent(level: number): string {
  return `${Math.round(level * 100)}%`;
}

/** `self_knowledge` reads as "Self knowledge". */
export function labelOf(name: string): string {
  return name.replace('_', ' ').replace(/^./, (first) => first.toUpperCase());
}
