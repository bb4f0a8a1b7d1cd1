/// <reference types="astro/client" />

/** What `interplay build` hands the site. */
declare var gallery: {
  /** The runs to publish, with their samples' ids. No query may reach any other. */
  runs: { id: string; samples: number[] }[];
  base: string;
  withData: boolean;
  /** Where the site is written. */
  folder: string;
  /** The compiled scripts, style sheet and font. */
  assets: URL;
  /** Of the processes that share the sample pages, one writes everything else. */
  leads: boolean;
  /** The data of a GraphQL query. */
  ask(query: string, variables: unknown): Promise<unknown>;
  sampleDone(): void;
};

declare namespace App {
  interface Locals {
    /** Astro gives no props to a page that it renders on request. */
    props: unknown;
    error?: unknown;
  }
}
