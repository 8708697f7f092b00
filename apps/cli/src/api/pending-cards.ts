import { approvalCard, howToDecide } from '../views/approval.view.js';
import type { ApiClient } from './api.client.js';
import type { ApprovalDto } from './dtos.js';
import { route } from './route.js';

/** Each request as its card, with the commands that decide it. */
export async function pendingCards(api: ApiClient, actionIds: string[]): Promise<string[]> {
  const approvals = await Promise.all(
    actionIds.map((id) => api.get<ApprovalDto>(route`/api/approvals/${id}`)),
  );
  return approvals.map((approval) => `${approvalCard(approval)}\n${howToDecide(approval.id)}`);
}
