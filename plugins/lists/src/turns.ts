let lastTurn: Promise<void> = Promise.resolve();

/** Storage has no transactions, so calls that look for a name before they write it go one at a time. */
export async function takeTurn(): Promise<Disposable> {
  const earlier = lastTurn;
  const turn = Promise.withResolvers<void>();
  lastTurn = turn.promise;
  await earlier;
  return { [Symbol.dispose]: () => turn.resolve() };
}
