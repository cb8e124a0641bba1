import type { ServiceName } from '#contracts';

export class GatewayOptions {
  /** Services in this same process. The gateway is ready only once they answer. */
  localServices: readonly ServiceName[] = [];

  /** A second admin key for this run, by which `bartizan import` reaches an embedded database. */
  importToken?: string;

  /** True while the command has more to do before the process counts as ready. */
  starting?: boolean;

  /** True once the process has been told to stop. */
  draining?: boolean;
}
