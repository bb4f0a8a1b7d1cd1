import { UserError } from "../../schema/errors.ts";

const SHORTEST_PREFIX = 4;

export interface Named {
  id: string;
  name?: string;
}

/** The run that has this id, this name, or an id that starts so. Throws where several do. */
export function matchRun(given: string, runs: Named[]): string | undefined {
  const found = [
    runs.filter(({ id }) => id === given),
    runs.filter(({ name }) => name === given),
    runs.filter(({ id }) => given.length >= SHORTEST_PREFIX && id.startsWith(given)),
  ].find(({ length }) => length > 0);
  if (!found || found.length === 1) return found?.[0].id;
  throw new UserError(
    `${JSON.stringify(given)} fits ${found.length} runs; give one id of ${found.map(({ id }) => id).join(", ")}.`,
  );
}

export function findRun(given: string, runs: Named[]): string {
  const id = matchRun(given, runs);
  if (id) return id;
  throw new UserError(`There is no run ${JSON.stringify(given)}; "interplay runs" lists them.`);
}

/** Each once. A flag's list is cut at its commas, which a name may hold: so the whole list may be one run's name. */
export function findRuns(given: string[], runs: Named[]): string[] {
  const whole = matchRun(given.join(", "), runs);
  return whole ? [whole] : [...new Set(given.map((each) => findRun(each, runs)))];
}
