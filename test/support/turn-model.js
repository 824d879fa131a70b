// A small graph with turn rules, and a plain search over walks that remembers the last few steps of each.
// A step is { edge, forward }, and a place is a node's id or { edge, fraction }.
import { Graph } from "wayfare";
import { diceFrom } from "./property.js";

const nameOf = (steps) => steps.map(({ edge, forward }) => `${edge}${forward ? ">" : "<"}`).join("");

export class TurnModel {
  /** By the name of their steps. */
  rules = new Map();

  constructor(seed) {
    const dice = (this.dice = diceFrom(seed));
    this.directed = dice.chance(0.6);
    this.uTurnCost = dice.pick([0, 0, 2, 8, Infinity]);
    const isPlaced = dice.chance(0.5);
    this.nodes = dice.list(1, 8, () => (isPlaced ? { x: dice.below(9), y: dice.below(9) } : {}));
    this.edges = dice.list(1, 9, () => this.anyEdge());
    if (this.directed)
      for (const { from, to } of [...this.edges])
        if (dice.chance(0.6)) this.edges.push({ ...this.anyEdge(), from: to, to: from });
  }

  anyEdge() {
    const { below } = this.dice;
    const [from, to] = [below(this.nodes.length), below(this.nodes.length)];
    return { from, to, cost: 4 * below(5), length: 4 * (1 + below(4)), modes: 1 + below(3) };
  }

  anyPlace() {
    const { below, chance, pick } = this.dice;
    return chance(0.5)
      ? below(this.nodes.length)
      : { edge: below(this.edges.length), fraction: pick([0.25, 0.5, 0.75]) };
  }

  build() {
    const { nodes, directed, uTurnCost } = this;
    return Graph.fromEdges(this.edges, { nodes, directed, uTurnCost });
  }

  tailOf({ edge, forward }) {
    return this.edges[edge][forward ? "from" : "to"];
  }

  headOf({ edge, forward }) {
    return this.edges[edge][forward ? "to" : "from"];
  }

  stepsOver(edge) {
    return (this.directed ? [true] : [true, false]).map((forward) => ({ edge, forward }));
  }

  stepsFrom(node) {
    return this.edges.flatMap((_, edge) => this.stepsOver(edge)).filter((step) => this.tailOf(step) === node);
  }

  /** Sets the rule on both, for every way to walk the same edges. A turn keeps to its node. */
  setAnyRule(graph) {
    const { below, pick } = this.dice;
    const walk = [pick(this.stepsOver(below(this.edges.length)))];
    for (let left = pick([1, 1, 1, 2, 3]); left > 0 && walk.at(-1); left--)
      walk.push(pick(this.stepsFrom(this.headOf(walk.at(-1)))));
    if (!walk.at(-1)) return;
    const [edges, at, delay] = [
      walk.map(({ edge }) => edge),
      this.headOf(walk[0]),
      pick([0, 1, 5, Infinity, Infinity]),
    ];
    const goOn = (walks, edge) =>
      walks.flatMap((steps) =>
        this.stepsOver(edge).flatMap((step) =>
          this.tailOf(step) === this.headOf(steps.at(-1)) ? [[...steps, step]] : [],
        ),
      );
    const walks = edges.slice(1).reduce(
      goOn,
      this.stepsOver(edges[0]).map((step) => [step]),
    );
    for (const steps of walks)
      if (edges.length > 2 || this.headOf(steps[0]) === at) this.rules.set(nameOf(steps), delay);
    if (edges.length > 2) graph.setTurnSequence(edges, delay);
    else graph.setTurn(...edges, delay, { at });
  }

  /** Makes an edit on both. */
  edit(graph) {
    const { below, chance } = this.dice;
    if (chance(0.7)) return this.setAnyRule(graph);
    if (chance(0.4)) return graph.addEdge(this.edges[this.edges.push(this.anyEdge()) - 1]);
    const [edge, change] = [below(this.edges.length), chance(0.5) ? { closed: chance(0.5) } : { cost: 4 * below(5) }];
    Object.assign(this.edges[edge], change);
    graph.setEdge(edge, change);
  }

  /** The delay of the last turn of some steps. */
  delayOf(steps) {
    if (steps.length < 2) return 0;
    const [last, next] = steps.slice(-2);
    const isUTurn = this.directed
      ? this.headOf(next) === this.tailOf(last) && this.tailOf(last) !== this.headOf(last)
      : last.edge === next.edge && last.forward !== next.forward;
    let delay = this.rules.get(nameOf([last, next])) || (isUTurn ? this.uTurnCost : 0);
    for (let count = 3; count <= steps.length; count++) delay += this.rules.get(nameOf(steps.slice(-count))) ?? 0;
    return delay;
  }

  /** What it costs to take a share of the last of some steps. */
  costOf(steps, share, { profile: { weights = { cost: 1 }, modes = 3 } = {}, avoidEdges = [] }) {
    const { edge } = steps.at(-1);
    const { cost, length, closed, modes: allowed } = this.edges[edge];
    const { cost: perCost = 0, length: perLength = 0, duration: perSecond = 0 } = weights;
    const delay = this.delayOf(steps);
    if (closed || !(modes & allowed) || avoidEdges.includes(edge) || delay === Infinity) return Infinity;
    return share * (perCost * cost + (perLength + perSecond) * length) + (perCost + perSecond) * delay;
  }

  /** The last of some steps, and as many before it as are part of a rule. */
  memorable(steps) {
    const name = nameOf(steps);
    const matters = steps.length === 1 || [...this.rules.keys()].some((rule) => rule.includes(name));
    return matters ? steps : this.memorable(steps.slice(1));
  }

  /** The least cost through some stops in order, going on through each as it came. */
  leastCost(stops, query = {}) {
    const { avoid = [] } = query;
    // A traveller is at a node, or `along` its last step.
    const [first] = stops;
    const alongOf = ({ forward }, { fraction }) => (forward ? fraction : 1 - fraction);
    const open =
      typeof first === "number"
        ? [{ cost: 0, next: 1, steps: [], node: first }]
        : this.stepsOver(first.edge).map((step) => ({
            cost: this.costOf([step], 0, query),
            next: 1,
            steps: [step],
            along: alongOf(step, first),
          }));
    const seen = new Set();
    while (open.length > 0) {
      const { cost, next, steps, node, along } = open.sort((a, b) => b.cost - a.cost).pop();
      if (next === stops.length || cost === Infinity) return cost;
      if (seen.size === seen.add(`${next} ${node} ${along} ${nameOf(steps)}`).size) continue;
      const [stop, step] = [stops[next], steps.at(-1)];
      if (node !== undefined) {
        if (node === stop) open.push({ cost, next: next + 1, steps, node });
        for (const onward of this.stepsFrom(node)) {
          const longer = [...steps, onward];
          open.push({ cost: cost + this.costOf(longer, 0, query), next, steps: this.memorable(longer), along: 0 });
        }
        continue;
      }
      const costTo = (end) => cost + this.costOf([step], end - along, query);
      if (stop.edge === step.edge && alongOf(step, stop) >= along)
        open.push({ cost: costTo(alongOf(step, stop)), next: next + 1, steps, along: alongOf(step, stop) });
      if (!avoid.includes(this.headOf(step))) open.push({ cost: costTo(1), next, steps, node: this.headOf(step) });
    }
    return Infinity;
  }

  /** The costs up to a limit, in order, of all walks between two nodes that no loop can be cut from for nothing. */
  costsOfWalks(from, to, query, limit) {
    const total = (steps) => steps.reduce((sum, _, i) => sum + this.costOf(steps.slice(0, i + 1), 1, query), 0);
    /** Among the loops that end before step `end`. */
    const hasNeedlessLoop = (steps, end) =>
      steps.some((first, i) =>
        steps.some(
          (last, k) =>
            k >= i &&
            k < end &&
            this.headOf(last) === this.tailOf(first) &&
            total([...steps.slice(0, i), ...steps.slice(k + 1)]) <= total(steps),
        ),
      );
    const costs = [];
    const walk = (steps, node) => {
      // No rule has more than four edges, so later steps cannot change the worth of a loop that is three behind.
      if (total(steps) > limit || hasNeedlessLoop(steps, steps.length - 3)) return;
      if (node === to && !hasNeedlessLoop(steps, steps.length)) costs.push(total(steps));
      for (const step of this.stepsFrom(node))
        if (!query.avoid?.includes(this.headOf(step))) walk([...steps, step], this.headOf(step));
    };
    walk([], from);
    return costs.sort((a, b) => a - b);
  }

  /** The cost and duration of a path's steps, each of which must follow the one before. */
  figuresOf({ steps }, query = {}) {
    let [cost, duration] = [0, 0];
    steps.forEach((step, i) => {
      const walk = steps.slice(0, i + 1);
      if (i > 0 && this.tailOf(step) !== this.headOf(steps[i - 1])) cost = Infinity;
      cost += this.costOf(walk, step.distance / this.edges[step.edge].length, query);
      duration += step.distance + this.delayOf(walk);
    });
    return { cost, duration };
  }
}
