import { notifications } from '@mantine/notifications';
import { useId, useRef, useState } from 'react';
import { useLocation } from 'wouter';
import type { RouteRef, ToolRef } from '#libs/plugin-sdk';
import { at, textAt, textOf } from '../../draw/values';
import { hrefOf, isOutside } from '../links';
import { usePage } from '../page-context';
import { type AnyArg, argsOf, layered, type Subject, worded } from '../refs';
import { actAsOwner, callTool, type Ending, readAgain } from './call-tool';
import { confirmCall } from './confirm-call';
import { playSound } from './player';

export interface Call {
  action: ToolRef<AnyArg>;
  subject: Subject;
  /** Tells it from the component's other buttons. */
  name: string;
  /** The row that it stands in. */
  place?: string;
  /** What `then: 'close'` closes, when that is not the drawer or the item around the component. */
  close?: () => void;
  /** Nothing is read again after it. */
  isAside?: boolean;
  /** Said when the action has no `done`. */
  usualDone?: string;
  /** Takes the sentence of `done`, in place of the usual notification. */
  say?: (sentence: string) => void;
  /** For a tool that is not the plugin's. */
  send?: () => ReturnType<typeof actAsOwner>;
}

export type Stage =
  | { kind: 'running' }
  | { kind: 'waiting'; actionId: string; sentence: string }
  | Exclude<Ending, { kind: 'done' }>;

type CallId = Pick<Call, 'name' | 'place'>;

export interface Calls {
  stages: (CallId & { stage: Stage })[];
  /** True once the tool has run and the page has been read again. */
  run: (call: Call) => Promise<boolean>;
  stageOf: (call: CallId) => Stage['kind'] | undefined;
  soundOf: (call: CallId) => string;
  dismiss: (call: CallId) => void;
}

/** The calls that one component makes, and what became of each. */
export function useCalls(): Calls {
  const page = usePage();
  const [, navigate] = useLocation();
  const id = useId();
  const [stages, setStages] = useState<Calls['stages']>([]);
  const underWay = useRef(new Set<string>());
  const soundOf = ({ name, place }: CallId): string => JSON.stringify([id, name, place]);

  function mark({ name, place }: CallId, stage?: Stage): void {
    const stays = (other: Calls['stages'][number]): boolean =>
      other.place !== place || (other.name !== name && !('message' in other.stage));
    setStages((before) => [...before.filter(stays), ...(stage ? [{ name, place, stage }] : [])]);
  }

  function go(route: RouteRef, data: unknown): void {
    const href = hrefOf(route, data, page);
    if (href && isOutside(href)) window.open(href, '_blank', 'noopener,noreferrer');
    else if (href) navigate(href);
  }

  function moveOn({ action: { then }, subject, close = page.close }: Call, output: unknown): void {
    if (then === 'close') close?.();
    if (typeof then === 'object') go(then.route, layered(layered(subject.data, subject.row), output));
  }

  async function carryOut(call: Call): Promise<boolean> {
    const { action, subject } = call;
    const startedAt = currentPath();
    const args = action.args ? argsOf(action.args, subject, page.params) : { ...subject.fields };
    mark(call, { kind: 'running' });
    const request = call.send?.() ?? actAsOwner(page.plugin, action.tool, args);
    const ending = await callTool(request, (actionId) =>
      mark(call, { kind: 'waiting', actionId, sentence: worded(action.pending ?? '', subject) }),
    );
    if (ending.kind === 'done') {
      sayDone(call, ending.output);
      // An approval can come when the owner is elsewhere.
      if (currentPath() === startedAt) moveOn(call, ending.output);
      play(call, at(ending.output, 'play'));
    } else mark(call, ending);
    if (!call.isAside) await readAgain(page.plugin);
    if (ending.kind === 'done') mark(call);
    return ending.kind === 'done';
  }

  function play(call: Call, sound: unknown): void {
    if (!sound) return;
    playSound(sound, soundOf(call)).catch(({ message }: Error) =>
      notifications.show({ color: 'red', message }),
    );
  }

  return {
    stages,
    soundOf,
    dismiss: (call) => mark(call),
    stageOf: ({ name, place }) =>
      stages.find((other) => other.name === name && other.place === place)?.stage.kind,
    async run(call) {
      const key = soundOf(call);
      if (underWay.current.has(key)) return false;
      underWay.current.add(key);
      const isDone = (await isConfirmed(call)) && (await carryOut(call));
      underWay.current.delete(key);
      return isDone;
    },
  };
}

async function isConfirmed({ action, subject }: Call): Promise<boolean> {
  if (!action.confirm) return true;
  return confirmCall({
    question: worded(action.confirm, subject),
    verb: worded(action.label, subject),
    isDangerous: action.tone === 'danger',
  });
}

function sayDone({ action: { done }, subject, usualDone = '', say }: Call, output: unknown): void {
  const sentence = typeof done === 'string' ? worded(done, subject) : textOf(output, done);
  const caption = at(output, 'play') ? textAt(output, 'message') : '';
  const message = sentence || caption || usualDone;
  if (say) say(message);
  else if (message) notifications.show({ message, autoClose: 6_000 });
}

function currentPath(): string {
  return location.hash.replace(/\?.*/, '');
}
