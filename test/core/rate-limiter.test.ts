import fc from 'fast-check';
import { expect, test } from 'vitest';
import { RateLimiter } from '../../src/core/drift/rate-limiter';

test('forgetting old keys changes nothing: a key counts again after so many posts of others', () => {
  const keys = fc.array(fc.nat(12), { maxLength: 200, size: 'max' });
  fc.assert(
    fc.property(keys, fc.double({ min: 0.5, max: 20, noNaN: true }), (posts, spacing) => {
      const limiter = new RateLimiter(spacing, 3);
      const counted = new Map<number, number>();
      for (const [index, key] of posts.entries()) {
        if (key === 0) continue;
        const since = counted.get(key);
        const others = posts.slice(since, index).filter((other) => other !== key).length;
        if (since === undefined || others >= spacing) counted.set(key, index);
        expect(limiter.pass(key, index)).toBe(counted.get(key));
      }
    }),
    { seed: 1 },
  );
});
