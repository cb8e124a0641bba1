import type { ReactNode } from 'react';
import { CHOICES } from '../../../generated/choices';
import { useRead } from '../../api/hooks';
import { LEVELS } from '../../api/types';
import { Checkbox, CheckboxGroup, SelectField, TextField } from '../../ui/fields';
import { type FormValues, ifAny } from '../../ui/form-values';
import type { Webhook } from './webhook-status';

type Filters = Webhook['filters'];

const REASONS = CHOICES['WebhookFilters.reasons'];

const INDICATOR_TYPES = CHOICES['WebhookFilters.indicator_types'];

export function filtersIn(values: FormValues, before: Filters = {}): Filters {
  // A name that was set through the API may hold a comma itself.
  const names = (name: 'groups' | 'sectors' | 'countries'): string[] | undefined =>
    values.text(`filters.${name}`) === before[name]?.join(', ')
      ? before[name]
      : ifAny(values.list(`filters.${name}`));
  return {
    min_level: values.choices('filters.min_level', LEVELS)[0],
    kev_only: values.checked('filters.kev_only') || undefined,
    reasons: ifAny(values.choices('filters.reasons', REASONS)),
    watchlist_ids: ifAny(values.all('filters.watchlist_ids')),
    asset_ids: ifAny(values.all('filters.asset_ids')),
    indicator_types: ifAny(values.choices('filters.indicator_types', INDICATOR_TYPES)),
    min_confidence: values.number('filters.min_confidence'),
    groups: names('groups'),
    sectors: names('sectors'),
    countries: names('countries'),
  };
}

export function FilterFields({ filters }: { filters: Filters }): ReactNode {
  const watchlists = useRead('GET /api/v1/intel/watchlists').data?.data.items ?? [];
  const assets =
    useRead('GET /api/ai-security/assets', { query: { limit: 100 } }).data?.assets ?? [];
  return (
    <>
      <small>Each narrows the events that it is about. What is left empty lets all pass.</small>
      <div className="fields">
        <SelectField
          name="filters.min_level"
          label="Lowest level"
          none="Any"
          choices={LEVELS}
          defaultValue={filters.min_level}
        />
        <TextField
          name="filters.min_confidence"
          label="Lowest indicator confidence"
          type="number"
          min={0}
          max={100}
          defaultValue={filters.min_confidence}
        />
      </div>
      <Checkbox
        name="filters.kev_only"
        label="Only CVEs in KEV"
        defaultChecked={filters.kev_only}
      />
      <CheckboxGroup
        name="filters.reasons"
        label="Reasons"
        choices={REASONS}
        checked={filters.reasons}
      />
      <IdChoices
        name="filters.watchlist_ids"
        label="Watchlists"
        chosen={filters.watchlist_ids}
        known={watchlists}
      />
      <IdChoices
        name="filters.asset_ids"
        label="Assets"
        chosen={filters.asset_ids}
        known={assets.map(({ asset_id, name }) => ({ id: asset_id, name }))}
      />
      <CheckboxGroup
        name="filters.indicator_types"
        label="Indicator types"
        choices={INDICATOR_TYPES}
        checked={filters.indicator_types}
      />
      <div className="fields">
        <TextField
          name="filters.groups"
          label="Ransomware groups"
          placeholder="Akira, Qilin"
          defaultValue={filters.groups?.join(', ')}
        />
        <TextField
          name="filters.sectors"
          label="Sectors"
          placeholder="Healthcare"
          defaultValue={filters.sectors?.join(', ')}
        />
        <TextField
          name="filters.countries"
          label="Countries"
          placeholder="DE, FR"
          defaultValue={filters.countries?.join(', ')}
        />
      </div>
    </>
  );
}

interface IdChoicesProps {
  name: string;
  label: string;
  chosen?: string[];
  known: { id: string; name: string }[];
}

/** A chosen id has a box even while its name is not loaded, so that saving never drops it. */
function IdChoices({ name, label, chosen = [], known }: IdChoicesProps): ReactNode {
  const names = Object.fromEntries([
    ...chosen.map((id) => [id, id] as const),
    ...known.map((entry) => [entry.id, entry.name] as const),
  ]);
  if (Object.keys(names).length === 0) return null;
  return <CheckboxGroup name={name} label={label} choices={names} checked={chosen} />;
}
