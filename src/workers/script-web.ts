// The script of a Web Worker.
import { serve } from "./serve.js";

/** A Web Worker ends without an event, but the locks that it held are freed. Only secure origins have them. */
function holdLock(): Promise<string | undefined> {
  return new Promise<string>((held, refused) => {
    const name = `wayfare ${crypto.randomUUID()}`;
    navigator.locks.request(name, () => new Promise(() => held(name))).catch(refused);
  }).catch(() => undefined);
}

const handle = serve((reply, transfer) => postMessage(reply, { transfer }), holdLock);
addEventListener("message", ({ data }) => handle(data));
addEventListener("messageerror", () => {
  throw new Error("A message from the pool could not be read");
});
