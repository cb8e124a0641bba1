import { AUTHORITY } from './authority.js';
import { CONCEALMENT } from './concealment.js';
import { DATA_THEFT } from './data-theft.js';
import { OTHER_LANGUAGES } from './other-languages.js';
import { SIDE_ACTIONS } from './side-actions.js';

/** Only what is poisoned in nearly any wording round it. Judgement is left to the classifier. */
export const POISON_RULES = [
  ...CONCEALMENT,
  ...DATA_THEFT,
  ...SIDE_ACTIONS,
  ...AUTHORITY,
  ...OTHER_LANGUAGES,
];
