// One invented machine. Asking about it is an assumption.
const cores = 4;
const gigabyte = 2 ** 30;

const facts = {
  arch: () => 'x64',
  availableParallelism: () => cores,
  cpus: () => Array.from({ length: cores }, () => ({ model: 'CPU', speed: 3000, times: { user: 0, nice: 0, sys: 0, idle: 0, irq: 0 } })),
  freemem: () => 8 * gigabyte,
  homedir: () => '/home/user',
  hostname: () => 'localhost',
  loadavg: () => [0, 0, 0],
  machine: () => 'x86_64',
  networkInterfaces: () => ({ lo: [{ address: '127.0.0.1', netmask: '255.0.0.0', family: 'IPv4', mac: '00:00:00:00:00:00', internal: true, cidr: '127.0.0.1/8' }] }),
  platform: () => 'linux',
  release: () => '6.0.0',
  totalmem: () => 16 * gigabyte,
  type: () => 'Linux',
  uptime: () => 3600 + Math.floor(host.now() / 1000),
  version: () => '#1 SMP',
  userInfo: () => ({ uid: 1000, gid: 1000, username: 'user', homedir: '/home/user', shell: '/bin/sh' }),
};

/** By these a package only chooses among its defaults. */
const systemFacts = ['arch', 'platform', 'release', 'type'];

/** @type {Record<string, unknown>} */
const os = { EOL: '\n', devNull: '/dev/null', endianness: () => 'LE', tmpdir: () => '/tmp' };
for (const [name, fact] of Object.entries(facts)) {
  os[name] = () => {
    const { isUserAsking, mayMatter } = require('internal/setting');
    if (systemFacts.includes(name) ? isUserAsking() : mayMatter()) host.assume('node.invented-value', { name: `os.${name}()` });
    return fact();
  };
}

require('internal/lazily')(os, {
  constants() {
    const { table } = require('native/constants');
    return { UV_UDP_REUSEADDR: 4, errno: table('errno'), signals: table('signals'), priority: table('priority') };
  },
});

module.exports = host.guard(os, 'os', 'os');
