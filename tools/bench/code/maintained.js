import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { skip } from '../report.js';
import { readLabels } from './apps.js';
import { git, isCheckedOut } from './checkouts.js';

/** The checkouts in maintained/. One that labels/maintained-projects.csv pins must be at its commit. */
export function maintainedIn(sets) {
  const root = sets && join(sets, 'maintained');
  if (!root || !existsSync(root)) {
    skip('maintained applications, as --sets has no maintained/.');
    return [];
  }
  const pins = new Map(
    readLabels('maintained-projects').map((pin) => [pin.repository.split('/')[1], pin]),
  );
  return [...new Set([...pins.keys(), ...readdirSync(root)])].flatMap((name) => {
    const folder = join(root, name);
    const pin = pins.get(name);
    if (pin)
      return isCheckedOut(folder, pin) ? { name, folder, isHeldOut: pin.held_out === 'yes' } : [];
    console.log(`${name} is not pinned. It is at ${git(folder, 'rev-parse', 'HEAD')}.`);
    return { name, folder };
  });
}
