export { ListingFailed, type Limits } from './limits.js';
export { listLocal, listRemote, type Listing } from './list-server.js';
export { type Fetch, type Remote } from './remote.js';
export { type Launch, stopAllProcesses } from './process-transport.js';
