import type { ResultOf } from "gql.tada";
import { ask, graphql } from "./client.ts";

const OutlinesQuery = graphql(`
  query Outlines($ids: [ID!]) {
    runs(ids: $ids) {
      id name kind model dataset layer players basis residual modality task backend device createdAt
      command settings parentRunId playerCount trivialMetric epochs heatmapEpochs
    }
  }
`);

const AnalysesQuery = graphql(`
  query Analyses($id: ID!) {
    runs(ids: [$id]) {
      basisId
      checkpoints { epoch trainLoss testLoss trainMetric testMetric }
      spectrum { rank varianceShare varianceShareSpread }
      approximations {
        top relativeStrength relativeStrengthSpread maskError maskErrorSpread cosineSimilarity cosineSimilaritySpread
      }
      sparsities { epoch needed neededSpread }
      groups { category count lowest highest }
      groupsByOrder { category size count }
      orders { epoch size strength share }
    }
  }
`);

const ExtrasQuery = graphql(`
  query Extras($id: ID!, $sharedBasis: Boolean!, $fewMasks: Boolean!) {
    runs(ids: [$id]) {
      id
      overlaps @include(if: $sharedBasis) { epoch size trainTest trainTrain }
      matches @include(if: $fewMasks) { top percentile error }
    }
  }
`);

/** `matches` sets every mask of every sample against dozens of interactions, so it is left out of the largest runs. */
const MOST_MATCHED_MASKS = 2 ** 21;

type Answer<Query> = ResultOf<Query> extends { runs: (infer Run)[] } ? Run : never;

/** What is known of a run without reading its tables. */
export type Outline = Answer<typeof OutlinesQuery> & { sampleCount: number };
export type Run = Outline & Answer<typeof AnalysesQuery> & Required<Answer<typeof ExtrasQuery>>;

/** The published runs, oldest first. Those that share a name have the start of their ids added. */
export async function fetchOutlines(): Promise<Outline[]> {
  const ids = gallery.runs.map(({ id }) => id);
  const { runs } = await ask(OutlinesQuery, { ids });
  const isShared = (name: string): boolean => runs.filter((run) => run.name === name).length > 1;
  return runs.map((run) => ({
    ...run,
    name: isShared(run.name) ? `${run.name} (${run.id.slice(0, 6)})` : run.name,
    parentRunId: ids.find((id) => id === run.parentRunId) ?? null,
    sampleCount: sampleIds(run).length,
  }));
}

export async function fetchRun(outline: Outline): Promise<Run> {
  const { id, sampleCount, playerCount } = outline;
  const [analyses] = (await ask(AnalysesQuery, { id })).runs;
  const fewMasks = sampleCount * 2 ** (playerCount ?? 0) <= MOST_MATCHED_MASKS;
  const extras = await ask(ExtrasQuery, { id, sharedBasis: analyses.basisId !== null, fewMasks });
  return { ...outline, ...analyses, overlaps: [], matches: [], ...extras.runs[0] };
}

export function sampleIds(run: { id: string }): number[] {
  return gallery.runs.find(({ id }) => id === run.id)?.samples ?? [];
}
