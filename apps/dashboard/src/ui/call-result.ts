/** A result is JSON, unless it is an error's sentence or was cut short. */
export function parsed(result: string): unknown {
  try {
    return JSON.parse(result);
  } catch {
    // The server puts `forAgent` first, and in a result that was cut its end cannot be found.
    return result.startsWith('{"forAgent":') ? 'This result is too long to show here.' : result;
  }
}

/** Without the part that is only for the model. */
export function forOwner(output: unknown): unknown {
  if (typeof output !== 'object' || output === null || !('forAgent' in output)) return output;
  const { forAgent: _hidden, ...shown } = output;
  return shown;
}
