// Imports every entry, which must not throw, and then tries both ways to start the kernel.
import { Grid, init, WayfareError } from "wayfare";
import "wayfare/crowd";
import "wayfare/formats";
import "wayfare/navmesh";
import "wayfare/workers";

const attempts = [async () => Grid.fromText(".."), init].map((start) =>
  start().then(
    () => "started",
    (error) => `${error instanceof WayfareError} ${error.code}: ${error.message}`,
  ),
);
globalThis.failures = Promise.all(attempts);
globalThis.failures.then((failures) => console.log(JSON.stringify(failures)));
