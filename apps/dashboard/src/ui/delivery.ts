const WORDS: Record<string, string> = {
  silent: 'Nothing to report',
  queued: 'About to be sent',
  held: 'Held for later',
  sending: 'Being sent',
  sent: 'Delivered',
  'inbox-only': 'In your inbox',
  failed: 'Not delivered',
  unknown: 'May not have arrived',
  expired: 'Expired unsent',
  withdrawn: 'Withdrawn',
};

/** What became of a mission's report, or of a reminder. */
export function deliveryInWords(state: string): string {
  return WORDS[state] ?? state;
}
