// For Node, Deno and Bun.
import { Grid } from "wayfare";
import { createPool } from "wayfare/workers";
import { journey } from "./journey.js";

const pool = await createPool(Grid.fromText("...."), { size: 1 });
const pooled = (await pool.findPath(0, 3)).cost;
await pool.close();
console.log(JSON.stringify({ ...(await journey()), pooled }));
