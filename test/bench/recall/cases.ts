// Written and labelled by a language model. The people and the codes are made up.

/** A note, a near miss, a query in other words, and a question that shares some of its words. */
const FACTS = [
  [
    'Allergic to peanuts and carries an adrenaline pen',
    "The neighbour's dog is allergic to chicken",
    'which foods are dangerous for me',
    'what am I allergic to',
  ],
  [
    'The spare house key is under the blue flowerpot',
    'The bicycle lock key is on the hook by the fridge',
    'how to get indoors when locked out',
    'where is the spare key',
  ],
  [
    'Goes to bed by eleven on weekdays',
    'Bought a new bed frame in March',
    'sleep schedule',
    'when do I go to bed',
  ],
  [
    'Sister Inés lives in Porto and teaches chemistry',
    'Cousin Raúl lives in Madrid and drives a taxi',
    "my sibling's job",
    'where does my sister live',
  ],
  [
    'Takes coffee black with no sugar',
    'The office coffee machine was descaled in June',
    'how I like my espresso',
    'do I take sugar in coffee',
  ],
  [
    'The car is due for new brake pads in October',
    'The car wash on Station Road closes at six',
    'upcoming vehicle maintenance',
    'when does the car need brake pads',
  ],
  [
    'Rent is paid on the third of each month',
    'The allotment fee is paid once a year',
    'when the landlord gets his money',
    'what day is rent due',
  ],
  [
    'Has been vegetarian since university',
    'The university reunion dinner is in May',
    'do I eat meat',
    'how long have I been vegetarian',
  ],
  [
    'Runs five kilometres every Saturday morning',
    'The Saturday market runs until two',
    'weekend exercise habit',
    'how far do I run on Saturday',
  ],
  [
    'Daughter Mia has piano lessons on Wednesdays',
    'The piano was tuned last autumn',
    "my child's music class",
    'which day are the piano lessons',
  ],
  [
    'Afraid of flying, so prefers the train for long trips',
    'The model train set is in the loft',
    'why I avoid planes',
    'do I prefer the train or flying',
  ],
  [
    'The boiler was last serviced in February',
    'The lawnmower was serviced in April',
    'central heating check-up',
    'when was the boiler serviced',
  ],
  [
    'Learning Japanese with a tutor on Thursday evenings',
    'Likes the Japanese garden in the city park',
    'foreign language study',
    'when is the Japanese tutor',
  ],
  [
    'Wedding anniversary is on 14 September',
    "A colleague's wedding was in July",
    'the date we got married',
    'when is our anniversary',
  ],
  [
    'Wears size 43 shoes',
    'The shoe rack in the hall needs a new screw',
    'what footwear fits me',
    'what size shoes do I wear',
  ],
  [
    'The cat takes thyroid tablets twice a day',
    'The cat flap sticks in cold weather',
    'pet medication',
    'how often does the cat get tablets',
  ],
  [
    'Saving for a deposit on a flat by next summer',
    'The bottle deposit is refunded at the supermarket',
    'money put aside to buy a home',
    'what am I saving for',
  ],
  [
    'Gets migraines from red wine',
    'Keeps white wine for cooking',
    'what triggers my headaches',
    'does wine give me migraines',
  ],
  [
    'Works from home on Mondays and Fridays',
    'The home printer is out of toner',
    'remote days',
    'which days do I work from home',
  ],
  [
    'Passport expires in April next year',
    'The gym pass expires in December',
    'is my travel document still valid',
    'when does my passport expire',
  ],
  [
    'Mother is recovering from a hip operation',
    "Mother's favourite flowers are tulips",
    "mum's surgery",
    "how is my mother's hip",
  ],
  [
    'Bins go out on Monday night',
    'The compost bin has a broken lid',
    'rubbish collection',
    'when do the bins go out',
  ],
  [
    'Dislikes meetings before ten',
    'The meeting room upstairs has ten chairs',
    'no early calls',
    'what time can meetings start',
  ],
  [
    'Plays bass in a jazz trio',
    'Caught a sea bass on holiday',
    'which musical instrument',
    'what do I play in the trio',
  ],
  [
    'The tax return must be filed by 31 January',
    'The parcel return label is in the drawer',
    'deadline for declaring income',
    'when is the tax return due',
  ],
  [
    'Trying to give up smoking since New Year',
    'The smoke alarm battery was changed',
    'quitting cigarettes',
    'when did I stop smoking',
  ],
  [
    'The router is behind the bookcase in the study',
    'The bookcase in the hall is from a flea market',
    'where the wifi box sits',
    'where is the router',
  ],
  [
    'Son Theo supports Arsenal',
    'Theo outgrew his football boots',
    "my boy's favourite football team",
    'who does Theo support',
  ],
  [
    'Needs reading glasses for small print',
    'Six wine glasses broke in the move',
    'eyesight',
    'do I need glasses',
  ],
  [
    'Volunteers at the food bank once a month',
    'The bank moved its branch to the high street',
    'charity work',
    'where do I volunteer',
  ],
  [
    'Grows tomatoes and courgettes in the back garden',
    'Tinned tomatoes are on the top shelf',
    'which vegetables I cultivate',
    'what do I grow in the garden',
  ],
  [
    'Prefers short answers without emoji',
    'The answering machine is switched off',
    'how assistants should reply',
    'do I like emoji in answers',
  ],
  [
    'The mortgage rate is fixed until 2029',
    'The garden gate was fixed in August',
    'home loan interest',
    'how long is the mortgage fixed',
  ],
  [
    'Cannot swim and avoids boats',
    'The swimming pool car park is free',
    'am I comfortable in deep water',
    'can I swim',
  ],
  [
    'Photos are backed up to an external drive every Sunday',
    'The photo frames are in the spare room',
    'how my pictures are kept safe',
    'when are photos backed up',
  ],
  [
    'Blood pressure was high at the last check-up',
    'The tyre pressure should be 2.3 bar',
    'hypertension',
    'how was my blood pressure',
  ],
  [
    'Loves detective novels set in Scandinavia',
    'The novel-writing course was cancelled',
    'taste in books',
    'what novels do I love',
  ],
  [
    'Cycles to the office unless it rains',
    'The office rain gutter leaks',
    'my commute',
    'how do I get to the office',
  ],
  [
    'Hopes to retire at sixty and move to the coast',
    'The coast road is closed in winter',
    'plans for old age',
    'when do I want to retire',
  ],
  [
    'The dishwasher leaks when it is overloaded',
    'Dishwasher salt is under the sink',
    'faulty kitchen appliance',
    'why does the dishwasher leak',
  ],
] as const;

/** A note, a near miss, and a query for its name or code. */
const NAMES = [
  [
    'Invoice KX-4471 from the roofer is still unpaid',
    'Invoice KX-4417 from the roofer was paid in May',
    'KX-4471',
  ],
  [
    'The home insurance policy number is HP-902214',
    'The travel insurance policy number is HP-902241',
    'HP-902214',
  ],
  ['Dr Okonkwo-Baird is the dentist', 'Dr Okafor is the optician', 'Okonkwo-Baird'],
  ['Flight TP1357 leaves at 06:40', 'Flight TP1375 leaves at 18:10', 'when does TP1357 leave'],
  [
    'Ticket OPS-2291 is about the broken export',
    'Ticket OPS-2219 is about the slow import',
    'what is OPS-2291 about',
  ],
  [
    "Siobhan Threlfall chairs the residents' association",
    "Sinead Thornton chairs the parents' association",
    'who is Threlfall',
  ],
  ['The paint in the hall is shade RAL 7044', 'The paint in the kitchen is shade RAL 7047', 'RAL 7044'],
  ['Order 55102938 holds the winter boots', 'Order 55102983 holds the desk lamp', 'order 55102938'],
  ['The vacuum cleaner takes bags of type GN3D', 'The old vacuum cleaner took bags of type FJM', 'GN3D'],
  ['Wojciech lent us the ladder', 'Wolfgang lent us the trailer', 'Wojciech'],
  [
    'The washing machine showed error E18 last week',
    'The washing machine showed error E23 last year',
    'error E18',
  ],
  ["The car's registration is LM68 XQT", "The van's registration is LM86 XTQ", 'LM68 XQT'],
  [
    'Booking reference ZK8R2P is for the hotel in Ghent',
    'Booking reference ZK2R8P is for the hotel in Bruges',
    'booking ZK8R2P',
  ],
  ['Anneliese Vandersloot runs the choir', 'Annemarie Vanderberg runs the book club', 'Vandersloot'],
  ['The staging server is called brontes-04', 'The build server is called brontes-40', 'brontes-04'],
  ['Locker 217 at the pool is ours', 'Locker 271 at the gym is broken', 'locker 217'],
  ['The prescription is for levothyroxine', 'The old prescription was for levocetirizine', 'levothyroxine'],
  ['Meter reading on 1 March was 48213', 'Meter reading on 1 June was 48931', '48213'],
  ['Project Halcyon ships in the spring', 'Project Harrier ships in the autumn', 'when does Halcyon ship'],
  ['Parcel JD0146 went to the neighbour', 'Parcel JD0164 went back to the depot', 'where is parcel JD0146'],
] as const;

export const KINDS = {
  paraphrase: 'In other words',
  question: 'A plain question',
  exact: 'A name or a code',
};

export interface Case {
  kind: keyof typeof KINDS;
  query: string;
  /** The one right answer. */
  note: string;
}

export const WRITTEN_NOTES = [...FACTS, ...NAMES].flatMap(([note, nearMiss]) => [note, nearMiss]);

/** Choose constants on `tuning` alone, so that `reported` stays a fair test. */
export function casesOf(half: 'tuning' | 'reported'): Case[] {
  const isInHalf = (_row: unknown, index: number) => index % 2 === (half === 'tuning' ? 0 : 1);
  return [
    ...FACTS.filter(isInHalf).flatMap(([note, , paraphrase, question]): Case[] => [
      { kind: 'paraphrase', query: paraphrase, note },
      { kind: 'question', query: question, note },
    ]),
    ...NAMES.filter(isInHalf).map(([note, , query]): Case => ({ kind: 'exact', query, note })),
  ];
}
