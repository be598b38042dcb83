// models: node
// The helper that replaces await takes as many microtasks, and fields are assignments by default.
const note = (label: string) => (..._: unknown[]) => console.log('decorates', label) as any;
@note('class')
class Task {
  @note('field') declared?: string;
  constructor(@note('parameter') private label: string) {}
  async run() {
    console.log(await this.label, 'declared' in this);
    return Promise.resolve('returned');
  }
}
new Task('awaited').run().then(console.log);
console.log('strict', (function (this: unknown) { return this === undefined; })());
let turns = Promise.resolve();
for (let turn = 1; turn <= 5; turn++) turns = turns.then(() => console.log('microtask', turn));
