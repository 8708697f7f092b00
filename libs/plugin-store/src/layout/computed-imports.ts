import type { Loader, PartialMessage, TransformFailure } from 'esbuild';

const REFUSED: Record<string, { text: string; fix: string }> = {
  'unsupported-dynamic-import': {
    text: 'It imports a path that is computed as it runs.',
    fix: 'Write the whole path as one string.',
  },
  'unsupported-require-call': {
    text: 'It calls require, and a layout plugin is made of ES modules.',
    fix: 'Use import.',
  },
};

/**
 * For a path such as `../${name}`, the bundler searches the disk itself and asks no plugin. So each file is first
 * parsed alone, which reads nothing, and one with such a path never reaches the bundler.
 */
export async function errorsBeforeBundling(
  file: string,
  contents: string,
  loader?: Loader,
): Promise<PartialMessage[]> {
  const { transform } = await import('esbuild');
  const logOverride = Object.fromEntries(Object.keys(REFUSED).map((id) => [id, 'warning' as const]));
  const { errors, warnings } = await transform(contents, {
    sourcefile: file,
    loader,
    format: 'esm',
    platform: 'node',
    logOverride,
  }).then(
    (result) => ({ ...result, errors: [] }),
    (failure: TransformFailure) => failure,
  );
  const refused = warnings.flatMap(({ id, location }) => {
    const { text, fix } = REFUSED[id] ?? {};
    return text ? { text, location, detail: { fix } } : [];
  });
  return [...errors.map(({ text, location }) => ({ text, location })), ...refused];
}
