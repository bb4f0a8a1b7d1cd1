import { STORED_SHARE } from "../../schema/tables/trace.ts";
import { SALIENT_SHARE } from "../math/interactions.ts";
import { MAX_PLAYERS, playersOf } from "../math/masks.ts";

/** SQL for every interaction of some games, with these columns of the games beside it. */
export function unnestGames(games: string, columns: string): string {
  return `
    SELECT ${columns}, if(place < masks, 'AND', 'OR') AS kind, (place % masks)::INTEGER AS mask,
      bit_count(place % masks)::INTEGER AS size, utility
    FROM (
      SELECT ${columns}, len(and_utilities) AS masks, unnest(range(2 * len(and_utilities))) AS place,
        unnest(and_utilities || or_utilities) AS utility
      FROM ${games})
    WHERE place % masks > 0`;
}

/** SQL for the strength of a game's strongest interaction. */
export const STRONGEST = `greatest(${["and_utilities", "or_utilities"].map((list) => `list_max(${list}), -list_min(${list})`)})`;

const CHUNK_BITS = 7;

/** Looking a mask's players up, a few bits at a time, is quicker than testing each bit. */
const PLAYERS_OF_MASK = Array.from({ length: Math.ceil(MAX_PLAYERS / CHUNK_BITS) }, (_, chunk) => {
  const shift = chunk * CHUNK_BITS;
  const lists = Array.from({ length: 2 ** CHUNK_BITS }, (_, bits) => playersOf(bits << shift));
  return `('${JSON.stringify(lists)}'::INTEGER[][])[((mask >> ${shift}) & ${2 ** CHUNK_BITS - 1}) + 1]`;
});

/** SQL for the rows of `interactions`. There are a thousand to a game, too many to hand over from JavaScript. */
export function interactionsOfGames(games: string): string {
  return `
    SELECT sample_id, epoch, kind, mask, list_concat(${PLAYERS_OF_MASK}) AS players, size, utility,
      abs(utility) >= ${SALIENT_SHARE} * strongest AS salient
    FROM (${unnestGames(`(SELECT *, ${STRONGEST} AS strongest FROM ${games})`, "sample_id, epoch, strongest")})
    WHERE utility <> 0 AND abs(utility) >= ${STORED_SHARE} * strongest`;
}
