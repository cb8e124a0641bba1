import type { Feed } from './common/feed.js';
import { atlas } from './atlas/feed.js';
import { attack } from './attack/feed.js';
import { ctid } from './ctid/feed.js';
import { cveListChanges } from './cve-list/feed.js';
import { epss } from './epss/feed.js';
import { feodo } from './feodo/feed.js';
import { cisaKev } from './kev/feed.js';
import { malwareBazaar } from './malwarebazaar/feed.js';
import { metasploit } from './metasploit/feed.js';
import { galaxies } from './misp-galaxy/feed.js';
import { warningLists } from './misp-warninglists/feed.js';
import { nuclei } from './nuclei/feed.js';
import { nvd } from './nvd/feed.js';
import { osv } from './osv/feed.js';
import { pocInGitHub } from './poc-in-github/feed.js';
import { ransomLook } from './ransomlook/feed.js';
import { ransomwareLive } from './ransomware-live/feed.js';
import { matrix } from './ransomware-matrix/feed.js';
import { sigma } from './sigma/feed.js';
import { threatFox } from './threatfox/feed.js';
import { urlhaus } from './urlhaus/feed.js';

/** In the order of a first sync: what is exploited, then what ranks it, and the large ones last. */
export const FEEDS: Feed[] = [
  cisaKev,
  epss,
  warningLists,
  metasploit,
  nuclei,
  matrix,
  attack,
  ctid,
  atlas,
  galaxies,
  threatFox,
  urlhaus,
  feodo,
  malwareBazaar,
  ransomLook,
  ransomwareLive,
  sigma,
  pocInGitHub,
  cveListChanges,
  nvd,
  osv,
];
