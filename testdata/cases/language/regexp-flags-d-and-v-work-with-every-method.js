// models: node
// Patterns with the flag d or v match, split and copy as others do.
const L = (f) => { try { console.log(f()) } catch (e) { console.log(e.name, e.message) } };
L(() => /(a)(?<n>b(c)?)\1/d.exec('xaba').indices); L(() => [...'a1b2'.matchAll(/[a-z](\d)/dg)].map((m) => m.indices[1])); L(() => /a/dgi.flags + /a/d + new RegExp(/a/d).hasIndices + /a/.hasIndices);
L(() => [/[\p{L}--[a-z]]/v.test('a'), /[\p{L}--[a-z]]/v.test('é'), /^[[a-z]&&[^aeiou]]+$/v.test('xyz'), 'abc'.match(/[\q{ab|c}x]/gv), /[^\d\-]/v.test('-')]); L(() => 'a,b'.split(/,/v)); L(() => 'aXb'.replace(/x/vi, '-')); L(() => /a/v); L(() => new RegExp('a', 'uv'));
L(() => /a/.constructor === RegExp); L(() => { const r = /a/; return RegExp(r) === r }); L(() => { class R extends RegExp {} return new R('a') instanceof R });
L(() => { const unused = /^\p{RGI_Emoji}$/v; return unused.flags }); L(() => ['😀', '👍🏽', '👨‍👩‍👧', '🇩🇪', '1️⃣', 'a', '1', '©', '😀😀', '❤️', '中'].map((t) => /^\p{RGI_Emoji}$/v.test(t)));
L(() => /^(?:\p{Default_Ignorable_Code_Point}|\p{Control}|\p{Mark}|\p{Surrogate})+$/v.test('\u200b'));
