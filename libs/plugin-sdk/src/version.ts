/** The version of the contract between Steward and a plugin, as `major.minor`. */
export const HOST_API_VERSION = '1.27';
