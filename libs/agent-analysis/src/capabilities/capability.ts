export type Capability =
  | 'runs_code'
  | 'writes_files'
  | 'reads_private_data'
  | 'takes_untrusted_content'
  | 'sends_data_out'
  | 'destroys'
  | 'spends_money';

export interface Abilities {
  /** Each capability, with what shows it. */
  can: Map<Capability, string>;
  /** Its code runs in a container or on the provider's machines. */
  isSandboxed: boolean;
}
