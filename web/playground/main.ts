// The playground's page. It wires the controls and the address to the playground, and loads the server.

import { element, required } from '../../internal/timeline/page/dom';
import { Client, messageOf } from './client';
import { examples } from './examples';
import type { Example } from './examples';
import { Gallery } from './gallery';
import { readLink, writeLink } from './link';
import type { Shared } from './link';
import { load } from './load';
import { Playground } from './playground';
import type { Choices } from './playground';
import { recall, remember } from './preferences';
import { language, languages, say, useLanguage } from './words';

const kindMenu = required('kind') as HTMLSelectElement;
const runtimeMenu = required('runtime') as HTMLSelectElement;
const languageMenu = required('language') as HTMLSelectElement;
const guessSwitch = required('guess-first') as HTMLInputElement;

useLanguage([recall('language') ?? '', ...navigator.languages]);
const playground = new Playground({ onEdit: () => { void record(); }, nextExample: () => { gallery.step(1); } });
const gallery = new Gallery((example) => { void openExample(example); });

function notify(notice: string): void {
  required('notice').hidden = notice === '';
  required('notice-text').textContent = notice;
}

/** Puts the program into the address. */
async function record(): Promise<void> {
  const shared = playground.shared;
  const link = await writeLink(shared);
  if (JSON.stringify(shared) === JSON.stringify(playground.shared)) {
    history.replaceState(null, '', link);
  }
}

function open(shared: Shared): void {
  playground.open(shared);
  gallery.recognise(shared.code);
  showChoices();
}

/** An example gets its own entry in the history, so that Back returns to what was typed before. */
async function openExample({ code, kind, runtime }: Example): Promise<void> {
  const shared = { code, kind, runtime, guess: playground.shared.guess };
  const [before, after] = [writeLink(playground.shared), writeLink(shared)];
  notify('');
  open(shared);
  const links = await Promise.all([before, after]);
  history.replaceState(null, '', links[0]);
  history.pushState(null, '', links[1]);
}

async function openAddress(): Promise<void> {
  const linked = location.hash.length > 1 ? await readLink(location.hash) : undefined;
  const faults = { 'newer': say('playground.link-newer'), 'damaged': say('playground.link-damaged'), 'too-large': say('playground.link-too-large') };
  notify(typeof linked === 'string' ? faults[linked] : '');
  const { code, kind, runtime } = examples()[0] as Example;
  open(typeof linked === 'object' ? linked : { code, kind, runtime, guess: false });
}

function choose(choices: Partial<Choices>): void {
  playground.choose(choices);
  showChoices();
  void record();
}

function showChoices(): void {
  const { kind, runtime, guess } = playground.shared;
  kindMenu.value = kind;
  runtimeMenu.value = runtime;
  guessSwitch.checked = guess;
  for (const option of runtimeMenu.options) {
    option.disabled = kind === 'html' && option.value !== 'browser';
  }
}

function useTheme(theme: string): void {
  document.documentElement.dataset.theme = theme;
  playground.timeline.dress();
}

async function share(): Promise<void> {
  await record();
  try {
    await navigator.clipboard.writeText(location.href);
    required('share').classList.add('done');
    setTimeout(() => { required('share').classList.remove('done'); }, 2000);
  } catch {
    notify(say('playground.copy-address'));
  }
}

function fail(failure: string): void {
  document.body.dataset.server = 'failed';
  required('loading-text').textContent = failure;
}

async function startServer(): Promise<void> {
  const progress = required('progress') as HTMLProgressElement;
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  const loaded = await load((bytes, total) => {
    progress.value = bytes / total;
    required('loading-text').textContent = bytes < total
      ? say('playground.downloading', { done: megabytes(bytes), total: megabytes(total) })
      : say('playground.starting');
  });
  progress.removeAttribute('value');
  playground.connect(new Client(loaded.module, language(), {
    onStart: () => {
      document.body.dataset.server = 'running';
      // A browser offers no storage to a page that came over plain HTTP, or in some private windows.
      loaded.keep().then(() => { required('offline').hidden = false; }, (error: unknown) => { console.info(error); });
    },
    onStatus: (status) => { playground.showStatus(status); },
    onFindings: (findings) => { playground.showFindings(findings); },
    onCrash: (cause) => { fail(say('playground.crashed', { cause })); },
  }));
}

kindMenu.addEventListener('change', () => {
  const kind = kindMenu.value as Shared['kind'];
  choose(kind === 'html' ? { kind, runtime: 'browser' } : { kind });
});
runtimeMenu.addEventListener('change', () => { choose({ runtime: runtimeMenu.value as Shared['runtime'] }); });
guessSwitch.addEventListener('change', () => { choose({ guess: guessSwitch.checked }); });

languageMenu.append(...languages().map(({ tag, name }) => element('option', { value: tag, lang: tag }, name)));
languageMenu.value = language();
languageMenu.addEventListener('change', () => {
  remember('language', languageMenu.value);
  useLanguage([languageMenu.value]);
  gallery.draw();
  playground.choose({});
});

useTheme(recall('theme') ?? (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light'));
required('theme').addEventListener('click', () => {
  const theme = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
  remember('theme', theme);
  useTheme(theme);
});

required('share').addEventListener('click', () => { void share(); });
required('close-notice').addEventListener('click', () => { notify(''); });
required('retry').addEventListener('click', () => { location.reload(); });
addEventListener('hashchange', () => { void openAddress(); });

openAddress().then(startServer).catch((error: unknown) => { fail(say('playground.not-loaded', { cause: messageOf(error) })); });
