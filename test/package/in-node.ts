// Compiled twice, as an ES module and as CommonJS, against the types that each is given.
import { Graph, Grid, type Path } from "wayfare";
import { readDimacs } from "wayfare/formats";

const path: Path = Grid.fromText("..#..\n.....", { moves: 4 }).findPath({ x: 0, y: 0 }, { x: 4, y: 0 });
const graph: Graph = readDimacs("a 1 2 3\na 2 3 4");
console.log(path.cost, graph.findCost("1", "3"), graph instanceof Graph);
