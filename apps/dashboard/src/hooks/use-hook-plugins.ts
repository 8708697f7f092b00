import { usePlugins } from '../plugins/use-plugins';

/** The names of the installed hook plugins. */
export function useHookPlugins(): string[] {
  const plugins = usePlugins().data ?? [];
  return plugins.filter(({ format }) => format === 'hooks').map(({ name }) => name);
}
