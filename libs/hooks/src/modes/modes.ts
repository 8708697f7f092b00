export const MODES = [
  'neutral',
  'chat_recall',
  'emotional',
  'practical',
  'exploratory',
  'playful',
  'meta',
] as const;
export type Mode = (typeof MODES)[number];

const READ_LENGTH = 2_000;

const words = (...patterns: string[]): RegExp => new RegExp(String.raw`\b(${patterns.join('|')})\b`, 'i');

/** The first that fits wins. They know English only, and a hook can do better. */
const SIGNS: [Mode, RegExp][] = [
  [
    'chat_recall',
    words(
      'what (did|have|had|were|was) (i|we|you)( just)? (say|said|saying|ask|asked|tell|told|write|wrote|talk|talked|talking|discuss|discussed|discussing)',
      '(i|we|you) (said|wrote|asked|mentioned|discussed) (earlier|before|above)',
      '(my|your) (last|previous|first) (message|reply|answer|question)',
      '(recap|summari[sz]e) (this|our) (chat|conversation|thread)',
    ),
  ],
  [
    'emotional',
    words(
      "(i feel|i'm|i am|i've been|feeling)( so| really| very| a bit| quite)? (sad|lonely|anxious|worried|stressed|scared|afraid|upset|angry|overwhelmed|depressed|exhausted|down|hurt|happy|excited|proud)",
      '(rough|bad|terrible|awful) (day|week|night)',
      'passed away',
    ),
  ],
  [
    'meta',
    words(
      '(who|what) are you',
      'how do you (work|feel)',
      'what can you do',
      'your (prompt|tools|instructions|model)',
    ),
  ],
  ['playful', words('joke', 'riddle', 'pun', 'lol', '(ha){2,}', "let's play")],
  [
    'exploratory',
    words('what if', 'i wonder', 'brainstorm', 'ideas? for', 'why (do|does|is|are)', 'what do you think'),
  ],
  [
    'practical',
    words(
      'how (do|can) i',
      'remind me',
      'help me',
      'fix',
      'schedule',
      'set up',
      'install',
      'draft',
      'book',
      'send',
    ),
  ],
];

/** What each tells the model. */
export const GUIDANCE: Record<Mode, string | null> = {
  neutral: null,
  chat_recall:
    'The owner asks what was said in this conversation. Answer from the messages above, and say so if it is not there.',
  emotional: 'The owner is telling you how they feel. Listen first, and offer a fix only if they want one.',
  practical: 'The owner wants something done. Be brief and concrete.',
  exploratory: 'The owner is thinking aloud. Offer more than one angle, and do not hurry to a conclusion.',
  playful: 'The owner is being playful. Keep it light.',
  meta: 'The owner asks about you or about Steward. Be plain about what you can and cannot do.',
};

/** By the words alone, so that it costs no model call. */
export function classify(message: string): Mode {
  const text = message.slice(0, READ_LENGTH).replaceAll('’', "'").replaceAll(/\s+/g, ' ');
  return SIGNS.find(([, sign]) => sign.test(text))?.[0] ?? 'neutral';
}

/** Undefined for a name that is no mode. */
export function modeNamed(given: string): Mode | undefined {
  const name = given.trim().toLowerCase().replaceAll(/[\s-]/g, '_');
  return name === 'chat' ? 'neutral' : MODES.find((mode) => mode === name);
}

/** The last wish wins, except that nothing moves a turn away from `chat_recall`. */
export function settleMode(base: Mode, wishes: Mode[]): Mode {
  return base === 'chat_recall' ? base : (wishes.at(-1) ?? base);
}
