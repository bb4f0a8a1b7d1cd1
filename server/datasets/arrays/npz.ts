import { UserError } from "../../../schema/errors.ts";
import { fileName, readingAs } from "../files/bytes.ts";
import { visitZip } from "../files/zip.ts";
import { type NumberArray, parseNpy, type TextArray } from "../npy.ts";
import { checkBytes } from "../values.ts";
import { list, quote } from "../wording.ts";

/** The arrays of one .npz file, or of its training or test half. Each method takes the names that an array may have. */
export interface Bundle {
  file: string;
  find(names: string[]): NumberArray | TextArray | undefined;
  require(names: string[]): NumberArray | TextArray;
}

export const INPUTS = ["x", "inputs", "input", "images", "features", "data", "arr_0"];
export const LABELS = ["y", "labels", "label", "targets", "target", "arr_1"];

async function readEntries(path: string): Promise<Map<string, Buffer>> {
  const entries = new Map<string, Buffer>();
  let total = 0;
  await readingAs(path, "an .npz file", () =>
    visitZip(path, async ({ name, size, read }) => {
      total += size;
      checkBytes(total, `The arrays of ${fileName(path)}`, "save fewer rows");
      entries.set(name.replace(/\.npy$/, ""), await read());
    }),
  );
  return entries;
}

/** One bundle, or two where the names say `x_train` and `x_test`. Only the arrays that are asked for are decoded. */
export async function readNpz(path: string): Promise<Bundle[]> {
  const entries = await readEntries(path);
  const keys = [...entries.keys()];
  const file = fileName(path);
  const keyOf = (names: string[]): string | undefined =>
    names
      .map((name) => keys.find((key) => key === name) ?? keys.find((key) => key.toLowerCase() === name.toLowerCase()))
      .find(Boolean);
  const within = (half: string, names: string[]): string[] =>
    names.flatMap((name) => [`${name}_${half}`, `${half}_${name}`]);

  function bundle(spell: (names: string[]) => string[]): Bundle {
    function find(names: string[]): NumberArray | TextArray | undefined {
      const key = keyOf(spell(names));
      return key === undefined ? undefined : parseNpy(entries.get(key) as Buffer, `The array ${quote(key)} of ${file}`);
    }
    return {
      file,
      find,
      require(names): NumberArray | TextArray {
        const array = find(names);
        if (array) return array;
        throw new UserError(
          `${file} has no array ${quote(spell(names)[0])}, only ${list(keys)}; save it with np.savez(path, x=…, y=…).`,
        );
      },
    };
  }
  if (!keyOf(within("train", LABELS))) return [bundle((names) => names)];
  const train = bundle((names) => [...within("train", names), ...names]);
  const heldOut = ["test", "val", "valid", "validation", "dev"].find((half) => keyOf(within(half, LABELS)));
  return heldOut ? [train, bundle((names) => within(heldOut, names))] : [train];
}
