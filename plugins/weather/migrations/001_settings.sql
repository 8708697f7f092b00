create table settings (
  only_row boolean primary key default true check (only_row),
  units text not null default 'metric' check (units in ('metric', 'imperial')),
  warns boolean not null default true,
  -- Null for Open-Meteo's own.
  server text
);

insert into settings default values;

create table towns (
  id text primary key,
  label text not null,
  name text not null,
  latitude double precision not null,
  longitude double precision not null,
  added_at timestamptz not null default now()
);
