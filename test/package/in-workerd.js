import { Grid, init } from "wayfare";
import kernel from "wayfare/kernel.wasm";
import { createPool } from "wayfare/workers";
import { journey } from "./journey.js";

/* global INIT -- set by the bundler */
export default {
  async test() {
    if (INIT) await init(kernel);
    const answers = await journey().catch(({ code, message }) => ({ code, message }));
    const pool = answers.code ?? (await createPool(Grid.fromText("..")).catch(({ code }) => code));
    console.log(`answers: ${JSON.stringify({ ...answers, pool })}`);
  },
};
