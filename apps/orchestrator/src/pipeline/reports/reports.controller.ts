import { Controller } from '@nestjs/common';
import { EntityManager } from 'typeorm';
import {
  type AspmReport,
  type Caller,
  type CisoReport,
  type ComplianceReport,
  getAspmReport,
  getCisoPage,
  getCisoReport,
  getComplianceReport,
  getHuntPack,
  type HuntPack,
  type PageQuery,
} from '#contracts';
import { Bus, Handles } from '#platform';
import { aspmReport } from './aspm.js';
import { cisoPage } from './ciso-page.js';
import { cisoReport } from './ciso.js';
import { complianceReport } from './compliance.js';
import { huntPack } from './hunt-pack.js';
import { ReportData } from './report-data.js';

type Reader = { caller: Caller };

/** While other services are down, reports are served from what the last run has stored. */
@Controller()
export class ReportsController {
  constructor(
    private readonly db: EntityManager,
    private readonly bus: Bus,
  ) {}

  @Handles(getCisoReport)
  async ciso(reader: Reader): Promise<CisoReport> {
    return cisoReport(await this.viewFor(reader));
  }

  @Handles(getCisoPage)
  async cisoPage(reader: Reader): Promise<string> {
    return cisoPage(await this.ciso(reader));
  }

  @Handles(getAspmReport)
  async aspm(reader: Reader): Promise<AspmReport> {
    return aspmReport(await ReportData.of(this.db, this.bus, reader.caller, true), reader.caller);
  }

  @Handles(getComplianceReport)
  async compliance(reader: Reader): Promise<ComplianceReport> {
    return complianceReport(await this.viewFor(reader));
  }

  @Handles(getHuntPack)
  async huntPack(request: Reader & { query: PageQuery }): Promise<HuntPack> {
    const view = await this.viewFor(request);
    return huntPack(this.db, this.bus, view, request);
  }

  private viewFor({ caller }: Reader): Promise<ReportData> {
    return ReportData.of(this.db, this.bus, caller);
  }
}
