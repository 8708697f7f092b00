/**
 * Adds `$2` messages to the conversation `$1`: short questions, and answers of several lengths in Markdown.
 * Each starts with its number, as `Question 1` or `Answer 2`.
 */
export const SEED_MESSAGES = String.raw`
  insert into steward.messages (id, conversation_id, role, text, image_ids, has_calls, search, created_at)
  select gen_random_uuid(), $1, case when n % 2 = 1 then 'user' else 'assistant' end,
         case when n % 2 = 1 then 'Question ' || n || ': what should go in the north bed?'
              else 'Answer ' || n || E': that depends on the **soil**.\n\n'
                || repeat(E'- Leeks like it deep and damp, and can stand through [winter](https://example.test).\n', n % 7)
                || repeat(E'\n| Crop | Month |\n|---|---|\n| Chard | April |\n| Beans | May |\n', (n % 10 = 0)::int)
         end,
         '{}', false, '', now()
  from generate_series(1, $2::int) as n order by n`;
