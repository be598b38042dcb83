// The date on which a program starts is invented, so a program that asks for it rests on an assumption.
// Minutes and seconds are left alone, since programs use them to measure time.

const { getTime } = Date.prototype;
const day = 24 * 60 * 60 * 1000;
/** @type {any} */
const prototype = Date.prototype;

for (const part of ['FullYear', 'Month', 'Date', 'Day', 'Hours']) {
  for (const name of [`get${part}`, `getUTC${part}`]) {
    const original = prototype[name];
    prototype[name] = {
      [name]() {
        const sinceStart = getTime.call(this) - host.epoch;
        if (sinceStart >= 0 && sinceStart < day) host.assume('The program starts at midnight UTC on 1 January 2026.');
        return original.call(this);
      },
    }[name];
  }
}
