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
  platform: () => 'linux',
  release: () => '6.0.0',
  totalmem: () => 16 * gigabyte,
  type: () => 'Linux',
  uptime: () => 3600 + Math.floor(host.now() / 1000),
  userInfo: () => ({ uid: 1000, gid: 1000, username: 'user', homedir: '/home/user', shell: '/bin/sh' }),
};

/** @type {Record<string, unknown>} */
const os = { EOL: '\n', devNull: '/dev/null', endianness: () => 'LE', tmpdir: () => '/tmp' };
for (const [name, fact] of Object.entries(facts)) {
  os[name] = () => {
    host.assume('node.invented-value', { name: `os.${name}()` });
    return fact();
  };
}

module.exports = host.guard(os, 'os', 'os');
