import type { ResultOf } from "gql.tada";
import { spread } from "../format.ts";
import { MAX_TOP } from "../sample/game.ts";
import { type Input, inputOf } from "../sample/input.ts";
import { ask, graphql } from "./client.ts";
import { type Outline, sampleIds } from "./runs.ts";

const SamplesQuery = graphql(`
  query Samples($run: ID!, $ids: [Int!]) {
    runs(ids: [$run]) {
      samples(ids: $ids) {
        id key split label target prediction explainedClass input
        components { name varianceShare }
        trajectories { kind mask category stability utilities }
        groups { category count lowest highest }
      }
    }
  }
`);

const GamesQuery = graphql(`
  query Games($run: ID!, $ids: [Int!], $epochs: [Int!]!, $players: Int!, $top: Int!) {
    runs(ids: [$run]) {
      samples(ids: $ids) {
        excerpts(epochs: $epochs, players: $players, top: $top) { epoch baseline output shapley outputs strongest }
      }
    }
  }
`);

const HeatmapsQuery = graphql(`
  query Heatmaps($run: ID!, $ids: [Int!], $epoch: Int) {
    runs(ids: [$run]) {
      samples(ids: $ids) { heatmaps(epoch: $epoch) { epoch player method shape packed } }
    }
  }
`);

type Answer<Query> = ResultOf<Query> extends { runs: { samples: (infer Sample)[] }[] } ? Sample : never;

/** All that a sample's page shows. It is published as JSON, which the page loads once a reader touches it. */
export type Sample = Omit<Answer<typeof SamplesQuery>, "input"> &
  Answer<typeof GamesQuery> &
  Answer<typeof HeatmapsQuery> & { input: Input; run: Pick<Outline, "id" | "dataset" | "players" | "task" | "epochs"> };

/** A page's data holds at most this many outputs; beyond that, the last players cannot be switched off. */
const MAX_OUTPUTS = 2 ** 20;
const MAX_HEATMAP_EPOCHS = 11;
const MAX_BATCH = 16;
/** A request reads three lists for each mask, and a server allows eight million numbers. */
const MASKS_PER_REQUEST = 2 ** 20;

function chunks<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

const gamesPerRequest = (run: Outline): number => MASKS_PER_REQUEST / 2 ** Math.max(8, run.playerCount ?? 0);

/** The samples, which must be of one batch or fewer, by id. */
export async function fetchSamples(run: Outline, ids: number[]): Promise<Sample[]> {
  const key = { run: run.id, ids };
  const players = Math.floor(Math.log2(MAX_OUTPUTS / run.epochs.length));
  const fetchGames = async (): Promise<Answer<typeof GamesQuery>[][]> => {
    const parts = [];
    for (const epochs of chunks(run.epochs, gamesPerRequest(run))) {
      parts.push((await ask(GamesQuery, { ...key, epochs, players, top: MAX_TOP })).runs[0].samples);
    }
    return parts;
  };
  const [{ runs }, games, maps] = await Promise.all([
    ask(SamplesQuery, key),
    fetchGames(),
    Promise.all(spread(run.heatmapEpochs, MAX_HEATMAP_EPOCHS).map((epoch) => ask(HeatmapsQuery, { ...key, epoch }))),
  ]);
  return runs[0].samples.map((sample, at) => ({
    ...sample,
    run: { id: run.id, dataset: run.dataset, players: run.players, task: run.task, epochs: run.epochs },
    input: inputOf(run, sample.input),
    excerpts: games.flatMap((part) => part[at].excerpts),
    heatmaps: maps.flatMap((answer) => answer.runs[0].samples[at].heatmaps),
  }));
}

/** A run's samples, in groups that can be fetched together. */
export function batchesOf(run: Outline): number[][] {
  const size = Math.min(MAX_BATCH, Math.floor(gamesPerRequest(run) / run.epochs.length));
  return chunks(sampleIds(run), Math.max(1, size));
}
