import { expect, test } from "vitest";
import { project } from "../../server/math/constraint.ts";
import { Descent } from "../../server/math/descent.ts";
import { mobius } from "../../server/math/transforms.ts";
import { largestGap, noiseGame, plantedGame } from "./games.ts";

test("a search that has drifted off the constraint finds the answer in its next run", () => {
  const dividends = mobius(plantedGame(6, [{ kind: "AND", mask: 7, utility: 1 }]));
  const zero = new Float64Array(64);
  const { and, o } = project(dividends, { and: zero, o: zero });
  const drift = noiseGame(6, 0);
  const descent = new Descent(dividends, { and: and.map((utility, mask) => utility + 1e-3 * drift[mask]), o });
  const error = (reached) => largestGap(reached.and.slice(1), dividends.slice(1));

  expect(error(descent.run(1e-3, 1000))).toBeGreaterThan(1e-4);
  expect(error(descent.run(0, 1000))).toBeLessThan(1e-5);
});

test("a search that is interrupted goes on as if it had not been", () => {
  const dividends = mobius(noiseGame(6, 1));
  const zero = new Float64Array(64);
  const [steady, interrupted] = [[100], [20, 40, 60, 80, 100]].map((stops) => {
    const descent = new Descent(dividends, project(dividends, { and: zero, o: zero }));
    return stops.map((stop) => descent.run(0, stop - descent.iterations)).at(-1);
  });
  expect(largestGap(steady.o, interrupted.o)).toBeLessThan(1e-4);
});
