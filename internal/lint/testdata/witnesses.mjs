// The order that each module's finding gives, played against fakes. Each returns whether the bad outcome
// appeared, and is played unchanged on the corrected module.

import { EventEmitter } from 'node:events';

export const witnesses = {
  async 'place-search'({ load, outside }) {
    const getJson = outside();
    const { onSearchInput, search } = await load({ getJson, reactive: (value) => value });
    const [first, second] = [onSearchInput('ber'), onSearchInput('berlin')];
    getJson.calls[1].resolve([{ name: 'Berlin' }]);
    await second;
    getJson.calls[0].resolve([{ name: 'Bergen' }]);
    await first;
    return search.suggestions[0].title !== 'Berlin';
  },

  async 'page-store'({ load, outside, answerAll }) {
    const connect = outside();
    const { savePage } = await load({ MongoClient: { connect }, config: {} });
    const saves = [savePage({}), savePage({})];
    await answerAll([connect], () => ({ db: () => ({ collection: () => ({ insertOne: async () => ({}) }) }) }));
    await Promise.all(saves);
    return connect.calls.length > 1;
  },

  async 'editor-preferences'({ load, outside, answerAll }) {
    const storage = { get: outside(), set: outside() };
    const { setPreference } = await load({ storage });
    let stored = {};
    const writes = [setPreference('fontSize', 20), setPreference('mode', 'code')];
    await answerAll([storage.get, storage.set], (_key, value) => (stored = value ?? stored));
    await Promise.all(writes);
    return stored.fontSize !== 20 || stored.mode !== 'code';
  },

  async 'order-resolver'({ load, outside, turn }) {
    const [findForCustomer, track] = [outside(), outside()];
    const { resolveOrder } = await load({ GraphQLError: Error, orders: { findForCustomer }, carrier: { track } });
    // Without a listener, this event ends the process.
    let isUnhandled = false;
    const listener = () => (isUnhandled = true);
    process.on('unhandledRejection', listener);
    const call = resolveOrder(null, { id: 1 }, {}).catch(() => {});
    track.calls[0].reject(new Error('no carrier'));
    await turn();
    findForCustomer.calls[0].resolve({});
    await call;
    process.off('unhandledRejection', listener);
    return isUnhandled;
  },

  async 'label-registry'({ load, outside, stateOf }) {
    const listLabels = outside();
    const { getLabels } = await load({ registry: { listLabels, countLabels: async () => 0 }, logger: { warn() {} } });
    const call = getLabels('large');
    listLabels.calls[0].reject(new Error('too large'));
    return (await stateOf(call)) === 'rejected';
  },

  async 'receipt-printer'({ load, outside, answerAll }) {
    const printer = { waitUntilReady: outside(), write: outside(), cut: outside(), close: outside() };
    const { printReceipt } = await load({ openPrinter: async () => printer, formatMoney: String });
    const call = printReceipt({ number: 1, items: [], total: 0 });
    await answerAll([printer.waitUntilReady, printer.cut]);
    const closesUnderWrite = printer.close.calls.length > 0 && printer.write.calls.length > 0;
    await answerAll(Object.values(printer));
    await call;
    return closesUnderWrite;
  },

  async 'password-login'({ load, outside, answerAll }) {
    const compare = outside();
    const { logIn } = await load({ default: { compare }, users: { findByEmail: async () => ({ passwordHash: 'x' }) }, signToken: () => 'token' });
    const response = { status: () => response, json: (body) => body };
    const call = logIn({ body: { email: 'a@example.com', password: 'wrong' } }, response);
    await answerAll([compare], () => false);
    return 'token' in (await call);
  },

  async 'transcode-job'({ load, outside, answerAll, stateOf }) {
    const [encoder, update] = [new EventEmitter(), outside()];
    const { transcode } = await load({ startEncoder: () => encoder, jobs: { update } });
    const call = transcode(1, 'a.mov', 'a.mp4');
    encoder.emit('close', 0);
    await answerAll([update]);
    return (await stateOf(call)) === 'pending';
  },

  async 'never-settles'({ load, outside, stateOf }) {
    const download = outside();
    const { loadText } = await load({ download });
    // As in a browser, the rejection that is lost does not end the program.
    const listener = () => {};
    process.on('unhandledRejection', listener);
    const call = loadText('/a');
    download.calls[0].reject(new Error('offline'));
    const state = await stateOf(call);
    process.off('unhandledRejection', listener);
    return state === 'pending';
  },

  async 'too-late-for-event'({ load, outside, answerAll }) {
    const [form, isValid] = [new EventTarget(), outside()];
    const { guard } = await load({ isValid });
    guard(form);
    const isSent = form.dispatchEvent(new Event('submit', { cancelable: true }));
    await answerAll([isValid], () => false);
    return isSent;
  },

  async 'completed-twice'({ load, outside }) {
    const [readRecord, callback] = [outside(), outside()];
    const { loadName } = await load({ readRecord });
    loadName(1, callback);
    readRecord.calls[0].values[1](new Error('no record'));
    return callback.calls.length !== 1;
  },

  async 'sometimes-synchronous'({ load, outside, turn }) {
    const [readRecord, callback] = [outside(), outside()];
    const { loadRecord } = await load({ readRecord });
    loadRecord('owner', callback);
    loadRecord('guest', callback);
    const atOnce = callback.calls.length;
    readRecord.calls[0].values[1](null, {});
    await turn();
    return atOnce > 0 && callback.calls.length > atOnce;
  },

  async 'cleanup-races-start'({ load, outside }) {
    const [openCamera, close] = [outside(), outside()];
    const { start, stop } = await load({ openCamera });
    const starting = start();
    stop();
    openCamera.calls[0].resolve({ close });
    await starting;
    return close.calls.length === 0;
  },
};
