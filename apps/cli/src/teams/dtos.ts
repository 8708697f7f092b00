export type { DelegationDto } from '../../../server/src/teams/delegates.dto.js';
export type { GroupChangesDto, GroupDto } from '../../../server/src/teams/groups.dto.js';
export type { WorkUnitDto } from '../../../server/src/teams/work.dto.js';
