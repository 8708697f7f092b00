import type { MigrationInterface, QueryRunner } from 'typeorm';

export class Proposals1798000008020 implements MigrationInterface {
  async up(runner: QueryRunner): Promise<void> {
    await runner.query(`
      create table steward.proposals (
        id uuid primary key,
        plugin text not null,
        kind text not null,
        fingerprint text not null,
        payload jsonb not null,
        provenance jsonb not null,
        untrusted boolean not null,
        state text not null check (state in ('open', 'kept', 'discarded')),
        created_at timestamptz not null,
        decided_at timestamptz,
        decided_by text check (decided_by in ('owner', 'auto')),
        reason text
      );
      create unique index on steward.proposals (plugin, fingerprint) where state <> 'discarded';
      create index on steward.proposals (plugin, fingerprint);
      create index on steward.proposals (state, id);

      -- The two ways to change a proposal. They are functions so that they can also run, through steward_gate,
      -- inside a plugin's own transaction.
      create function steward.add_proposal(request jsonb) returns jsonb
      language plpgsql set search_path = pg_catalog, pg_temp as $$
      declare
        asked steward.proposals := jsonb_populate_record(null::steward.proposals, request -> 'row');
        answer steward.proposals;
      begin
        loop
          select * into answer from steward.proposals
          where plugin = asked.plugin and fingerprint = asked.fingerprint
            and (state <> 'discarded' or decided_at > (request ->> 'discardedSince')::timestamptz)
          order by id desc limit 1;
          exit when found;
          if (select count(*) from steward.proposals where plugin = asked.plugin and state = 'open')
             >= (request ->> 'maxOpen')::integer then
            return null;
          end if;
          -- On a conflict another has just added the same rule, and the next round finds it.
          insert into steward.proposals select asked.* on conflict do nothing returning * into answer;
          exit when found;
        end loop;
        return to_jsonb(answer);
      end $$;

      create function steward.decide_proposal(request jsonb) returns jsonb
      language sql set search_path = pg_catalog, pg_temp as $$
        update steward.proposals
        set state = request ->> 'to', decided_by = request ->> 'by', reason = request ->> 'reason',
            decided_at = (request ->> 'at')::timestamptz
        where id = (request ->> 'id')::uuid and plugin = request ->> 'plugin' and state = request ->> 'from'
        returning to_jsonb(proposals)
      $$;

      create function steward_gate.add_proposal(request text, signature text) returns jsonb
      language sql security definer set search_path = pg_catalog, pg_temp
      as 'select steward.add_proposal(steward.signed_request(request, signature))';

      create function steward_gate.decide_proposal(request text, signature text) returns jsonb
      language sql security definer set search_path = pg_catalog, pg_temp
      as 'select steward.decide_proposal(steward.signed_request(request, signature))';

      grant execute on function steward_gate.add_proposal, steward_gate.decide_proposal to public;
    `);
  }

  async down(runner: QueryRunner): Promise<void> {
    await runner.query(`
      drop function steward_gate.add_proposal, steward_gate.decide_proposal;
      drop function steward.add_proposal, steward.decide_proposal;
      drop table steward.proposals;
    `);
  }
}
