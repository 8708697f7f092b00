import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { QueryRef } from '#libs/plugin-sdk';
import { readingOf } from '../draw/plugin-query';
import { lookUp } from '../draw/values';
import { usePage } from './page-context';
import { type Params, paramsOf, withoutBlanks } from './refs';

export interface AnswerOptions {
  /** Parameters that the component adds. */
  params?: Params;
  /** The page's parameter that is chosen from this answer. It is not waited for, and is sent as the address has it. */
  chooses?: string;
  /** Keeps the last answer in view while other parameters are asked for. Not for what can be acted on. */
  isSteady?: boolean;
  /** The seconds until it is asked again, or false. */
  pollIn?: (answer: unknown) => number | false;
}

export interface Answer {
  /** The query's name, when it is sensitive. */
  sensitive: string | undefined;
  isMasked: boolean;
  /** Differs for each question that can be asked. */
  question: string;
  /** Undefined until there is one. */
  value: unknown;
  /** The value is still that of the question before. */
  isBehind: boolean;
  isLoading: boolean;
  error: Error | null;
  retry: () => unknown;
}

/** With no query, the answer is `data` itself. A masked query is not asked at all. */
export function useAnswer(ref: QueryRef | undefined, data: unknown, options: AnswerOptions = {}): Answer {
  const page = usePage();
  const query = ref?.query ?? '';
  const { chooses } = options;
  const address = chooses
    ? { ...page, params: { ...page.params, [chooses]: lookUp(page.asked, chooses) } }
    : page;
  const params = withoutBlanks({ ...(ref && paramsOf(ref, data, address)), ...options.params });
  const isSensitive = page.queries.some(({ name, sensitive }) => name === query && sensitive);
  const isMasked = isSensitive && !page.shown.has(query);
  const isEarly = Object.values(ref?.params ?? {}).some(
    (given) => 'param' in given && given.param !== chooses && page.awaited.includes(given.param),
  );
  const request = { plugin: page.plugin, query, params };
  const result = useQuery({
    ...readingOf(request),
    enabled: ref !== undefined && !isMasked && !isEarly,
    placeholderData: options.isSteady ? keepPreviousData : undefined,
    gcTime: isSensitive ? 0 : undefined,
    refetchInterval({ state }) {
      const seconds = state.data !== undefined && options.pollIn?.(state.data);
      return seconds ? seconds * 1_000 : false;
    },
  });
  const value = ref ? result.data : (data ?? null);
  return {
    sensitive: isSensitive ? query : undefined,
    isMasked,
    question: JSON.stringify(request),
    value: isMasked ? undefined : value,
    isBehind: result.isPlaceholderData,
    isLoading: !isMasked && value === undefined && !result.error,
    error: result.error,
    retry: result.refetch,
  };
}
