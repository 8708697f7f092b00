import { Anchor, Image, ThemeIcon } from '@mantine/core';
import { FileDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ArtifactComponent } from '#libs/plugin-sdk';
import { api, ApiError, byId } from '../../api/client';
import { useRead } from '../../api/queries';
import { isUuid } from '../../draw/ids';
import { Nothing } from '../../draw/nothing';
import { textAt } from '../../draw/values';
import { fileSize } from '../../ui/format';
import { Loaded } from '../../ui/loaded';
import { Row, Rows } from '../../ui/rows';
import type { Drawn } from '../page-context';

export function Artifact({ component: { path, label, empty }, data }: Drawn<ArtifactComponent>): ReactNode {
  const id = textAt(data, path);
  return isUuid(id) ? <FileCard id={id} label={label} /> : empty && <Nothing>{empty}</Nothing>;
}

function FileCard({ id, label }: { id: string; label: string }): ReactNode {
  const query = useRead(['files', 'details', id], () => api.GET('/api/files/{id}/details', byId(id)));
  if (query.error instanceof ApiError && query.error.status === 404)
    return <Nothing>This file is no longer in Files.</Nothing>;
  const href = `/api/files/${id}`;
  return (
    <Loaded query={query}>
      {({ filename, sizeBytes, isViewable }) => {
        const icon = isViewable ? (
          <Image src={href} alt="" w={40} h={40} radius="md" flex="none" />
        ) : (
          <ThemeIcon variant="light" color="gray" size={40}>
            <FileDown size={19} />
          </ThemeIcon>
        );
        return (
          <Rows>
            <Row icon={icon} facts={[filename, fileSize(sizeBytes)]}>
              <Anchor href={href} target={isViewable ? '_blank' : undefined} size="sm" fw={550}>
                {label}
              </Anchor>
            </Row>
          </Rows>
        );
      }}
    </Loaded>
  );
}
