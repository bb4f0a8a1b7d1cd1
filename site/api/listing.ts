import type { ResultOf } from "gql.tada";
import { ask, graphql } from "./client.ts";
import type { Run } from "./runs.ts";

const ListingQuery = graphql(`
  query Listing($run: ID!, $first: Int, $offset: Int, $written: Boolean!) {
    runs(ids: [$run]) {
      samples(first: $first, offset: $offset) {
        id key split label target prediction
        input @include(if: $written)
        game { output needed }
        groups { category count }
      }
    }
  }
`);

export type Listed = ResultOf<typeof ListingQuery>["runs"][number]["samples"][number];

const PAGE = 500;

/** What a run's page says of each sample. Only inputs that are shown as text come with it. */
export async function listSamples(run: Run): Promise<Listed[]> {
  const written = run.modality !== "image" && run.modality !== "cloud";
  const samples: Listed[] = [];
  for (let offset = 0; offset < run.sampleCount; offset += PAGE) {
    samples.push(...(await ask(ListingQuery, { run: run.id, first: PAGE, offset, written })).runs[0].samples);
  }
  return samples;
}
