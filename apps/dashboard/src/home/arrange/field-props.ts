import type { Schemas } from '../../api/client';

export interface FieldProps {
  field: Schemas['WidgetSettingDto'];
  value: unknown;
  onChange: (value: unknown) => void;
}
