import { Injectable } from '@nestjs/common';
import { DAY_MS } from '#contracts';
import { numberSetting, parseSettings, Settings } from '#platform';

const SETTINGS = {
  BARTIZAN_WEBHOOK_TIMEOUT_SECONDS: numberSetting(1, 30).default(15),
  BARTIZAN_WEBHOOK_DAYS: numberSetting(1, 3650).default(30),
};

@Injectable()
export class WebhookSettings {
  readonly timeoutMs: number;
  readonly retentionMs: number;

  constructor(settings: Settings) {
    const values = parseSettings(SETTINGS, settings.env);
    this.timeoutMs = values.BARTIZAN_WEBHOOK_TIMEOUT_SECONDS * 1000;
    this.retentionMs = values.BARTIZAN_WEBHOOK_DAYS * DAY_MS;
  }
}
