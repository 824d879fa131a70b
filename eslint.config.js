import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";
import typescript from "typescript-eslint";
import { imports } from "./scripts/lint/plugin.js";

/**
 * AssemblyScript allows decorators on functions and constants, where TypeScript's parser refuses them. This turns them
 * into spaces, so that lines and columns stay as they are.
 */
const withoutDecorators = {
  meta: { name: "without-decorators" },
  preprocess: (text) => [text.replace(/^[ \t]*(?:@[\w.]+(?:\([^)\n]*\))?[ \t]*)+/gm, (run) => " ".repeat(run.length))],
  postprocess: (messages) => messages.flat(),
};

export default defineConfig(
  globalIgnores(["dist/", "build/", "src/*/generated/", "test/release/records/"]),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    rules: {
      eqeqeq: ["error", "smart"],
      "@typescript-eslint/no-unused-vars": [
        "error",
        { argsIgnorePattern: "^_", varsIgnorePattern: "^_", ignoreRestSiblings: true },
      ],
    },
  },
  {
    files: ["assembly/**/*.ts"],
    processor: withoutDecorators,
    // In AssemblyScript == never converts, and a literal may be a 64-bit integer.
    rules: { eqeqeq: "off", "no-loss-of-precision": "off" },
  },
  {
    files: ["src/**/*.{ts,js}", "assembly/**/*.ts"],
    plugins: { imports },
    rules: { "imports/layers": "error", "imports/no-circle": "error" },
  },
  {
    // Tests pass wrong types on purpose.
    files: ["test/**"],
    rules: { "@typescript-eslint/no-explicit-any": "off" },
  },
  {
    files: ["src/**"],
    ignores: ["src/cli/**", "src/workers/node.ts", "src/workers/script-node.ts"],
    rules: {
      "no-restricted-imports": ["error", { patterns: [{ regex: "^node:", message: "This also runs in browsers." }] }],
    },
  },
);
