import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { api, type Schemas } from '../api/client';
import { useAction } from '../api/queries';
import { SuggestionRow } from '../missions/suggested-missions';
import { IconButton } from '../ui/icon-button';
import { Rows } from '../ui/rows';
import { Part } from './part';

export function Offers({ offers }: { offers: Schemas['SuggestionDto'][] }): ReactNode {
  const hide = useAction((id: string) => api.PATCH('/api/home/offers', { body: { id, isHidden: true } }));
  return (
    <Part title="On offer">
      <Rows>
        {offers.map((offer) => (
          <SuggestionRow key={`${offer.plugin} ${offer.id}`} suggestion={offer}>
            <IconButton
              icon={X}
              label={`Stop offering ${offer.name}`}
              onClick={() => hide.mutate(offer.id)}
            />
          </SuggestionRow>
        ))}
      </Rows>
    </Part>
  );
}
