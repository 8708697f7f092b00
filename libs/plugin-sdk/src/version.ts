/** The version of the contract between Steward and a plugin, as `major.minor`. */
export const HOST_API_VERSION = '1.27';

const RANGE = /^(\^|~|>=)?\s*v?(\d+)(?:\.(\d+)(?:\.\d+)?)?$/;

/**
 * A sentence when a plugin built for `range`, such as `^1.18`, cannot run on the host API `have`. A host
 * serves every earlier minor of its own major. Only a `>=` range accepts a later major.
 */
export function hostApiProblem(range: string, have: string = HOST_API_VERSION): string | undefined {
  const [, operator, major, minor = '0'] = RANGE.exec(range.trim()) ?? [];
  if (major === undefined) return `${JSON.stringify(range)} is not a host API range. Write one such as ^1.0.`;
  const [hostMajor = 0, hostMinor = 0] = have.split('.').map(Number);
  const isServed =
    Number(major) === hostMajor ? Number(minor) <= hostMinor : operator === '>=' && Number(major) < hostMajor;
  return isServed ? undefined : `It was built for host API ${range.trim()}, and this Steward has ${have}.`;
}
