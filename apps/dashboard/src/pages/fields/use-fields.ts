import { useState } from 'react';
import type { Field } from '#libs/plugin-sdk';
import {
  faultIn,
  type FieldState,
  sentValues,
  statesOf,
  storedValues,
  type Typed,
  type Values,
  withDependentsCleared,
} from './field-values';
import { type Keeping, useEdits } from './use-edits';

export interface Fields {
  fields: Field[];
  data: unknown;
  values: Values;
  stored: Values;
  states: Record<string, FieldState>;
  /** What the form is asking for, as a tool is given it. */
  sent: Record<string, unknown>;
  /** The fields that differ from what is stored. */
  edited: Field[];
  isValid: boolean;
  faultOf: (field: Field) => string | undefined;
  change: (name: string, typed: Typed) => void;
  /** Shows what is wrong, and answers whether nothing is. */
  check: () => boolean;
  /** Lets go of the edits that these values hold. What has been typed since stays. */
  forget: () => void;
}

/** Only the owner's edits are state, and they lie over what is stored, so that a fresh read cannot wipe them. */
export function useFields(
  fields: Field[],
  data: unknown,
  { stored = storedValues(fields, data), kept }: { stored?: Values; kept?: Keeping } = {},
): Fields {
  const [edits, setEdits] = useEdits(kept);
  const [isChecked, setChecked] = useState(false);
  const values = { ...stored, ...edits };
  const states = statesOf(fields, values, data);
  const asked = fields.filter(({ name }) => states[name] === 'asked');
  const isValid = asked.every((field) => !faultIn(field, values[field.name]));

  return {
    fields,
    data,
    values,
    stored,
    states,
    isValid,
    sent: sentValues(asked, values, stored),
    edited: fields.filter(({ name }) => !isSame(values[name], stored[name])),
    faultOf: (field) => (isChecked && asked.includes(field) ? faultIn(field, values[field.name]) : undefined),
    change(name, typed) {
      const changes = withDependentsCleared(fields, name, typed);
      setEdits((before) => only({ ...before, ...changes }, stored));
    },
    check() {
      setChecked(true);
      return isValid;
    },
    forget() {
      setChecked(false);
      setEdits((now) => only(now, values));
    },
  };
}

/** The edits that differ from `base`. */
function only(edits: Values, base: Values): Values {
  return Object.fromEntries(Object.entries(edits).filter(([name, typed]) => !isSame(typed, base[name])));
}

function isSame(a: Typed | undefined, b: Typed | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
