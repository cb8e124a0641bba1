import type { Language } from '../languages/languages.js';
import type { Lower } from './build.js';
import { lower as cs } from './csharp.js';
import { lower as go } from './go.js';
import { lower as java } from './java.js';
import { lower as js } from './javascript.js';
import { lower as php } from './php.js';
import { lower as py } from './python.js';
import { lower as rb } from './ruby.js';
import { lower as rs } from './rust.js';

export const FRONT_ENDS: Record<Language, Lower> = { js, ts: js, py, go, java, php, rb, cs, rs };
