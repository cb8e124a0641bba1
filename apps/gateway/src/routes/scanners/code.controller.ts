import { Body, Controller } from '@nestjs/common';
import { MAX_CODE_BYTES } from '#code-analysis';
import {
  ApiError,
  type Caller,
  CodePatterns,
  CodeScanInput,
  CodeScanResult,
  invalidField,
  listCodePatterns,
  MAX_SCAN_FILES,
  scanCode,
} from '#contracts';
import { Bus } from '#platform';
import { aiApi } from '../../access/access.js';
import { STORES_NOTHING } from '../../audit/declaration.js';
import { CurrentCaller } from '../../http/request.js';
import { Route } from '../../http/route.js';

@Controller()
export class CodeController {
  constructor(private readonly bus: Bus) {}

  @Route('POST /api/vibe-code/scan', {
    summary:
      'Scan source code, or several files as one project. FREE and anonymous callers get the three worst findings',
    access: aiApi({ scope: 'scan', also: ['anonymous'], reads: true }),
    audit: STORES_NOTHING,
    reply: CodeScanResult,
    refuses: ['PAYLOAD_TOO_LARGE'],
    // Escaped for JSON, text in another script is up to three times its size in UTF-8.
    bodyLimit: 3 * MAX_CODE_BYTES + 1024 * MAX_SCAN_FILES,
  })
  scan(
    @CurrentCaller() caller: Caller,
    @Body() { code = '', files, language, path }: CodeScanInput,
  ): Promise<CodeScanResult> {
    if (files && code) throw invalidField('files', 'cannot be sent together with code');
    const bytes = (files ?? [{ code }]).reduce(
      (sum, file) => sum + Buffer.byteLength(file.code),
      0,
    );
    if (bytes > MAX_CODE_BYTES) {
      throw new ApiError('PAYLOAD_TOO_LARGE', `The code is over ${MAX_CODE_BYTES} bytes.`);
    }
    return this.bus.send(scanCode, { caller, input: files ? { files } : { code, language, path } });
  }

  @Route('GET /api/vibe-code/patterns', {
    summary: "List the code scan's rules",
    access: aiApi({ scope: null, also: ['anonymous'] }),
    reply: CodePatterns,
  })
  patterns(): Promise<CodePatterns> {
    return this.bus.send(listCodePatterns, null);
  }
}
