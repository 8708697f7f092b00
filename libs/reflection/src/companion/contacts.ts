import type { EntityManager } from 'typeorm';

/** The condition of the index `owners_messages`. A message with no run is from a client's history. */
export const BY_THE_OWNER = "role = 'user' and run_id is not null";

/**
 * When the owner wrote, counting only the first message of each ten minutes. It is read from the transcripts,
 * so a turn does no work for the companion.
 */
export async function contactsAfter(manager: EntityManager, after: Date): Promise<Date[]> {
  const rows = await manager.query<{ at: Date }[]>(
    `select min(created_at) as at from steward.messages
     where ${BY_THE_OWNER} and created_at >= date_bin('10 minutes', $1::timestamptz, 'epoch')
     group by date_bin('10 minutes', created_at, 'epoch') having min(created_at) > $1 order by at`,
    [after],
  );
  return rows.map(({ at }) => at);
}

export async function lastContact(manager: EntityManager): Promise<Date | null> {
  const [{ at }] = await manager.query<[{ at: Date | null }]>(
    `select max(created_at) as at from steward.messages where ${BY_THE_OWNER}`,
  );
  return at;
}
