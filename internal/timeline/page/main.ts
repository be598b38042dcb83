// The timeline page. It wires the controls and the keyboard to the player.

import type { Data } from './data';
import { required } from './dom';
import { followTheme, listenForUpdates } from './host';
import { Player } from './player';
import { say } from './words';

followTheme(required('theme'));
const player = new Player(JSON.parse(required('data').textContent) as Data);

/** Each action, with the element and the key that trigger it. */
const controls: [id: string, key: string, action: () => void][] = [
  ['start', 'Home', () => { player.goTo(0); }],
  ['previous-log', 'Shift+ArrowLeft', () => { player.stepByLog(-1); }],
  ['previous', 'ArrowLeft', () => { player.step(-1); }],
  ['play', ' ', () => { player.togglePlay(); }],
  ['next', 'ArrowRight', () => { player.step(1); }],
  ['next-log', 'Shift+ArrowRight', () => { player.stepByLog(1); }],
  ['end', 'End', () => { player.goTo(Infinity); }],
  ['verdict', 'p', () => { player.goToParting(); }],
  ['compare', 'c', () => { player.toggleComparison(); }],
  ['cut', 'End', () => { player.goTo(Infinity); }],
];

for (const [id, , action] of controls) {
  required(id).addEventListener('click', action);
}

addEventListener('keydown', (event) => {
  const key = event.shiftKey ? `Shift+${event.key}` : event.key;
  const action = controls.find((control) => control[1] === key)?.[2];
  const spaceIsTaken = key === ' ' && event.target instanceof Element && event.target.matches('button, summary');
  if (action && !spaceIsTaken && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
});

// A button keeps the focus only when the keyboard gave it, so that Space still plays after a click.
addEventListener('click', (event) => {
  if (event.detail > 0 && document.activeElement instanceof HTMLButtonElement) {
    document.activeElement.blur();
  }
});

required('speed').addEventListener('change', ({ target }) => {
  player.setSpeed(Number((target as HTMLSelectElement).value));
});

const problem = required('problem');
listenForUpdates(
  (data) => { player.load(data); },
  (message) => {
    problem.hidden = message === undefined;
    problem.textContent = say('page.earlier-version', { problem: message ?? '' });
  },
);
