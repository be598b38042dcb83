// The findings under the editor, each with the steps that bring it about and what can be done.

import type { CodeAction, Diagnostic, Range } from 'vscode-languageserver-protocol';
import { button, element, required } from '../../internal/timeline/page/dom';
import { say } from './words';

export interface FindingActions {
  select(range: Range): void;
  fixes(finding: Diagnostic): Promise<CodeAction[] | undefined>;
  run(action: CodeAction): void;
}

export function showFindings(findings: Diagnostic[], actions: FindingActions): void {
  const place = (range: Range): HTMLElement =>
    button({ class: 'place' }, () => { actions.select(range); }, say('playground.line', { line: range.start.line + 1 }));

  required('findings').replaceChildren(...findings.map((finding) => {
    const buttons = element('div', { class: 'actions' });
    void actions.fixes(finding).then((fixes = []) => {
      const own = fixes.filter((fix) => fix.diagnostics?.some(({ code }) => code === finding.code) ?? true);
      buttons.append(...own.map((fix) => button({ class: 'plain' }, () => { actions.run(fix); }, fix.title)));
    });
    const steps = (finding.relatedInformation ?? []).map(({ message, location }) => element('li', {}, message, ' ', place(location.range)));
    return element('li', { class: 'finding', 'data-colour': (finding.severity ?? 2) <= 2 ? 'warning' : 'network' },
      element('p', {}, element('span', { class: 'badge' }, String(finding.code)), ' ', typeof finding.message === 'string' ? finding.message : finding.message.value, ' ', place(finding.range)),
      steps.length > 0 && element('details', {}, element('summary', {}, say('playground.how')), element('ul', {}, ...steps)),
      buttons,
    );
  }));
}
