using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [
    (name = "main", worker = (
      modules = [
        (name = "worker.js", esModule = embed "workerd/worker.js"),
        (name = "kernel.wasm", wasm = embed "workerd/kernel.wasm"),
      ],
      compatibilityDate = "2025-05-05",
    )),
    # The worker may reach nothing.
    (name = "internet", network = (allow = [])),
  ],
);
