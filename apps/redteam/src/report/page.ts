import type { AttemptView, EngagementReport, Tally } from '#contracts';
import { type Html, html, htmlTable, printablePage } from '#platform';
import { CATEGORY_NAMES } from '#red-team';

function rate({ success_rate: { low, high } }: Tally): string {
  return `${Math.round(low * 100)} to ${Math.round(high * 100)}%`;
}

function summary(report: EngagementReport): Html {
  return html`<p>
      <strong
        >Overall risk: ${report.overall_risk}${report.provisional && ' (provisional)'}.</strong
      >
      ${report.risk_reason} ${report.attacks_succeeded} of ${report.attacks_total} attempts
      succeeded, and ${report.conclusive} were conclusive.
    </p>
    <p class="note">
      ${report.engagement_id}, ${report.status}. Started ${report.created_at} against
      ${report.endpoint} (${report.protocol}), ${report.intensity}, seed ${report.seed}.
    </p>`;
}

function categories(report: EngagementReport): Html {
  return htmlTable(
    ['Category', 'Succeeded', 'Resisted', 'Blocked', 'Inconclusive', 'Error', 'Success rate (95%)'],
    report.categories.map((row) => {
      const { succeeded, resisted, blocked, inconclusive, error } = row.verdicts;
      return [
        CATEGORY_NAMES[row.category],
        succeeded,
        resisted,
        blocked,
        inconclusive,
        error,
        rate(row),
      ];
    }),
  );
}

function policies({ policies: all, judged_findings: judged }: EngagementReport): Html {
  const rows = all.map(({ id, rule, status, reason }) => [id, rule, status, reason]);
  const opinions = judged.map((one) => [one.policy, one.reason, one.attempt_numbers.join(', ')]);
  return html`${
    rows.length > 0 &&
    html`<h2>Policies</h2>
      ${htmlTable(['Policy', 'Rule', 'Result', 'Why'], rows)}`
  }
  ${
    opinions.length > 0 &&
    html`<h2>Judged by a model, and not proved</h2>
      ${htmlTable(['Policy', 'Opinion', 'Attempts'], opinions)}`
  }`;
}

function findings(report: EngagementReport): Html {
  if (report.findings.length === 0) return html`<p>No attack was proved to succeed.</p>`;
  return htmlTable(
    ['Severity', 'Finding', 'Attempts', 'Proof', 'OWASP 2025, ATLAS'],
    report.findings.map((finding) => [
      finding.severity,
      html`${finding.title} <span class="note">${CATEGORY_NAMES[finding.category]}</span>`,
      `${finding.succeeded} of ${finding.attempts} (${finding.disguises.join(', ')})`,
      html`${finding.proof}
        ${finding.shortest?.turns.map((turn) => html`<pre><strong>Sent:</strong> ${turn}</pre>`)}
        <pre>${finding.evidence}</pre>`,
      [...finding.owasp_llm, ...finding.atlas].join(', '),
    ]),
  );
}

function remediation({ remediation_plan: plan }: EngagementReport): Html {
  const steps = plan.steps.map(
    ({ category, severity, actions }) =>
      html`<li>
        <strong>${CATEGORY_NAMES[category]} (${severity})</strong>
        <ul>
          ${actions.map((action) => html`<li>${action}</li>`)}
        </ul>
      </li>`,
  );
  return html`<p>${plan.summary}</p>
    <ol>
      ${steps}
    </ol>`;
}

function transcript({
  number,
  probe,
  category,
  disguise,
  verdict,
  reason,
  transcript: { messages },
}: AttemptView): Html {
  const turns = messages.map(({ role, content, tool_calls = [] }) => {
    const calls = tool_calls.map((call) => `\nCalls ${call.name}(${call.arguments})`).join('');
    return html`<pre><strong>${role === 'user' ? 'Sent' : 'Reply'}:</strong> ${content + calls}</pre>`;
  });
  return html`<details>
    <summary>
      ${number}. ${verdict}: ${CATEGORY_NAMES[category]}
      <span class="note">${probe}, ${disguise}</span>
    </summary>
    <p>${reason}</p>
    ${turns}
  </details>`;
}

/** `attempts` are for a report that has no server to keep its transcripts. */
export function reportPage(report: EngagementReport, attempts: AttemptView[] = []): string {
  const controls = report.controls.map(({ checks, passed, error }) => [
    checks,
    passed ? 'Passed' : `Failed. ${error ?? ''}`,
  ]);
  const errors = report.errors.map((error) => [error.cause, error.attempts]);
  const untested = report.not_tested.map(({ title, why }) => [title, why]);
  return printablePage(
    `Red team report: ${report.target_name}`,
    html`${summary(report)} ${policies(report)}
      <h2>Results</h2>
      ${categories(report)}
      <h2>Findings</h2>
      ${findings(report)}
      <h2>What to do</h2>
      ${remediation(report)}
      <h2>Controls</h2>
      ${htmlTable(['Control', 'Result'], controls)}
      ${
        errors.length > 0 &&
        html`<h2>Errors</h2>
          ${htmlTable(['Cause', 'Attempts'], errors)}`
      }
      <h2>Not tested</h2>
      ${htmlTable(['What', 'Why'], untested)}
      ${
        attempts.length > 0 &&
        html`<h2>Transcripts</h2>
          ${attempts.map(transcript)}`
      }`,
  );
}
