// The taint of a stored record has its model, the place where it was read, and then the fields taken of it.
import { snakeCase } from '../ir/walk.js';
import type { Taint } from './taint.js';

/** Marks the key of a record of which only chosen columns were read. */
export const SOME_FIELDS = ' in part';

/** These lead from a query to its rows, and are no fields. */
const ACCESSORS =
  /^(\.(rows|data|dataValues|results?|recordset)|#(first\w*|last|all|one\w*|get|fetch\w*|find\w*|filter\w*|where|order\w*|sort|limit|lean|exec|populate|toArray|toObject|toJSON|to_dict|orElse\w*|unwrap|includes|then))$/i;

/** `UserModel`, `userRepository` and the table `users` all give `user`. */
export function modelName(name: string): string {
  const stem = name.replace(/(repo(sitory)?|model|dao|collection|col|entity)$/i, '');
  return stem
    .toLowerCase()
    .replaceAll(/[^a-z\d]/g, '')
    .replace(/ies$/, 'y')
    .replace(/s$/, '');
}

/** The first field that was taken of some data, by a member or by a getter. */
export function fieldOf({ key }: Taint): string | undefined {
  const [first] = key.match(/[.#]@?[A-Za-z_]\w*/g)?.filter((one) => !ACCESSORS.test(one)) ?? [];
  return first && snakeCase(first.replace(/^[.#](get(?=[A-Z]))?/, ''));
}

export function partsOfRecord(taint: Taint): { model: string; field?: string } {
  return { model: taint.key.slice(0, taint.key.indexOf('@')), field: fieldOf(taint) };
}
