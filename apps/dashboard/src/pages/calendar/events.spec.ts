import { expect, it } from '@jest/globals';
import { daysFrom, monthStart, weekStart } from './days';
import { eventsOf, placeSlots, slotsOn } from './events';

const MAP = { id: 'id', title: 'id', start: 'start', end: 'end', allDay: 'allDay' };
const read = (rows: unknown[], zone = 'America/New_York') => eventsOf(rows, MAP, zone);

/** The hours that one event takes on each of some days. */
function hoursOn(days: string[], row: object, zone?: string) {
  return days.map((day) => slotsOn(day, read([row], zone)).flatMap(({ from, to }) => [from / 60, to / 60]));
}

it('follows the wall clock on the day that it goes forward', () => {
  const row = { start: '2026-03-08T06:30:00Z', end: '2026-03-08T07:30:00Z' };
  expect(hoursOn(['2026-03-08'], row)).toEqual([[1.5, 3.5]]);
});

it('gives no event a negative length when the clock goes back', () => {
  const row = { start: '2026-11-01T05:45:00Z', end: '2026-11-01T06:15:00Z' };
  expect(hoursOn(['2026-11-01'], row)).toEqual([[1.75, 1.75]]);
});

it('splits an event at midnight, and ends one that ends there', () => {
  const days = ['2026-06-01', '2026-06-02'];
  const start = '2026-06-02T02:00:00Z';
  expect(hoursOn(days, { start, end: '2026-06-02T06:00:00Z' })).toEqual([
    [22, 24],
    [0, 2],
  ]);
  expect(hoursOn(days, { start, end: '2026-06-02T04:00:00Z' })).toEqual([[22, 24], []]);
});

it.each(['Pacific/Honolulu', 'Pacific/Kiritimati'])(
  'moves no date, and no time without an offset, in %s',
  (zone) => {
    const days = ['2026-05-31', '2026-06-01', '2026-06-02'];
    const wholeDay = [[], [0, 24], []];
    expect(hoursOn(days, { start: '2026-06-01', end: '2026-06-02' }, zone)).toEqual(wholeDay);
    expect(
      hoursOn(
        days,
        { start: '2026-06-01T00:00:00.000Z', end: '2026-06-02T00:00:00.000Z', allDay: true },
        zone,
      ),
    ).toEqual(wholeDay);
    expect(hoursOn(days, { start: '2026-06-01T09:00', end: '2026-06-01T10:00' }, zone)).toEqual([
      [],
      [9, 10],
      [],
    ]);
  },
);

it('leaves out what has no start', () => {
  expect(read([null, { start: 'soon' }, { start: '2026-13-45' }, { start: 5 }])).toEqual([]);
});

it('narrows only the events that overlap', () => {
  const times = [
    ['09', '12'],
    ['10', '11'],
    ['11', '12'],
    ['12', '13'],
  ];
  const events = read(
    times.map(([from, to]) => ({ start: `2026-06-01T${from}:00`, end: `2026-06-01T${to}:00` })),
  );
  const placed = placeSlots(slotsOn('2026-06-01', events), 7 * 60, 21 * 60);
  expect(placed.map(({ lane, lanes }) => `${lane + 1} of ${lanes}`)).toEqual([
    '1 of 2',
    '2 of 2',
    '2 of 2',
    '1 of 1',
  ]);
});

it('counts days, weeks and months', () => {
  expect(daysFrom('2026-03-07', '2026-03-10')).toEqual(['2026-03-07', '2026-03-08', '2026-03-09']);
  expect([weekStart('2026-03-08', 1), weekStart('2026-03-08', 7)]).toEqual(['2026-03-02', '2026-03-08']);
  expect(monthStart('2026-01-31', 1)).toBe('2026-02-01');
});
