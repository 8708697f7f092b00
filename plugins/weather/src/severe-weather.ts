import type { Finding, Sentinel, StewardHost } from 'steward-host/plugin';
import { hazardsIn, inWords } from './hazards.js';
import { outlookAt } from './outlook.js';
import { type Place, placesOf } from './places.js';
import { readSettings } from './settings.js';

export const severeWeather: Sentinel = {
  id: 'weather.severe',
  description: 'Looks for gales, hail, ice, downpours, deep snow, heat and cold in the next 24 hours.',
  every: 3_600,
  coalesce: { windowSeconds: 5, maxWaitSeconds: 30 },
  async run({ steward }) {
    if (!(await readSettings(steward)).warns) return [];
    const findings: Finding[] = [];
    for (const place of await placesOf(steward)) findings.push(...(await findingsAt(steward, place)));
    return findings;
  },
};

async function findingsAt(host: StewardHost, place: Place): Promise<Finding[]> {
  const { hoursAhead, say } = await outlookAt(host, place);
  return hazardsIn(hoursAhead(24), say).map((hazard) => {
    const line = `${place.label}: ${inWords(hazard, say)}.`;
    return {
      // With no date in it, so that a storm which drifts past midnight is the same storm.
      key: `${hazard.kind}:${place.id}`,
      severity: 'urgent',
      kind: hazard.kind,
      subject: { id: place.id, label: place.label },
      title: `${hazard.what} at ${place.label}`,
      ownerLine: line,
      detail: `${line} This is read from a forecast for ${place.name}, and is no official warning. Tell the owner in a sentence or two, with one practical precaution.`,
      group: { title: 'Severe weather at {count} of your places' },
      actions: [
        { kind: 'open', label: 'See the forecast', page: 'forecast' },
        { kind: 'dismiss', label: 'Got it' },
      ],
    };
  });
}
