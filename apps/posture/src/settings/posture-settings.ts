import { isIP } from 'node:net';
import { Injectable } from '@nestjs/common';
import { listSetting, numberSetting, parseSettings, Settings } from '#platform';

function isDnsServer(entry: string): boolean {
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([\d.]+)):(\d{1,5})$/.exec(entry) ?? [];
  const isPort = port === undefined || (Number(port) >= 1 && Number(port) <= 65535);
  return isPort && isIP(bracketed ?? plain ?? entry) !== 0;
}

const SHAPE = {
  BARTIZAN_MAX_ASSETS: numberSetting(1, 1e6).default(5000),
  BARTIZAN_MAX_ASSESSMENTS: numberSetting(1, 1e6).default(1000),
  BARTIZAN_MAX_EVIDENCE_MB: numberSetting(1, 1_000_000).default(500),
  BARTIZAN_SCAN_HISTORY: numberSetting(1, 10_000).default(100),
  BARTIZAN_PROOF_DAYS: numberSetting(1, 3650).default(90),
  BARTIZAN_DNS_SERVERS: listSetting(isDnsServer, 'addresses, each with an optional port'),
};

@Injectable()
export class PostureSettings {
  readonly values: ReturnType<typeof parseSettings<typeof SHAPE>>;

  constructor(settings: Settings) {
    this.values = parseSettings(SHAPE, settings.env);
  }
}
