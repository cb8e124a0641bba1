import { Controller } from '@nestjs/common';
import { z } from 'zod';
import { CATEGORIES, LANGUAGES, RULES } from '#code-analysis';
import {
  callerHasTier,
  type CodePatterns,
  type CodeScanRequest,
  type CodeScanResult,
  listCodePatterns,
  scanCode,
} from '#contracts';
import { Handles, parseSettings, Settings } from '#platform';
import { codeRisk } from '#scoring';
import { CodeScanner } from './code-scanner.js';

const FREE_FINDINGS = 3;

/** Keeps a reply well under what the transport carries. */
const MAX_FINDINGS = 2000;

const SETTINGS = {
  BARTIZAN_UPGRADE_PRICE: z.string().default('Ask your administrator'),
  BARTIZAN_UPGRADE_URL: z.string().default('/docs'),
};

@Controller()
export class CodeController {
  private readonly upgrade: { price: string; url: string };

  constructor(
    private readonly scanner: CodeScanner,
    settings: Settings,
  ) {
    const values = parseSettings(SETTINGS, settings.env);
    this.upgrade = { price: values.BARTIZAN_UPGRADE_PRICE, url: values.BARTIZAN_UPGRADE_URL };
  }

  @Handles(scanCode)
  async scan({ caller, input }: CodeScanRequest): Promise<CodeScanResult> {
    const { findings, suppressed, language, ...analysis } = await ('files' in input
      ? this.scanner.scanFiles(input.files)
      : this.scanner.scan(input));
    const risk = codeRisk(
      findings.map(({ severity }) => severity),
      analysis.status === 'complete',
    );
    const result = { ok: true as const, ...risk, language, analysis };
    if (!callerHasTier(caller, 'STARTER')) {
      const shown = findings.slice(0, FREE_FINDINGS);
      return {
        ...result,
        gated: true,
        findings: shown,
        locked_count: findings.length - shown.length,
        upgrade: this.upgrade,
      };
    }
    if (findings.length > MAX_FINDINGS) {
      analysis.notes.push(
        `Only the worst ${MAX_FINDINGS} of ${findings.length} findings are listed.`,
      );
    }
    const tier = caller.kind === 'account' ? caller.tier.toLowerCase() : 'enterprise';
    return {
      ...result,
      gated: false,
      tier,
      findings: findings.slice(0, MAX_FINDINGS),
      suppressed: suppressed.slice(0, MAX_FINDINGS),
    };
  }

  @Handles(listCodePatterns)
  patterns(): CodePatterns {
    const patterns = Object.values(RULES).map(
      ({ id, title, category, severity, cwe, remediation, example: [kind, unsafe, safe] }) => ({
        rule_id: id,
        title,
        category,
        severity,
        cwe: `CWE-${cwe}`,
        remediation,
        example: {
          ...(typeof kind === 'string'
            ? { language: kind }
            : { language: 'settings' as const, ...kind }),
          unsafe,
          safe,
        },
      }),
    );
    return {
      total_rules: patterns.length,
      categories: [...CATEGORIES],
      languages: [...LANGUAGES],
      patterns,
    };
  }
}
