// What training.ts and gpu.ts measure: one architecture's samples a second, here and in PyTorch.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { Random } from "../../server/math/random.ts";
import { architectures, buildNetwork } from "../../server/models/architectures/index.ts";
import { selectBackend } from "../../server/models/backends/index.ts";
import { trainedModel } from "../../server/models/trained-model.ts";
import { Learner } from "../../server/models/training/learner.ts";
import { lossGradient } from "../../server/models/training/loss-gradient.ts";
import { objectiveOf } from "../../server/models/training/objective.ts";
import { optimisers } from "../../server/models/training/optimisers.ts";
import { measureStatistics } from "../../server/models/training/statistics.ts";
import { gameOf, MODALITY_OF, plantedDataset } from "../models/planted.ts";

/** The sizes of the census, MNIST, CIFAR-10, SST-2 and ShapeNet. */
const SHAPES = { table: [108], cnn: [28, 28, 1], image: [32, 32, 3], text: [12], cloud: [1024, 3] };
const VOCABULARY = 14_000;

/** `most` caps the batch, for a device that would take minutes over one. */
export function workloadOf(name, { seconds, players, most = Number.POSITIVE_INFINITY }) {
  const { cut, batchSize } = architectures[name];
  const modality = MODALITY_OF[name];
  const [shape, vocabulary] = [SHAPES[name] ?? SHAPES[modality], modality === "text" ? VOCABULARY : 0];
  return {
    name,
    shape,
    vocabulary,
    cut,
    batch: Math.min(most, batchSize(30_000)),
    players,
    masks: 2 ** players,
    seconds,
  };
}

export function pytorchSpeed(workload, device) {
  const args = ["-B", join(import.meta.dirname, "training.py"), JSON.stringify({ ...workload, device })];
  return JSON.parse(execFileSync(process.env.PYTHON ?? "python3", args, { encoding: "utf8" }));
}

async function rate(samples, seconds, work, finish = async () => {}) {
  await work();
  await finish();
  const [wall, cpu] = [performance.now(), process.cpuUsage()];
  let rounds = 0;
  for (; performance.now() - wall < 1000 * seconds; rounds++) await work();
  await finish();
  const { user, system } = process.cpuUsage(cpu);
  return {
    wall: (1e3 * samples * rounds) / (performance.now() - wall),
    cpu: (1e6 * samples * rounds) / (user + system),
  };
}

/** An untrained network with a batch and a game, which are the same on every backend. */
async function prepare({ name, shape, vocabulary, cut, batch, players }, backend) {
  const runtime = await selectBackend(backend, "large");
  const dataset = plantedDataset(MODALITY_OF[name], { rows: vocabulary ? 30 * batch : batch, shape, vocabulary });
  const dimensions = { input: vocabulary ? [-1] : shape, outputs: 2, vocabulary };
  const network = buildNetwork(name, dimensions);
  const weights = network.weights.initial(new Random("bench"));
  // Sentences of the full length, as PyTorch gets them.
  const rows = dataset.ids.filter((row) => dataset.sample(row).inputs.x.shape[0] === shape[0]).slice(0, batch);
  const course = { network, dataset: { ...dataset, train: rows.slice(0, 8) }, settings: { batchSize: 8, seed: 0 } };
  const statistics = await measureStatistics(course, weights);
  const stored = { architecture: name, dimensions, target: {}, checkpoints: [] };
  const model = trainedModel({ read: async () => ({ weights, statistics }) }, stored, dataset, runtime);
  const game = await gameOf(model, 0, dataset.sample(rows[0]).inputs, cut, players);
  return { dataset, network, weights, rows, model, game };
}

export async function outputsOn(workload, backend) {
  const { model, game } = await prepare({ ...workload, players: Math.min(6, workload.players) }, backend);
  return model.outputs(0, game).finally(model[Symbol.dispose]);
}

export async function ourSpeed(workload, backend) {
  const { dataset, network, weights, rows, model, game } = await prepare(workload, backend);
  const masked = await rate(game.count, workload.seconds, () => model.outputs(0, game)).finally(model[Symbol.dispose]);

  const [{ x }, truth] = [dataset.batch(rows), objectiveOf(dataset).truthOf(rows)];
  const optimiser = optimisers[architectures[workload.name].optimiser];
  const slots = Array.from({ length: optimiser.slots }, () => new Float32Array(weights.length));
  using learner = new Learner(network, optimiser, { weights, slots, steps: 0 });
  let steps = 0;
  const step = async () => {
    await learner.step(x, (outputs) => lossGradient(dataset.task, outputs, truth), 1e-4);
    // Or a GPU would be given far more than it can do in the time.
    if (++steps % 10 === 0) await learner.catchUp();
  };
  const training = await rate(rows.length, workload.seconds, step, () => learner.catchUp());
  return { training, masked };
}
