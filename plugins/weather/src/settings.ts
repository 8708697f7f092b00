import type { StewardHost } from 'steward-host/plugin';

export interface Settings {
  units: 'metric' | 'imperial';
  warns: boolean;
  /** An Open-Meteo that the owner runs, in place of the public one. */
  server: string | null;
}

export async function readSettings({ db }: StewardHost): Promise<Settings> {
  const { rows } = await db.query<Settings>('select units, warns, server from weather.settings');
  return rows[0]!;
}

export async function saveSettings({ db }: StewardHost, { units, warns, server }: Settings): Promise<void> {
  await db.query('update weather.settings set units = $1, warns = $2, server = $3', [units, warns, server]);
}
