import { Button, type ButtonProps, Loader } from '@mantine/core';
import { Square } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { worded } from '../refs';
import { stopSound, useIsPlaying } from './player';
import type { Call, Calls } from './use-calls';

const LOOKS = {
  accent: { variant: 'filled' },
  danger: { variant: 'light', color: 'red' },
};

interface Props extends ButtonProps {
  calls: Calls;
  call: Call;
  /** Leaves the call to the form that it is in. */
  isSubmit?: boolean;
  /** In place of making the call at once. */
  onPress?: () => void;
}

export function CallButton({ calls, call, isSubmit = false, onPress, ...look }: Props): ReactNode {
  const { label, busy = label, tone = isSubmit ? 'accent' : undefined } = call.action;
  const stage = calls.stageOf(call);
  const isPlaying = useIsPlaying(calls.soundOf(call));
  const isRunning = stage === 'running' && !isPlaying;
  // A disabled button would lose the keyboard's focus.
  const isHeld = isRunning || stage === 'waiting';

  function press(event: MouseEvent): void {
    if (isHeld || isPlaying) event.preventDefault();
    if (isPlaying) return stopSound();
    if (isHeld || isSubmit) return;
    if (onPress) onPress();
    else void calls.run(call);
  }

  const spinner = isRunning && <Loader size={14} color="currentColor" />;
  return (
    <Button
      type={isSubmit ? 'submit' : 'button'}
      maw="100%"
      {...(tone ? LOOKS[tone] : { variant: 'default' })}
      {...look}
      aria-disabled={isHeld || undefined}
      data-disabled={stage === 'waiting' || look.disabled || undefined}
      leftSection={isPlaying ? <Square size={12} fill="currentColor" /> : spinner}
      onClick={press}
    >
      {isPlaying ? 'Stop' : worded(isRunning ? busy : label, call.subject)}
    </Button>
  );
}
