export type Capability =
  | 'runs_code'
  | 'writes_files'
  | 'reads_private_data'
  | 'reads_secrets'
  | 'takes_untrusted_content'
  | 'sends_data_out'
  | 'destroys'
  | 'spends_money';

export interface Abilities {
  /** Each capability, with what shows it. */
  can: Map<Capability, string>;
  /** Its code runs in a container or on the provider's machines. */
  isSandboxed: boolean;
  /** It says that it works only within folders that it is given. */
  isConfined: boolean;
  /** It acts on one small thing of an application, such as a comment. */
  isSmallScale: boolean;
  /** Only its server's hint says that it destroys. Many set that on every tool that changes anything. */
  isOnlyHinted: boolean;
}
