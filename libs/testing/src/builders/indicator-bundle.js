/** A STIX bundle that links an address to a CVE. */
export function indicatorBundle(cveId, address, now) {
  const object = (type, digit, fields) => ({
    type,
    spec_version: '2.1',
    id: `${type}--${digit.repeat(8)}-0000-4000-8000-000000000000`,
    created: now,
    modified: now,
    ...fields,
  });
  const indicator = object('indicator', '1', {
    pattern: `[ipv4-addr:value = '${address}']`,
    pattern_type: 'stix',
    valid_from: now,
  });
  const flaw = object('vulnerability', '2', {
    name: cveId,
    external_references: [{ source_name: 'cve', external_id: cveId }],
  });
  const link = object('relationship', '3', {
    relationship_type: 'indicates',
    source_ref: indicator.id,
    target_ref: flaw.id,
  });
  return JSON.stringify({
    type: 'bundle',
    id: 'bundle--00000000-0000-4000-8000-000000000000',
    objects: [indicator, flaw, link],
  });
}
