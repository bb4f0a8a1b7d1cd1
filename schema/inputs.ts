export const MODALITIES = ["table", "image", "text", "cloud", "array"] as const;
export type Modality = (typeof MODALITIES)[number];

export type Cell = string | number | boolean | null;

/** What `samples.input` holds for each modality: the input as a person would look at it. */
export interface InputViews {
  /** Raw values by column name. JSON moves names like 2019 to the front; the run's `settings.columns` has the order. */
  table: Record<string, Cell>;
  /** `pixels` is base64 of height × width × channels bytes, with one channel or three. */
  image: { height: number; width: number; channels: number; pixels: string };
  text: { words: string[] };
  /** The points as the model sees them, with each one's part. */
  cloud: { points: [number, number, number][]; parts: number[] };
  array: { shape: number[]; values: number[] };
}
export type InputView = InputViews[Modality];

/** An input given to `explain`. Exactly one field is set, and it must suit the run's data. */
export interface RawInput {
  columns?: Record<string, Cell>;
  text?: string;
  /** Base64 of a PNG, JPEG or WebP file. */
  image?: string;
  points?: number[][];
  /** A model's ready inputs, flat, by input name. */
  arrays?: Record<string, number[]>;
}
