// Moves agents along the paths that a PathQueue gives them. It knows nothing of the page.
import { Graph, PathFlags, PathQueue, type PathRequest } from "wayfare";
import { below, seededRandom } from "../../../../bench/maps/random.js";
import { graphOf, type Plan } from "./plan.js";

export const AGENTS = 10_000;
/** What each kind of agent minds most. Its own weights are drawn from 0 up to these. */
const TASTES = [
  { toll: 0.2, noise: 0.2 },
  { toll: 3, noise: 0.2 },
  { toll: 0.5, noise: 2 },
];
/** For how long a rerouted agent stands out. */
export const GLOW_SECONDS = 3;

export interface Agent {
  requestId: number;
  /** An index into the kinds of agent: in a hurry, shuns tolls, shuns noise. */
  taste: number;
  /** It is this `share` of the way along `edge`, from the node `behind` to the node `ahead`. */
  behind: number;
  ahead: number;
  edge: number;
  share: number;
  /** The place of `ahead` in its path. */
  step: number;
  /** An edit has taken its path away, and it has no new one yet. */
  blocked: boolean;
  glow: number;
  /** What was left of the path that last turned obsolete. */
  lost?: Int32Array;
}

export interface Save {
  map: Uint8Array;
  queue: Uint8Array;
  agents: Agent[];
}

export class Traffic {
  readonly graph: Graph;
  readonly queue: PathQueue;
  readonly agents: Agent[];
  /** Counts since this traffic was made or loaded. */
  answered = 0;
  obsoleted = 0;
  readonly #random = seededRandom(1);
  /** The share of each edge that an agent covers in a second. */
  readonly #paces: Float32Array;

  constructor(plan: Plan, save?: Save) {
    const options = { onChange: (request: PathRequest): void => this.#onChange(request) };
    if (save) {
      this.graph = Graph.fromBytes(save.map);
      this.queue = PathQueue.fromBytes(this.graph, save.queue, { ...options, resume: true });
      this.agents = save.agents.map((agent) => ({ ...agent }));
    } else {
      this.graph = graphOf(plan);
      this.queue = new PathQueue(this.graph, options);
      this.agents = Array.from({ length: AGENTS }, (_, index) => this.#spawn(index));
    }
    this.#paces = Float32Array.from(plan.roads, (_, edge) => {
      const { speed, length } = this.graph.getEdge(edge);
      return speed / length;
    });
  }

  save(): Save {
    const agents = this.agents.map((agent) => ({ ...agent }));
    return { map: this.graph.toBytes(), queue: this.queue.toBytes(), agents };
  }

  dispose(): void {
    this.queue.dispose();
    this.graph.dispose();
  }

  requestOf({ requestId }: Agent): PathRequest {
    return this.queue.get(requestId)!;
  }

  move(seconds: number): void {
    for (const agent of this.agents) {
      if (agent.glow > 0) agent.glow -= seconds;
      agent.share = Math.min(1, agent.share + seconds * this.#paces[agent.edge]);
      if (agent.share === 1) this.#turn(agent);
    }
  }

  #anywhere(): number {
    return below(this.#random, this.graph.nodeCount);
  }

  #spawn(index: number): Agent {
    const taste = index % TASTES.length;
    const { toll, noise } = TASTES[taste];
    const weights = { duration: 1, toll: toll * this.#random(), noise: noise * this.#random() };
    const home = this.#anywhere();
    const { id } = this.queue.request(home, this.#anywhere(), { profile: { weights }, origin: index });
    return { requestId: id, taste, behind: home, ahead: home, edge: 0, share: 1, step: 0, blocked: false, glow: 0 };
  }

  /** At a junction an agent takes its next edge, starts a new trip, or waits for a path. */
  #turn(agent: Agent): void {
    const request = this.requestOf(agent);
    if (request.info.state !== PathFlags.Complete) return;
    const { nodes, edges } = request.path!;
    if (agent.step === edges.length) return request.requeue({ from: agent.ahead, to: this.#anywhere() });
    agent.behind = agent.ahead;
    agent.edge = edges[agent.step++];
    agent.ahead = nodes[agent.step];
    agent.share = 0;
    // From now on, closing a bridge that lies behind this node does not reroute the agent.
    request.advance(agent.step);
  }

  #onChange(request: PathRequest): void {
    const { origin, state } = request.info;
    const agent = this.agents[origin];
    if (state === PathFlags.Obsolete) {
      this.obsoleted++;
      agent.lost = agent.blocked ? undefined : request.path?.nodes.subarray(agent.step);
      agent.blocked = true;
      request.requeue({ from: agent.ahead });
      return;
    }
    this.answered++;
    if (agent.blocked) agent.glow = GLOW_SECONDS;
    agent.blocked = state === PathFlags.Failed;
    agent.step = 0;
  }
}
