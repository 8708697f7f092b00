import { z } from 'zod';

const failure = z.object({ error: z.object({ message: z.string() }) });

/** The refusal of a request that was made by hand, in the shape that `faultOf` reads. */
export async function failureOf(response: Response): Promise<Error> {
  const said = failure.safeParse(await response.json().catch(() => null)).data?.error.message;
  return Object.assign(new Error(said ?? ''), { statusCode: response.status });
}
