// The order in which agents move, and what follows from their sizes.
import { ENTRIES_PER_AGENT, type PedestriansStruct, surveyMembers } from "../../kernel/generated/bindings.js";
import type { Options } from "../../search/query.js";
import { columnOf, type Roster } from "../roster.js";

/** The members from `first` up to `end`, which see the map alike. */
export interface Run {
  options: Options;
  first: number;
  end: number;
}

/** The hash has between half and all of so many buckets for each agent. */
const BUCKETS_PER_AGENT = 2;

/** Kinds come in the order of their first agents, so that nothing depends on the kinds' own ids. */
export class Members {
  /** The most radii that one walks in a second. It holds once `runs` has been read. */
  pace = 0;
  readonly #struct: PedestriansStruct;
  readonly #roster: Roster;
  readonly #kindsDiffer: boolean;
  #runs: Run[] | undefined;

  constructor(struct: PedestriansStruct, roster: Roster, kindsDiffer: boolean) {
    this.#struct = struct;
    this.#roster = roster;
    this.#kindsDiffer = kindsDiffer;
    roster.workColumns.push(columnOf(struct.members));
  }

  /** Gives the spatial hash its room along with the agents. */
  addHash(): void {
    const { starts, xs, ys, radii, ids } = this.#struct.hash;
    const entries = [xs, ys, radii, ids].map((array) => columnOf(array, ENTRIES_PER_AGENT));
    this.#roster.workColumns.push(columnOf(starts, BUCKETS_PER_AGENT), ...entries);
  }

  /** An agent has come or gone. */
  noteChange(): void {
    this.#runs = undefined;
  }

  get runs(): readonly Run[] {
    return this.#runs ?? (this.#runs = this.#sort());
  }

  #sort(): Run[] {
    const [struct, roster] = [this.#struct, this.#roster];
    const [kinds, members] = [roster.agents.kinds.view, struct.members.view];
    const runs: Run[] = [];
    const runOfKind: Run[] = [];
    const runOf = (id: number): Run =>
      (runOfKind[this.#kindsDiffer ? kinds[id] : 0] ??=
        runs[runs.push({ options: roster.optionsOf(id), first: 0, end: 0 }) - 1]);
    for (let id = 0; id < roster.count; id++) if (roster.has(id)) runOf(id).end++;
    let first = 0;
    for (const run of runs) [run.first, run.end, first] = [first, first, first + run.end];
    for (let id = 0; id < roster.count; id++) if (roster.has(id)) members[runOf(id).end++] = id;
    struct.memberCount = first;
    if (!struct.avoids || first === 0) return runs;
    struct.hash.bucketCount = 2 ** (31 - Math.clz32(BUCKETS_PER_AGENT * first));
    this.pace = surveyMembers(struct);
    return runs;
  }
}
