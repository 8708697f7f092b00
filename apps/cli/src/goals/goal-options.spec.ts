import { expect, it } from '@jest/globals';
import { numbersInOrder } from './goal-options.js';

it('reads milestones that rise or fall', () => {
  expect(['1000, 2500', '80,0.5,0,-3', ''].map(numbersInOrder)).toEqual([[1000, 2500], [80, 0.5, 0, -3], []]);
});

it.each(['1,000', '1,500,2,750'])('does not split the thousands of %s', (text) => {
  expect(() => numbersInOrder(text)).toThrow('no commas within a number');
});
