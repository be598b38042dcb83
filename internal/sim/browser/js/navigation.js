// location and history, as far as the document stays the same. Nobody knows where the page will be
// served, so a part of the address is an assumption until the program has set it.

const { Event, fire, hooks, sendNow } = require('event-target');
const { newPipe } = require('in-order');
const { expose, exception, internal, refuseConstruction } = require('interface');
const page = require('native/page');
const tasks = require('native/tasks');
const { parse, update } = require('native/web-url');
const { defineEvent } = require('window-events');

/** @import { Send } from 'dom/types' */
/** @import { Parts } from 'native/web-url' */
/** @typedef {{address: Parts, state: unknown, known: string[]}} Entry */

const PopStateEvent = defineEvent('PopStateEvent', Event, { state: /** @type {unknown} */ (null) });
const HashChangeEvent = defineEvent('HashChangeEvent', Event, { oldURL: '', newURL: '' });

/** @type {Entry[]} */
const entries = [{ address: /** @type {Parts} */ (parse(page.url)), state: null, known: [] }];
let position = 0;

const current = () => entries[position];

/** @param {Parts} address */
const withoutFragment = ({ href }) => href.replace(/#.*/, '');

/**
 * @param {Entry} entry
 * @param {boolean} replaces
 */
function commit(entry, replaces) {
  if (replaces) entries[position] = entry;
  else entries.splice(++position, Infinity, entry);
}

/**
 * @param {Entry} left
 * @param {Send} send
 * @param {() => void} [scroll]
 */
function announce({ address: old }, send, scroll) {
  const { address, state } = current();
  send(globalThis, new PopStateEvent('popstate', { state }));
  scroll?.();
  if (old.hash === address.hash || withoutFragment(old) !== withoutFragment(address)) return;
  tasks.event('hashchange', () => fire(globalThis, new HashChangeEvent('hashchange', { oldURL: old.href, newURL: address.href })));
}

/**
 * Goes to an address if only its fragment is new, and says whether it did.
 * @param {string} reference
 * @param {{send?: Send, replaces?: boolean}} options
 */
function goToFragment(reference, { send = sendNow, replaces = false }) {
  const [left, address] = [current(), parse(reference, current().address.href)];
  if (!address || !reference.includes('#') || withoutFragment(address) !== withoutFragment(left.address)) return false;
  commit({ address, state: null, known: [...left.known, 'hash'] }, replaces || address.href === left.address.href);
  announce(left, send, () => require('dom/fragment').reveal(address.hash.slice(1), send));
  return true;
}

/**
 * Until the page has loaded, a script's navigation adds nothing to the history.
 * @param {unknown} reference
 */
function navigate(reference, replaces = false) {
  page.watchLoading();
  const isLoading = page.isLoading() || (hooks.currentEvent instanceof Event && hooks.currentEvent.type === 'load');
  if (!goToFragment(`${reference}`, { replaces: replaces || isLoading })) host.stop('browser.navigation');
}

/** @param {unknown} value */
function setHash(value) {
  const { address } = current();
  const { hash } = update(address.href, 'hash', `${value}`);
  if (hash !== address.hash) navigate(hash || '#');
}

/** @param {keyof Parts | 'origin'} part */
function read(part) {
  const { address, known } = current();
  // A package takes the whole address as a base for others. One that routes reads the path, the query or the fragment.
  const isBase = !/^(pathname|search|hash)$/.test(part) && page.isPackageCalling();
  if (!known.includes(part) && !isBase) host.assume('browser.address', { address: page.url });
  return part === 'origin' ? `${address.protocol}//${address.host}` : address[part];
}

class Location {
  /** @param {symbol} key */
  constructor(key) {
    refuseConstruction(key, 'Location');
    for (const part of /** @type {const} */ (['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'])) {
      Object.defineProperty(this, part, {
        enumerable: true,
        get: () => read(part),
        set(value) {
          if (part === 'hash') setHash(value);
          else navigate(part === 'href' ? value : '');
        },
      });
    }
  }

  /** @param {unknown} address */
  assign(address) { navigate(address); }

  /** @param {unknown} address */
  replace(address) { navigate(address, true); }

  reload() { navigate(''); }
  toString() { return read('href'); }
}

/**
 * @param {'pushState' | 'replaceState'} method
 * @param {unknown} data
 * @param {unknown} url
 */
function addState(method, data, url) {
  const [left, reference] = [current(), `${url ?? ''}`];
  const state = require('structured-clone').clone(data, [], ['History', method]);
  const address = reference === '' ? left.address : parse(reference, left.address.href);
  if (address?.host !== left.address.host) {
    throw exception('SecurityError', `Failed to execute '${method}' on 'History': A history state object with URL '${address?.href ?? reference}' cannot be created in a document with origin 'http://${left.address.host}' and URL '${left.address.href}'.`);
  }
  const given = reference === '' ? [] : ['hash', ...(reference.startsWith('#') ? [] : ['search']), ...(reference.startsWith('/') ? ['pathname'] : [])];
  commit({ address, state, known: [...left.known, ...given] }, method === 'replaceState');
}

/** The history is kept by the browser's main process. */
const askBrowser = newPipe('event', 0.5, 50);

/** @param {number} delta */
function traverse(delta) {
  if (delta === 0) host.stop('browser.navigation');
  askBrowser('popstate', () => {
    const left = current();
    if (position + delta < 0) host.stop('browser.history-start');
    if (position + delta >= entries.length) return;
    position += delta;
    announce(left, fire);
  });
}

class History {
  /** @param {symbol} key */
  constructor(key) {
    refuseConstruction(key, 'History');
    this.scrollRestoration = 'auto';
  }

  get state() { return current().state; }

  get length() {
    host.assume('browser.history-length');
    return entries.length;
  }

  /**
   * @param {unknown} state
   * @param {unknown} _title
   * @param {unknown} [url]
   */
  pushState(state, _title, url) { addState('pushState', state, url); }

  /**
   * @param {unknown} state
   * @param {unknown} _title
   * @param {unknown} [url]
   */
  replaceState(state, _title, url) { addState('replaceState', state, url); }

  go(delta = 0) { traverse(Math.trunc(delta) || 0); }
  back() { traverse(-1); }
  forward() { traverse(1); }
}

expose({ Location, History });

/**
 * The location of a frame or a worker, which can only be read.
 * @param {string} reference
 */
function fixedLocation(reference) {
  const address = parse(reference, page.url) ?? host.stop('browser.frame-navigation');
  const navigate = () => host.stop('browser.frame-navigation');
  const fixed = { assign: navigate, replace: navigate, reload: navigate, toString: () => Reflect.get(fixed, 'href') };
  for (const part of /** @type {const} */ (['href', 'origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash'])) {
    Object.defineProperty(fixed, part, {
      get() {
        if (address.protocol === 'http:' && part !== 'search' && part !== 'hash') host.assume('browser.address', { address: page.url });
        return part === 'origin' ? new (require('url').URL)(address.href).origin : address[part];
      },
      set: navigate,
    });
  }
  return fixed;
}

module.exports = { fixedLocation, Location, History, PopStateEvent, HashChangeEvent, location: new Location(internal), history: new History(internal), goToFragment };
