// How far a saved queue had come: with its checks, its upkeep and its searches.
import { checkWhole } from "../../base/checks.js";
import { type ByteReader, type ByteWriter, corrupt } from "../../records/bytes.js";
import { readNumber, writeNumber } from "../../records/varint.js";
import type { MapCore } from "../../search/core.js";
import { checkBound } from "../../search/query.js";
import { PIECE_STEPS } from "../../search/steps.js";
import { readRefusal, writeRefusal } from "../../search/saved-refusal.js";
import { writeRoute } from "../../search/saved-route.js";
import { readTree, writeTree } from "../../search/saved-tree.js";
import type { WayfareError } from "../../base/errors.js";
import type { HeldRoutes } from "../held-route.js";
import type { Answer } from "../reply.js";
import type { Job } from "../request.js";
import { Mending } from "../mending.js";
import { Packing } from "../packing.js";
import { MAX_PAUSED, type PausedSearch } from "../runner.js";
import type { QueueState } from "../state.js";
import { Trial } from "../trial.js";
import { createRouteReader, createRouteWriter, edgeCountOf, readCheckedRoute } from "./routes.js";

const readAmount = (reader: ByteReader): number => checkBound(readNumber(reader), "An amount");
const readCount = (reader: ByteReader, most = 2 ** 52): number => checkWhole(readNumber(reader), 0, most, "A count");

export function writeProgress(writer: ByteWriter, { routes, tracker, upkeep, runner, nextSequence }: QueueState): void {
  const { tolerance, checkedAt, unitSize } = tracker;
  let oldest = checkedAt;
  for (const position of tracker.fields.values()) oldest = Math.min(oldest, position);
  for (const { position } of runner.tasksToSave()) oldest = Math.min(oldest, position);
  routes.history.write(writer, oldest);
  const { share, passesLeft, passedId, checking, suspects } = tolerance;
  const { debt, waited, failedExpansions } = upkeep;
  for (const value of [nextSequence, checkedAt, unitSize, debt, waited, failedExpansions, share, passesLeft, passedId])
    writeNumber(writer, value);
  writer.list(checking ? [checking, ...suspects] : [...suspects], (id) => writeNumber(writer, id));
}

export function readProgress(reader: ByteReader, state: QueueState): void {
  const { core, routes, tracker, upkeep } = state;
  const { tolerance } = tracker;
  routes.history.read(reader, core.elements.count);
  state.nextSequence = readCount(reader);
  tracker.checkedAt = routes.history.readPosition(reader);
  tracker.unitSize = readCount(reader, 2 ** 25);
  [upkeep.debt, upkeep.waited, upkeep.failedExpansions] = [readCount(reader), readCount(reader), readAmount(reader)];
  const share = readAmount(reader);
  [tolerance.passesLeft, tolerance.passedId] = [readCount(reader, 2), readCount(reader)];
  reader.list(() => tolerance.suspects.add(readCount(reader)));
  if (tolerance.share < share) tolerance.suspectAll();
}

function writeTrial(writer: ByteWriter, routes: HeldRoutes, { rounds, bound, avoided, best, mending }: Trial): void {
  for (const value of [rounds, bound]) writeNumber(writer, value);
  writer.list(avoided, (element) => writer.varint(element));
  writer.optional(best, ({ found, foundAt }) => {
    writeRoute(writer, found);
    writeNumber(writer, foundAt);
  });
  writer.optional(mending, ({ route, foundAt, cut }) => {
    createRouteWriter(writer, routes)(route);
    for (const value of [foundAt, ...cut]) writeNumber(writer, value);
  });
}

function readTrial(reader: ByteReader, { core, routes }: QueueState, { request }: Job): Trial {
  const trial = new Trial();
  const { options } = request.query;
  [trial.rounds, trial.bound] = [readCount(reader), readAmount(reader)];
  trial.avoided = reader.list(() => checkWhole(reader.varint(), 0, core.elements.count - 1, "What a search avoids"));
  trial.best = reader.optional(
    () => new Packing(routes, readCheckedRoute(reader, core), routes.history.readPosition(reader), options),
  );
  trial.mending = reader.optional(() => {
    const route = createRouteReader(reader, core, routes)(options);
    if (route.unpacked || route.nodeCount < 2 || core.geometry.hasWaypoints)
      throw corrupt("a path that is being mended has no steps");
    const mending = new Mending(routes, route, routes.history.readPosition(reader));
    mending.cut = [readCount(reader, route.pieces.length - 1), readCount(reader, PIECE_STEPS)];
    return mending;
  });
  return trial;
}

export function writeAnswer(writer: ByteWriter, { route, tree, error }: Answer): void {
  writeRefusal(writer, error as WayfareError | undefined);
  if (route) writeRoute(writer, route);
  if (tree) writeTree(writer, tree);
}

export function readAnswer(reader: ByteReader, core: MapCore, { request }: Job): Answer {
  const error = readRefusal(reader);
  if (error) return { error };
  if (request.fieldKind) return { tree: readTree(reader, core.places.nodeCount, edgeCountOf(core)) };
  return { route: readCheckedRoute(reader, core) };
}

/** A reply that is being delivered is left out, and searched for again. No count of expansions leaves one. */
export function writeSearches(writer: ByteWriter, { requests, runner, routes }: QueueState): void {
  const delayed = [...requests.values()].flatMap(({ job }) => (job && (job.restarts > 0 || job.trial) ? job : []));
  writer.list(delayed, ({ request, restarts, trial }) => {
    for (const value of [request.id, restarts]) writeNumber(writer, value);
    writer.optional(trial, (given) => writeTrial(writer, routes, given));
  });
  writer.list(runner.tasksToSave(), ({ job, position, without, paid, outcome }) => {
    for (const value of [job.request.id, position, without, paid]) writeNumber(writer, value);
    writer.optional(outcome, ({ price, answer }) => {
      writeNumber(writer, price);
      writer.optional(answer, (given) => writeAnswer(writer, given));
    });
  });
}

/** Fills in the jobs of the pending requests, and returns the searches that had begun. */
export function readSearches(reader: ByteReader, state: QueueState, jobs: readonly Job[]): PausedSearch[] {
  const jobOfId = new Map(jobs.map((job) => [job.request.id, job]));
  const readJob = (): Job => {
    const job = jobOfId.get(readNumber(reader));
    if (!job) throw corrupt("a search belongs to no pending request");
    return job;
  };
  reader.list(() => {
    const job = readJob();
    job.restarts = readCount(reader);
    job.trial = reader.optional(() => readTrial(reader, state, job));
  });
  const tasks = reader.list((): PausedSearch => {
    const job = readJob();
    jobOfId.delete(job.request.id);
    const [position, without, paid] = [
      state.routes.history.readPosition(reader),
      readCount(reader, 3),
      readCount(reader),
    ];
    const outcome = reader.optional(() => ({
      price: checkWhole(readNumber(reader), paid, 2 ** 52, "The price of a search"),
      answer: reader.optional(() => readAnswer(reader, state.core, job)),
    }));
    return { job, position, without, paid, outcome };
  });
  checkWhole(tasks.length, 0, MAX_PAUSED, "The count of searches");
  return tasks;
}
