import process from "node:process";

/** fast-check's options: a fixed seed and `runs` runs, unless PROPERTY_SEED or PROPERTY_SCALE say otherwise. */
export function seeded(runs: number): { seed: number; numRuns: number } {
  return {
    seed: Number(process.env.PROPERTY_SEED ?? 1),
    numRuns: runs * Number(process.env.PROPERTY_SCALE ?? 1),
  };
}
