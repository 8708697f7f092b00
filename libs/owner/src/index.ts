export { type ApiToken, ApiTokensService } from './api-tokens.service.js';
export { localTime, parseLocalTime } from './local-time.js';
export { OwnerModule } from './owner.module.js';
export { type PlaceDraft, PlacesService } from './places.service.js';
export { type Profile, type ProfileChanges, ProfileService } from './profile.service.js';
export { type SignInLink, SignInService } from './sign-in.service.js';
export { checkedZone } from './zone.js';
