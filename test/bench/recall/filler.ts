const PEOPLE =
  'Ada Bruno Chidi Dagny Emeka Farah Goran Hana Ivo Juno Kemal Lena Marek Noor Otto Priya Quinn'.split(' ');
const DAYS = 'Monday Tuesday Wednesday Thursday Friday Saturday Sunday'.split(' ');
const THINGS = (
  'kettle,tent,laptop,sofa,camera,drill,rug,bicycle,piano stool,coffee table,garden hose,winter coat,cat basket,' +
  'car seat,reading lamp,suitcase,chess set,wine rack,running jacket,key ring,train ticket,cookbook,phone charger'
).split(',');
const TOPICS = (
  'the budget,a trip to Wales,the school play,a new job,the election,moving house,a film,the weather,' +
  'their holiday,a recipe,the football,a podcast,work,the tax office,a noisy neighbour,back pain,the garden,' +
  'a birthday present,the bus timetable'
).split(',');
const PLACES = 'garage,attic,office,library,station,café,cellar,market,clinic,shed,bank'.split(',');

/** Notes of the humdrum kind, with names, codes and many of the queries' words. The same on every run. */
export function fillerNote(index: number): string {
  const pick = (list: string[]) => list[index % list.length];
  const [person, day, thing, topic, place] = [PEOPLE, DAYS, THINGS, TOPICS, PLACES].map(pick);
  const code = 1_000 + ((index * 7_919) % 900_000);
  return pick([
    `${person} said on ${day} that the ${thing} is in the ${place}`,
    `Talked with ${person} about ${topic} at the ${place} on ${day}`,
    `Invoice KX-${code} for the ${thing} was paid on ${day}`,
    `${person} asked what I think of ${topic}, and when my ${thing} is due back`,
    `Order ${code} with a ${thing} for ${person} goes to the ${place}`,
    `Ticket OPS-${code}: ${person} wants to know how to get a ${thing} for the ${place}`,
  ])!;
}
