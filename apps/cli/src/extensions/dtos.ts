export type { ItemDetailDto, ItemDto, ItemPageDto } from '../../../server/src/extensions/extensions.dto.js';
export type { AppliedDto, DraftDto } from '../../../server/src/extensions/proposals.dto.js';
