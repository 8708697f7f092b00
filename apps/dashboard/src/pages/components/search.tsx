import { Button, Group, Text } from '@mantine/core';
import { useDebouncedCallback, useDidUpdate } from '@mantine/hooks';
import { Search as SearchIcon } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import type { Field, SearchComponent } from '#libs/plugin-sdk';
import { Nothing } from '../../draw/nothing';
import { asNumber, at, lookUp, rowsAt, textAt } from '../../draw/values';
import { Answered } from '../answered';
import { FieldForm } from '../fields/field-form';
import { FieldGrid } from '../fields/field-grid';
import { asParam, faultIn, typedOf, type Values } from '../fields/field-values';
import { useFields } from '../fields/use-fields';
import { Headed } from '../heading';
import { hrefOf } from '../links';
import { type Drawn, usePage } from '../page-context';
import type { Params } from '../refs';
import { ItemView } from '../rows/item-view';
import { Lines } from '../rows/lines';
import classes from '../rows/rows.module.css';
import { useAnswer } from '../use-answer';

const PAUSE_MS = 250;

/** What was searched for is kept in the page's parameters, so that Back from a result finds the results again. */
export function Search({ component, data }: Drawn<SearchComponent>): ReactNode {
  const { fields, auto, reset, title } = component;
  const { params, setParams } = usePage();
  const asked = valuesIn(fields, params);
  const form = useFields(fields, data, { stored: asked });
  const [wasSubmitted, setSubmitted] = useState(false);
  const hasTerms = fields.some(({ name }) => lookUp(params, name));
  const isComplete = fields.every(
    (field) => form.states[field.name] !== 'asked' || !faultIn(field, asked[field.name]),
  );

  const terms = fields.map(({ name }) => [
    name,
    form.states[name] === 'asked' && form.values[name] ? asParam(form.values, name) : '',
  ]);
  function ask(): void {
    setParams(Object.fromEntries(terms));
    setSubmitted(true);
    form.forget();
  }
  function clear(): void {
    setParams(Object.fromEntries(fields.map(({ name }) => [name, undefined])));
    setSubmitted(false);
    form.forget();
  }
  const askSoon = useDebouncedCallback(ask, PAUSE_MS);
  useDidUpdate(() => {
    if (auto) askSoon();
  }, [JSON.stringify(terms)]);

  return (
    <Headed title={title}>
      <FieldForm form={form} label={title ?? 'Search'} onValid={ask}>
        <FieldGrid form={form} columns={fields.length > 2 ? 3 : 2} />
        {(!auto || reset) && (
          <Group gap="xs">
            {!auto && (
              <Button type="submit" leftSection={<SearchIcon size={15} />}>
                Search
              </Button>
            )}
            {reset && (
              <Button variant="default" onClick={clear}>
                Clear
              </Button>
            )}
          </Group>
        )}
      </FieldForm>
      {isComplete && (auto || wasSubmitted || hasTerms) && <Results component={component} data={data} />}
    </Headed>
  );
}

function Results({ component, data }: Drawn<SearchComponent>): ReactNode {
  const { query, fields, results, to = results.to } = component;
  const page = usePage();
  const declared = page.queries.find(({ name }) => name === query.query)?.params ?? [];
  const sent = fields.filter(({ name }) => declared.includes(name) && !lookUp(query.params, name));
  const params = Object.fromEntries(sent.map(({ name }) => [name, lookUp(page.params, name)]));
  const answer = useAnswer(query, data, { params, isSteady: true });
  const lines = useMemo(
    () => rowsAt(answer.value, component.rows).map((row, index) => ({ key: String(index), row })),
    [answer.value, component.rows],
  );
  const summary = [countOf(at(answer.value, component.count)), textAt(answer.value, component.note)];
  return (
    <Answered answer={answer}>
      {() => (
        <>
          <Text size="xs" c="dimmed" role="status">
            {summary.filter(Boolean).join(' · ')}
          </Text>
          {lines.length === 0 ? (
            <Nothing>{component.empty ?? 'Nothing was found.'}</Nothing>
          ) : (
            <div className={classes.frame}>
              <Lines label="Results" lines={lines}>
                {({ row }) => (
                  <div className={classes.row}>
                    <ItemView item={results} row={row} opener={to && hrefOf(to, row, page)} />
                  </div>
                )}
              </Lines>
            </div>
          )}
        </>
      )}
    </Answered>
  );
}

function valuesIn(fields: Field[], params: Params): Values {
  const entries = fields.map((field) => {
    const text = lookUp(params, field.name);
    return [field.name, typedOf(field, field.multiple ? text?.split(',') : text)];
  });
  return Object.fromEntries(entries);
}

/** A plugin may word the count itself. */
function countOf(count: unknown): string {
  const amount = asNumber(count);
  if (amount === undefined) return textAt(count, '');
  return `${amount.toLocaleString()} ${amount === 1 ? 'result' : 'results'}`;
}
