export function median(values: number[]) {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length / 2) - 1]!;
}
