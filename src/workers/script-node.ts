// The script of a worker thread in Node.
import { parentPort } from "node:worker_threads";
import { unsupported } from "../base/errors.js";
import { serve } from "./serve.js";

const port = parentPort;
if (!port) throw unsupported('"wayfare/worker" runs only in a worker thread: start one in the `createWorker` option');
const handle = serve((reply, transfer) => port.postMessage(reply, transfer));
port.on("message", handle).on("messageerror", (error) => {
  throw error;
});
