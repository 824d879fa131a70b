import { Crowd, getNavMeshPositionsAndIndices, init } from "recast-navigation";
import { generateSoloNavMesh } from "recast-navigation/generators";
import type { Plaza, Walkers } from "../scenes/plaza.js";

export interface BakedPlaza {
  /** What Recast made, to load elsewhere. */
  triangles: { positions: number[]; indices: number[] };
  /** Detour's crowd with its defaults, which include its obstacle avoidance. */
  walkers(): Walkers;
  dispose(): void;
}

export async function bakePlaza({ side, trips, radius, speed }: Plaza): Promise<BakedPlaza> {
  await init();
  const positions = [0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0];
  const result = generateSoloNavMesh(positions, [0, 1, 2, 0, 2, 3], { cs: side / 200, maxEdgeLen: 0 });
  if (!result.success) throw new Error(`recast-navigation could not bake the plaza: ${result.error}`);
  const { navMesh } = result;
  const baked = getNavMeshPositionsAndIndices(navMesh);
  return {
    triangles: { positions: baked[0], indices: baked[1] },
    walkers() {
      const crowd = new Crowd(navMesh, { maxAgents: trips.length, maxAgentRadius: radius });
      const agents = trips.map(({ from, to }) => {
        const agent = crowd.addAgent(from, { radius, maxSpeed: speed });
        agent.requestMoveTarget(to);
        return agent;
      });
      return {
        update: (seconds) => crowd.update(seconds),
        places: () => agents.map((agent) => agent.position()),
        dispose: () => crowd.destroy(),
      };
    },
    dispose: () => navMesh.destroy(),
  };
}
