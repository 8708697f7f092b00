import type { ReactNode } from 'react';
import type { ApprovalComponent } from '#libs/plugin-sdk';
import { ApprovalById } from '../../approvals/approval-card';
import { isUuid } from '../../draw/ids';
import { Nothing } from '../../draw/nothing';
import { textAt } from '../../draw/values';
import type { Drawn } from '../page-context';

export function Approval({ component: { path, empty }, data }: Drawn<ApprovalComponent>): ReactNode {
  const id = textAt(data, path);
  return isUuid(id) ? <ApprovalById id={id} /> : empty && <Nothing>{empty}</Nothing>;
}
