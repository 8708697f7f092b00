import { describe, expect, it } from '@jest/globals';
import { whyNoClose, whyNoContinuation, whyNoReport } from './unit-rules.js';
import { UNIT_STATES, type UnitState } from './work-unit.entity.js';

const creator = { id: 'run-1', agentId: 'lead' };
const assignee = { id: 'run-2', agentId: 'hand' };
const unit = (state: UnitState) => ({
  reference: 'r',
  state,
  creatorId: 'lead',
  assigneeId: 'hand',
  readBy: 'run-1',
});

function movesFrom(state: UnitState, reporter = assignee, closer = creator) {
  const reasons = {
    review: whyNoReport(unit(state), reporter, 'review'),
    blocked: whyNoReport(unit(state), reporter, 'blocked'),
    done: whyNoClose(unit(state), closer, 'done'),
    cancelled: whyNoClose(unit(state), closer, 'cancelled'),
    continued: whyNoContinuation(unit(state), closer, 'hand'),
  };
  return Object.entries(reasons).flatMap(([move, reason]) => (reason ? [] : move));
}

describe('a work unit', () => {
  it.each<[UnitState, string[]]>([
    ['assigned', ['review', 'blocked', 'done', 'cancelled']],
    ['blocked', ['review', 'cancelled', 'continued']],
    ['review', ['done', 'cancelled', 'continued']],
    ['done', []],
    ['cancelled', []],
  ])('that is %s can become %j', (state, moves) => expect(movesFrom(state)).toEqual(moves));

  it('is reported on only by its assignee, and closed only by its creator', () => {
    expect(UNIT_STATES.flatMap((state) => movesFrom(state, creator, assignee))).toEqual([]);
  });

  it('is neither closed nor carried on by a turn that has not read its report', () => {
    const laterTurn = { ...creator, id: 'run-3' };
    expect(movesFrom('review', assignee, laterTurn)).toEqual([]);
    expect(movesFrom('assigned', assignee, laterTurn)).toContain('done');
  });

  it('is carried on only by the same assignee', () => {
    expect(whyNoContinuation(unit('review'), creator, 'other')).toMatch(
      /only be carried on by its assignee, hand/,
    );
  });
});
