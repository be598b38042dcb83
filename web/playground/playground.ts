// Keeps the editor, the panes beside it and the server in step.

import type { CodeAction, Diagnostic, TextDocumentContentChangeEvent } from 'vscode-languageserver-protocol';
import { required } from '../../internal/timeline/page/dom';
import { messageOf, timelineCommand } from './client';
import type { Client, Status, Subject } from './client';
import { Editor } from './editor';
import { showFindings } from './findings';
import { Guess } from './guess';
import type { Shared } from './link';
import { Timeline } from './timeline';
import { language } from './words';

/** How long typing must pause before the timeline is drawn again. Hints do not wait. */
const typingPause = 400;

export type Choices = Omit<Shared, 'code'>;

export class Playground {
  readonly timeline = new Timeline((lines) => { this.editor.showRunning(lines); });
  private readonly editor: Editor;
  private readonly guess: Guess;
  private client: Client | undefined;
  private choices: Choices = { kind: 'js', runtime: 'all', guess: false };
  /** While the learner is guessing, everything that holds the answer is hidden. */
  private stage: 'guessing' | 'judged' | 'stepping' = 'stepping';
  /** The finding whose witness the timeline shows, in place of the program's own run. */
  private witness: Subject | undefined;
  private findings: Diagnostic[] = [];
  private pause: number | undefined;

  constructor(private readonly listener: { onEdit(): void; nextExample(): void }) {
    this.editor = new Editor(required('editor'), {
      onEdit: (changes) => { this.edited(changes); },
      explain: async (position) => (this.stage === 'guessing' ? null : this.client?.hover(position)),
    });
    this.guess = new Guess({
      check: (guess) => { void this.check(guess); },
      showTimeline: () => { this.enter('stepping'); },
      nextExample: () => { listener.nextExample(); },
    });
    required('leave-witness').addEventListener('click', () => { this.showSubject(undefined); });
  }

  get shared(): Shared {
    return { ...this.choices, code: this.editor.code };
  }

  connect(client: Client): void {
    this.client = client;
    this.choose({});
  }

  open({ code, ...choices }: Shared): void {
    this.editor.open(code);
    this.guess.clear();
    this.choose(choices);
  }

  /** Starts over on the same text: with other choices, or in another language. */
  choose(choices: Partial<Choices>): void {
    this.choices = { ...this.choices, ...choices };
    this.editor.configure(this.choices.kind);
    this.client?.open(this.shared, language());
    this.timeline.clear();
    this.witness = undefined;
    this.findings = [];
    this.showStatus({ text: '', detail: '' });
    this.enter(this.choices.guess ? 'guessing' : 'stepping');
  }

  showStatus({ text, detail }: Status): void {
    required('status-text').textContent = text;
    required('status-detail').textContent = detail;
  }

  showFindings(findings: Diagnostic[]): void {
    if (JSON.stringify(findings) !== JSON.stringify(this.findings)) {
      this.findings = findings;
      this.drawFindings();
      void this.drawPane();
    }
  }

  private enter(stage: typeof this.stage): void {
    this.stage = document.body.dataset.stage = stage;
    this.editor.showHints([]);
    this.drawFindings();
    void this.drawHints();
    void this.drawPane();
  }

  private edited(changes: TextDocumentContentChangeEvent[]): void {
    this.client?.change(changes);
    void this.drawHints();
    clearTimeout(this.pause);
    this.pause = setTimeout(() => {
      if (this.stage === 'judged') {
        this.stage = document.body.dataset.stage = 'stepping';
      }
      if (this.witness) {
        this.showSubject(undefined);
      } else {
        void this.drawPane();
      }
      this.listener.onEdit();
    }, typingPause);
  }

  private async drawHints(): Promise<void> {
    document.body.classList.toggle('busy', this.client !== undefined);
    const hints = await this.client?.hints();
    if (hints) {
      document.body.classList.remove('busy');
      this.editor.showHints(this.stage === 'guessing' ? [] : hints);
    }
  }

  private drawFindings(): void {
    const shown = this.stage === 'guessing' ? [] : this.findings;
    this.editor.showFindings(shown);
    showFindings(shown, {
      select: (range) => { this.editor.select(range); },
      fixes: async (finding) => this.client?.fixes(finding),
      run: (action) => { this.run(action); },
    });
  }

  private async drawPane(): Promise<void> {
    const { stage, witness } = this;
    const isWanted = (): boolean => stage === this.stage && witness === this.witness;
    required('witness').hidden = !witness;
    try {
      if (stage === 'guessing') {
        const quiz = await this.client?.quiz();
        if (quiz && isWanted()) {
          this.guess.show(quiz);
        }
      } else if (stage === 'stepping') {
        const page = await this.client?.timeline(witness ?? await this.ownSubject());
        if (page && isWanted()) {
          this.timeline.show(page);
        }
      }
    } catch (error) {
      if (isWanted()) {
        (stage === 'guessing' ? this.guess : this.timeline).showProblem(messageOf(error));
      }
    }
  }

  /** Of a program that only declares functions, there is more to see in its bug, or else in the function at the cursor. */
  private async ownSubject(): Promise<Subject> {
    const [finding] = this.findings;
    const fixes = finding && await this.client?.prints() === false ? await this.client?.fixes(finding) : [];
    const witness = fixes?.find(({ command }) => command?.command === timelineCommand)?.command?.arguments?.[0] as Subject | undefined;
    return witness ?? { position: this.editor.cursor };
  }

  private async check(guess: string[]): Promise<void> {
    try {
      const quiz = await this.client?.quiz(guess);
      if (quiz && this.stage === 'guessing') {
        this.enter('judged');
        this.guess.show(quiz);
      }
    } catch (error) {
      this.guess.showProblem(messageOf(error));
    }
  }

  private run({ edit, command }: CodeAction): void {
    if (command?.command === timelineCommand) {
      this.showSubject(command.arguments?.[0] as Subject);
      required('side').scrollIntoView({ behavior: 'smooth', block: 'nearest' });
    } else {
      this.editor.apply(Object.values(edit?.changes ?? {}).flat());
    }
  }

  private showSubject(witness: Subject | undefined): void {
    this.witness = witness;
    this.stage = document.body.dataset.stage = 'stepping';
    this.timeline.clear();
    void this.drawPane();
  }
}
