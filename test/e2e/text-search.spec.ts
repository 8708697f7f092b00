import { afterAll, beforeAll, describe, expect, it } from '@jest/globals';
import * as fc from 'fast-check';
import pg from 'pg';
import { searchableText, searchQuery } from '#libs/database';
import { createDatabase } from '../harness/index.js';

describe('text search', () => {
  let client: pg.Client;
  beforeAll(async () => {
    client = new pg.Client(await createDatabase({ migrated: false }));
    await client.connect();
  });
  afterAll(() => client.end());

  async function finds(query: string, text: string) {
    const literals = [searchableText(text), searchQuery(query)];
    return (await client.query('select $1::tsvector @@ $2::tsquery as found', literals)).rows[0].found;
  }

  it.each([
    ['cat', 'We have two cats'],
    ['cats', 'The cat is called Miso'],
    ['allergies', 'A peanut allergy'],
    ['CREME brulee', 'La crème brûlée'],
    ['école', "Fermeture de l'e\u0301cole"],
    ['strasse lodz', 'Die Straße nach Łódź'],
    ['москва', 'Живёт в Москве'],
    ['ΟΔΟΣ', 'η οδός'],
    ['茶', '我每天早上喝绿茶'],
    ['東京', '来週は東京都で会議があります'],
    ['コーヒー', '朝はｺｰﾋｰを飲む'],
    ['กาแฟ', 'ฉันชอบดื่มกาแฟตอนเช้า'],
    ['서울', '서울에서 살아요'],
    ['كتاب', 'هذا كِتَاب جديد'],
    ['किताब', 'मेरी किताबें'],
    ['example', 'Write to desk@example.test'],
  ])('finds %s in %s', async (query, text) => {
    expect(await finds(query, text)).toBe(true);
  });

  it.each([
    ['cat', 'A car in the garage'],
    ['2027', 'Room 20271'],
    ['咖啡', '我每天早上喝绿茶'],
    ['red bicycle', 'A red door'],
  ])('does not find %s in %s', async (query, text) => {
    expect(await finds(query, text)).toBe(false);
  });

  it('has no query without words', () => {
    expect(searchQuery(" !&|' 🙂")).toBeUndefined();
  });

  it('stays within what Postgres takes, for a huge text or a huge word', async () => {
    const distinct = Array.from({ length: 300_000 }, (_, index) => `слово${index}`).join(' ');
    expect(await finds('слово9000', distinct)).toBe(true);
    expect(await finds('x'.repeat(5_000), 'x'.repeat(1_000_000))).toBe(true);
  });

  it('finds any text by its own words, whatever characters it holds', async () => {
    const piece = fc.oneof(
      fc.string({ unit: 'binary', maxLength: 4 }),
      fc.constantFrom("'", '\\', ':*', '\0', '\ud83c', ' é', '语'),
    );
    const property = fc.asyncProperty(fc.array(piece), async (pieces) => {
      const text = `word ${pieces.join('')}`;
      expect(await finds(text, text)).toBe(true);
    });
    await fc.assert(property, { seed: 2, numRuns: 300 });
  });
});
