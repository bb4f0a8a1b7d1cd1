import { ask, graphql } from "./client.ts";

const FilesQuery = graphql(`
  query Files($run: ID!) {
    runs(ids: [$run]) { files { table bytes } }
  }
`);

const ChunkQuery = graphql(`
  query Chunk($run: ID!, $table: String, $offset: Float!) {
    runs(ids: [$run]) { files(table: $table) { chunk(offset: $offset) } }
  }
`);

export interface TableFile {
  table: string;
  bytes: number;
}

export async function listFiles(run: string): Promise<TableFile[]> {
  return (await ask(FilesQuery, { run })).runs[0].files;
}

export async function* readFile(run: string, { table, bytes }: TableFile): AsyncIterable<Buffer> {
  for (let offset = 0; offset < bytes;) {
    const chunk = Buffer.from((await ask(ChunkQuery, { run, table, offset })).runs[0].files[0].chunk, "base64");
    offset += chunk.length;
    yield chunk;
  }
}
