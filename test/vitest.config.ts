import { defineConfig } from "vitest/config";
import { backendEnvironment } from "../server/models/backends/environment.ts";

export default defineConfig({
  // Without Node's own condition, Vite would give our code another build of graphql than Pothos gets.
  ssr: { resolve: { conditions: ["module-sync", "node"] } },
  test: {
    include: ["test/**/*.test.ts"],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    env: backendEnvironment(),
  },
});
