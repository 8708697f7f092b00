export { type ApiToken, ApiTokensService } from './api-tokens.service.js';
export { localTime, parseLocalTime } from './local-time.js';
export { type LockSettings, type LockStatus, ScreenLock } from './lock/screen-lock.service.js';
export { OwnerModule } from './owner.module.js';
export { type PlaceDraft, PlacesService } from './places.service.js';
export { type Profile, type ProfileChanges, ProfileService } from './profile.service.js';
export { type SignInLink, SignInService, type Standing } from './sign-in.service.js';
export { type Town, Towns } from './towns.service.js';
export { checkedZone } from './zone.js';
