// Gathers the fields that a user's function gives for edges into the lists that a Graph takes.
import { checkAmount, checkFields, checkObject, checkWhole } from "../base/checks.js";
import { checkLimit, MAX_EDGES } from "../base/limits.js";
import type { EdgeFields, GraphFields } from "../index.js";

const AMOUNTS = ["cost", "length", "speed"] as const;
const FIELDS = [...AMOUNTS, "modes", "columns"];

type Column = (number | undefined)[];

/** Checks fields where their `owner` can still be named. `more` are further fields to allow. */
export function checkEdgeFields<Fields extends EdgeFields>(fields: Fields, owner: string, more: string[] = []): Fields {
  const { modes, columns } = checkFields(fields, [...FIELDS, ...more], `The edge for ${owner}`);
  for (const name of AMOUNTS) if (fields[name] !== undefined) checkAmount(fields[name], `The ${name} of ${owner}`);
  if (modes !== undefined) checkWhole(modes, -(2 ** 31), 2 ** 32 - 1, `The modes of ${owner}`);
  if (columns === undefined) return fields;
  for (const [name, value] of Object.entries(checkObject(columns, `The columns of ${owner}`))) {
    if (value !== undefined) checkAmount(value, `The ${name} of ${owner}`);
  }
  return fields;
}

export class EdgeLists {
  readonly #from: number[] = [];
  readonly #to: number[] = [];
  readonly #properties: (Record<string, unknown> | undefined)[] = [];
  readonly #own = new Map<string, Column>();
  readonly #named = new Map<string, Column>();

  /** The edge takes a `share` of the cost, the length and the named costs. */
  add(from: number, to: number, fields: EdgeFields, properties: Record<string, unknown> | undefined, share = 1): void {
    checkLimit(this.#from.length + 1, MAX_EDGES, "edges");
    this.#set(this.#own, "cost", fields.cost, share);
    this.#set(this.#own, "length", fields.length, share);
    this.#set(this.#own, "speed", fields.speed, 1);
    this.#set(this.#own, "modes", fields.modes, 1);
    if (fields.columns) {
      for (const [name, value] of Object.entries(fields.columns)) this.#set(this.#named, name, value, share);
    }
    this.#from.push(from);
    this.#to.push(to);
    this.#properties.push(properties);
  }

  #set(columns: Map<string, Column>, name: string, value: number | undefined, share: number): void {
    if (value === undefined) return;
    let column = columns.get(name);
    if (!column) columns.set(name, (column = []));
    while (column.length < this.#from.length) column.push(undefined);
    column.push(value === Infinity ? value : value * share);
  }

  toFields(): Omit<GraphFields, "nodeCount"> {
    for (const column of [...this.#own.values(), ...this.#named.values()]) {
      while (column.length < this.#from.length) column.push(undefined);
    }
    return {
      from: this.#from,
      to: this.#to,
      ...Object.fromEntries(this.#own),
      columns: Object.fromEntries(this.#named),
      properties: this.#properties,
    };
  }
}
