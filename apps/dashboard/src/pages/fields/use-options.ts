import type { Choice, OptionsFrom } from '#libs/plugin-sdk';
import { rowsAt, textAt } from '../../draw/values';
import { keyedRows } from '../refs';
import { type Answer, type AnswerOptions, useAnswer } from '../use-answer';

interface Source {
  options?: Choice[];
  optionsFrom?: OptionsFrom;
}

/** The fixed choices, then those that a query gives, each value once. */
export function useOptions(
  { options = [], optionsFrom }: Source,
  data: unknown,
  asking: AnswerOptions,
): [Choice[], Answer] {
  const answer = useAnswer(optionsFrom?.query, data, asking);
  const read = keyedRows(rowsAt(answer.value, optionsFrom?.rows), optionsFrom?.value).map(({ key, row }) => ({
    value: key,
    label: textAt(row, optionsFrom?.label) || key,
  }));
  const byValue = new Map([...options, ...read].map((choice) => [choice.value, choice]));
  return [[...byValue.values()], answer];
}
