/** A failed parse, by zod 3 or zod 4. */
export interface Issues {
  issues: readonly { path: readonly PropertyKey[]; message: string }[];
}

/** Validation issues as one line, each behind the path of its field. */
export function describeIssues({ issues }: Issues): string {
  return issues
    .map(({ path, message }) => (path.length > 0 ? `${path.join('.')}: ${message}` : message))
    .join('; ');
}
