import { describe, expect, it } from '@jest/globals';
import { addresseesIn, mentionsIn } from './mentions.js';

describe("the owner's mentions", () => {
  it.each([
    ['Ask @scout, then @Trip-Planner.', ['scout', 'trip-planner']],
    ['(@scout) @scout: @cook!', ['scout', 'cook']],
    ['Write to me@scout.example or see https://x.example/@scout', []],
    ['Install @types/node and greet @scoutés', []],
    ['Run `@scout` or\n```\n@cook\n```\nthen @baker', ['baker']],
  ])('in %j are %j', (text, handles) => expect(mentionsIn(text)).toEqual(handles));
});

describe("an agent's mentions", () => {
  it.each([
    ['@scout what is the price?', ['scout']],
    ['Two things.\r\n- **@scout**: the price\r\n2. @cook the menu', ['scout', 'cook']],
    ['@scout, @cook and @baker: go. Tell @clerk after.', ['scout', 'cook', 'baker']],
    ['Thanks to @scout for that.', []],
    ['> @scout said so\n```\n@cook\n```', []],
  ])('in %j give a turn to %j', (text, handles) => expect(addresseesIn(text)).toEqual(handles));
});
