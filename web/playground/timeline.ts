// The server's timeline page in a frame. It is spoken to as VS Code's panel speaks to it.

import { element, required } from '../../internal/timeline/page/dom';
import type { Lines, PageMessage, Update } from '../../internal/timeline/page/messages';
import frameStyle from './frame.css?text';
import { say } from './words';

/** From this width on, the editor is beside the timeline, whose own copy of the source can go. */
const besideEditor = matchMedia('(width >= 900px)');

export class Timeline {
  private readonly root = required('timeline');
  private frame: HTMLIFrameElement | undefined;
  /** What came while the page was still loading. */
  private latest: Update | undefined;

  constructor(private readonly onReveal: (lines: Lines | undefined) => void) {
    besideEditor.addEventListener('change', () => { this.dress(); });
  }

  /** Shows a trace. A page that is open gets only the data, and keeps its place. */
  show({ html, data }: { html: string; data: string }): void {
    if (this.frame) {
      this.post({ type: 'data', data });
      return;
    }
    const host = { postMessage: (message: PageMessage) => { this.receive(message); } };
    this.frame = Object.assign(element('iframe', { title: say('playground.timeline'), srcdoc: html }), { host });
    this.root.replaceChildren(this.frame);
  }

  showProblem(message: string): void {
    if (this.frame) {
      this.post({ type: 'problem', message });
    } else {
      this.root.replaceChildren(element('p', { class: 'empty' }, message));
    }
  }

  /** Makes the next trace start at its first step. */
  clear(): void {
    this.frame = this.latest = undefined;
    this.root.replaceChildren();
    this.onReveal(undefined);
  }

  /** Gives the page the playground's theme and layout. */
  dress(): void {
    const body = this.frame?.contentDocument?.body;
    if (body) {
      body.dataset.vscodeThemeKind = document.documentElement.dataset.theme;
      body.classList.toggle('beside-editor', besideEditor.matches);
    }
  }

  private post(update: Update): void {
    this.latest = update;
    this.frame?.contentWindow?.postMessage(update, location.origin);
  }

  private receive(message: PageMessage): void {
    const inner = this.frame?.contentWindow as typeof window | null | undefined;
    if (message.type === 'reveal') {
      this.onReveal(message.lines);
    } else if (inner) {
      // The page's policy allows no further style element.
      const sheet = new inner.CSSStyleSheet();
      sheet.replaceSync(frameStyle);
      inner.document.adoptedStyleSheets = [sheet];
      this.dress();
      if (this.latest) {
        this.post(this.latest);
      }
    }
  }
}
