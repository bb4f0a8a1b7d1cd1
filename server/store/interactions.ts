import { STORED_SHARE } from "../../schema/tables/trace.ts";
import { SALIENT_SHARE } from "../math/interactions.ts";
import { MAX_PLAYERS } from "../math/masks.ts";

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

const PLAYERS_OF_MASK = `list_filter(range(${MAX_PLAYERS})::INTEGER[], lambda player: (mask >> player) & 1 = 1)`;

/** SQL for the rows of `interactions`. There are a thousand to a game, too many to hand over from JavaScript. */
export function interactionsOfGames(games: string): string {
  return `
    SELECT sample_id, epoch, kind, mask, ${PLAYERS_OF_MASK} AS players, size, utility,
      abs(utility) >= ${SALIENT_SHARE} * strongest AS salient
    FROM (${unnestGames(`(SELECT *, ${STRONGEST} AS strongest FROM ${games})`, "sample_id, epoch, strongest")})
    WHERE utility <> 0 AND abs(utility) >= ${STORED_SHARE} * strongest`;
}
