const { zoneAt } = require('native/intl');

/** In en-US only the zones of North America have short names. @type {Record<string, string | undefined>} */
const americanZones = { E: 'Eastern', C: 'Central', M: 'Mountain', P: 'Pacific', AK: 'Alaska', A: 'Atlantic' };

class TimeZone {
  #fixedOffset;

  /** @param {string} [given] */
  constructor(given = 'UTC') {
    const [, sign, hours, minutes = '00'] = /^([+-])(\d\d):?(\d\d)?$/.exec(given) ?? [];
    const spelt = `${given}`.toLowerCase().replace(/(?<![a-z])[a-z]/g, (first) => first.toUpperCase());
    const name = /^(Etc\/)?(UTC|GMT)$/i.test(given) ? 'UTC' : sign ? `${sign}${hours}:${minutes}` : [`${given}`, spelt].find((each) => zoneAt(each, 0));
    if (!name) throw new RangeError(`Invalid time zone specified: ${given}`);
    this.name = name;
    this.#fixedOffset = sign ? Number(`${sign}1`) * (3600 * Number(hours) + 60 * Number(minutes)) : undefined;
  }

  /** Gives the seconds that its clocks are ahead of UTC. @param {number} time */
  offsetAt(time) {
    return this.#fixedOffset ?? zoneAt(this.name, time)?.[1] ?? 0;
  }

  /** @param {number} time @param {string} form */
  nameAt(time, form) {
    const offset = this.offsetAt(time) / 60;
    const [hours, minutes] = [Math.trunc(Math.abs(offset) / 60), `${Math.trunc(Math.abs(offset) % 60)}`.padStart(2, '0')];
    const prefix = offset < 0 ? 'GMT-' : 'GMT+';
    const shortOffset = `${prefix}${hours}${minutes === '00' ? '' : `:${minutes}`}`;
    if (form === 'shortOffset') return shortOffset;
    if (form === 'longOffset') return `${prefix}${`${hours}`.padStart(2, '0')}:${minutes}`;
    if (this.name === 'UTC') return form === 'short' ? 'UTC' : 'Coordinated Universal Time';
    const [abbreviation = ''] = zoneAt(this.name, time) ?? [];
    const area = /^(America|US|Canada)\/(?!Havana)/.test(this.name) && americanZones[abbreviation.replace(/[SD]T$/, '')];
    if (area) return form === 'short' ? abbreviation : `${area} ${abbreviation.endsWith('DT') ? 'Daylight' : 'Standard'} Time`;
    if (form === 'long' || /^H[SD]T$/.test(abbreviation)) host.assume('engine.ignored-option', { api: 'Intl.DateTimeFormat', option: `timeZoneName: ${form}` });
    return abbreviation === 'GMT' ? 'GMT' : shortOffset;
  }
}

module.exports = { TimeZone };
