import {
  type AssessedControl,
  type AssessmentDetail,
  type ControlEvidence,
  type EvidenceFile,
  printedDeadline,
  utcDay,
} from '#contracts';
import {
  csvDocument,
  type Html,
  html,
  htmlLink,
  type HtmlPart,
  htmlTable,
  printablePage,
} from '#platform';

const evidenceLine = ({ date, asset_name, effect, summary, scan_id }: ControlEvidence): string =>
  `${utcDay(date)}, ${asset_name}, ${effect}: ${summary}${scan_id ? ` (${scan_id})` : ''}`;

function evidenceLines({ evidence, evidence_total }: AssessedControl): string[] {
  const more = evidence_total - evidence.length;
  return [...evidence.map(evidenceLine), ...(more > 0 ? [`And ${more} more.`] : [])];
}

const fileLine = ({ collected_at, name, stale, sha256 }: EvidenceFile): string =>
  `${utcDay(collected_at)}, ${name}${stale ? ', stale' : ''} (SHA-256 ${sha256})`;

const CSV_HEADINGS = [
  'control_id',
  'group',
  'title',
  'priority',
  'applies_from',
  'result',
  'answer',
  'answered_at',
  'notes',
  'evidence_links',
  'scan_evidence',
  'disclaimer',
  'owner',
  'due_at',
  'files',
];

/** One row a control and nothing else, so that it sorts, filters and imports as a table. */
export function assessmentCsv({ controls, disclaimer }: AssessmentDetail): string {
  const rows = controls.map((control) => {
    const { id, group, title, priority, applies_from, result, answer } = control;
    const answered = [
      answer?.status,
      answer?.answered_at,
      answer?.notes,
      answer?.evidence_links.join('\n'),
    ];
    return [
      id,
      group,
      title,
      priority,
      applies_from,
      result,
      ...answered,
      evidenceLines(control).join('\n'),
      disclaimer,
      control.owner?.email,
      control.due_at,
      control.files.map(fileLine).join('\n'),
    ];
  });
  return csvDocument(CSV_HEADINGS, rows);
}

const lines = (parts: HtmlPart[]): Html[] => parts.map((part) => html`<div>${part}</div>`);

function controlRow(control: AssessedControl): HtmlPart[] {
  const { id, title, result, answer, owner, due_at, files } = control;
  const links = (answer?.evidence_links ?? []).map((url) => htmlLink(url));
  const notes = answer && html`<span class="verbatim">${answer.notes}</span>`;
  return [
    id,
    lines([title, owner && `Owner: ${owner.email}`, due_at && `Due ${printedDeadline(due_at)}`]),
    result.replace('_', ' '),
    answer && lines([`${answer.status.replace('_', ' ')}, ${utcDay(answer.answered_at)}`, notes]),
    lines([...files.map(fileLine), ...links, ...evidenceLines(control)]),
  ];
}

export function assessmentHtml(assessment: AssessmentDetail): string {
  const { score, coverage, use_cases, gaps, controls } = assessment;
  const tiers = use_cases.map((tier) => [
    tier.use_case,
    tier.risk_tier,
    lines([tier.article, tier.reason]),
    tier.matched_words.join(', '),
    tier.applies_from,
  ]);
  const gapRows = gaps.map(({ control_id, title, reason }) => [control_id, title, reason]);
  return printablePage(
    `${assessment.framework_name} assessment`,
    html`<p class="note">
        ${assessment.assessment_id}, as of ${utcDay(Date.now())}. ${assessment.disclaimer}
      </p>
      <p>
        <strong
          >Score: ${score === null ? 'none yet' : `${score} of 100`}. Coverage: ${coverage}%</strong
        >
        of ${controls.length} applicable controls have a result.
      </p>
      <p class="verbatim">${assessment.org_context}</p>
      <h2>Use cases under the EU AI Act</h2>
      ${htmlTable(['Use case', 'Indicative tier', 'Basis', 'Words matched', 'Applies from'], tiers)}
      <h2>First gaps</h2>
      ${htmlTable(['Control', 'What to do', 'Why it is open'], gapRows)}
      <h2>Controls</h2>
      ${htmlTable(['Control', 'What to do', 'Result', 'Answer', 'Evidence'], controls.map(controlRow))}`,
  );
}
