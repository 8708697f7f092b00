/** `steward extensions plugins …` as `steward plugins …`, so that the two can never differ. */
export function withoutAlias(args: string[]): string[] {
  const [first, second] = args.filter((arg) => !arg.startsWith('-'));
  return first === 'extensions' && second === 'plugins' ? args.toSpliced(args.indexOf(first), 1) : args;
}
