import type { ReactNode } from 'react';
import classes from './numbered-text.module.css';

interface Props {
  label: string;
  text: string;
  markedLines: number[];
  onChange: (text: string) => void;
}

/** The box is as tall as its text and never wraps, so its lines stay level with their numbers. */
export function NumberedText({ label, text, markedLines, onChange }: Props): ReactNode {
  const numbers = text.split('\n').map((_line, index) => index + 1);
  return (
    <div className={classes.frame}>
      <div className={classes.numbers} aria-hidden>
        {numbers.map((number) => (
          <div key={number} data-marked={markedLines.includes(number) || undefined}>
            {number}
          </div>
        ))}
      </div>
      <textarea
        aria-label={label}
        className={classes.text}
        rows={numbers.length + 1}
        wrap="off"
        spellCheck={false}
        autoCapitalize="none"
        value={text}
        onChange={({ target }) => onChange(target.value)}
      />
    </div>
  );
}
