import { runService } from '#platform';
import { service } from './index.js';

await runService(service);
