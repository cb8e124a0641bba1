import type { ReactNode } from 'react';
import { CHOICES } from '../../../generated/choices';
import type { Role } from '../../api/types';
import { SelectField } from '../../ui/fields';

export const ROLES = CHOICES['MemberInput.role'];

export function RoleField({ role }: { role: Role }): ReactNode {
  return (
    <SelectField
      name="role"
      label="Role"
      choices={ROLES}
      defaultValue={role}
      hint="Read-only members look and scan. Analysts also change data. Owners also manage members, tenants and branding."
    />
  );
}
