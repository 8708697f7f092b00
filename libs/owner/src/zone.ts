import { Refusal } from '#libs/kernel';
import { isTimeZone } from '#libs/plugin-sdk';

export function checkedZone(zone: string): string {
  if (isTimeZone(zone)) return zone;
  throw new Refusal('invalid', `"${zone}" is not a time zone. Use an IANA name, such as Asia/Seoul.`);
}
