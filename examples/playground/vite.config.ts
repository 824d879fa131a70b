import { defineConfig } from "vite";

export default defineConfig({
  base: "./",
  build: { outDir: "../../build/playground", emptyOutDir: true },
});
