import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mentionRewriter } from '../../src/core/text/mentions';
import { suggestTargets } from '../../src/core/text/target-suggestions';

const rewrite = (names: string, text: string) => {
  const [name, ...aliases] = names.split('|');
  return mentionRewriter({ name, aliases })(text);
};

test.each([
  ['Pepsi', 'I love PEPSI!', 'I love PEPSI!'],
  ['Coca-Cola|Coke', "Coke's new can, by coca cola", "Coca-Cola's new can, by Coca-Cola"],
  ['Acme Rail', '@AcmeRailHelp you are late', 'Acme Rail Help you are late'],
  ['Acme Airlines', '@AcmeAir where is my bag', 'Acme Airlines where is my bag'],
  ['Robinhood', 'time to #BoycottRobinhood #deleterobinhood', 'time to Boycott Robinhood delete Robinhood'],
  ['@united', 'thanks United', 'thanks United'],
  ['Beyoncé', 'beyonce was great', 'Beyoncé was great'],
  ['Nestle', 'Nestlé again', 'Nestle again'],
  ["McDonald's", 'McDonalds or McDonald’s', "McDonald's or McDonald's"],
  ['AT&T', 'AT&amp;T is down', 'AT&T is down'],
  ['C++', 'I like C++.', 'I like C++.'],
  ['iPhone', 'iPhones break', 'iPhone break'],
  ['Barack Obama', 'President Obama spoke', 'President Barack Obama spoke'],
  ['US', 'the US is big', 'the US is big'],
])('%s is found in "%s"', (names, text, expected) => {
  expect(rewrite(names, text)).toBe(expected);
});

test.each([
  ['Apple', 'pineapple at @Applebees'],
  ['Trump', 'my #trumpet'],
  ['Acme', 'see https://acme.example/acme'],
  ['Acme', 'RT @acme: lovely day'],
  ['US', 'come with us'],
  ['C++', 'vitamin C'],
  ['Barack Obama', 'I saw Michelle Obama'],
  ['Acme Airlines', 'Airlines are all alike'],
  ['.', 'any. text'],
])('%s is not found in "%s"', (names, text) => {
  expect(rewrite(names, text)).toBeUndefined();
});

test('a hashtag of two thousand words is searched to its end', () => {
  expect(rewrite('Acme Rail', `#${'Ab'.repeat(1990)}AcmeRail`)).toMatch(/ Ab Acme Rail$/);
});

test('any name can be searched for, and a name of words finds itself', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.string(), (name, alias) => {
      const found = mentionRewriter({ name, aliases: [alias] })(`so ${name} then`);
      if (/^[A-Za-z][A-Za-z ]*$/.test(name)) expect(found).toBeDefined();
    }),
    { seed: 1, numRuns: 200, examples: [['Acme Rail', '(']] },
  );
});

test('the most mentioned names are suggested once each, without everyday words or chosen targets', () => {
  const texts = [
    ...Array(5).fill('@AcmeAir Thanks for nothing on Monday'),
    ...Array(3).fill('Flying with #acmeair to New York. Great crew'),
    ...Array(2).fill('RT @someone: my Flight with Zephyr, the flight after the flight'),
  ];
  expect(suggestTargets(texts, 6)).toEqual([
    { name: 'AcmeAir', share: 0.8 },
    { name: 'New York', share: 0.3 },
    { name: 'Zephyr', share: 0.2 },
  ]);
  expect(suggestTargets(texts, 1, [{ name: 'Acme Airlines', aliases: [] }])[0].name).toBe('New York');
});

test('a name is suggested in place of a handle that finds few of its mentions', () => {
  const texts = [
    ...Array(3).fill('thanks @realAdaQuill'),
    ...Array(2).fill('so Quill won'),
    ...Array(5).fill('Quill won'),
  ];
  expect(suggestTargets(texts, 6)).toEqual([{ name: 'Quill', share: 1 }]);
});
