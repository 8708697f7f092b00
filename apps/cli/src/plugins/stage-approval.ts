import type { ApiClient } from '../api/api.client.js';
import type { ApproveStageDto, InstallCardDto, InstallOutcomeDto } from '../api/dtos.js';
import { route } from '../api/route.js';

export function stage(api: ApiClient, spec: string): Promise<InstallCardDto> {
  return api.post('/api/plugin-stages', { spec, cwd: process.cwd() });
}

export function approve(api: ApiClient, id: string, approval: ApproveStageDto): Promise<InstallOutcomeDto> {
  return api.post(route`/api/plugin-stages/${id}/approve`, approval);
}

export function reject(api: ApiClient, id: string): Promise<void> {
  return api.delete(route`/api/plugin-stages/${id}`);
}

/** The command that gives the approval which the stage is waiting for. */
export function approveCommand({ id, integrity, review }: InstallCardDto, isTrusted: boolean): string {
  const flags = [
    integrity && `--integrity ${integrity}`,
    isTrusted && '--trust',
    review && '--accept-differences',
  ];
  return ['steward plugins approve', id, ...flags].filter(Boolean).join(' ');
}
