// Module hooks for `useBuild`. A package may import itself by name, so its own `exports` choose the files.
import type { InitializeHook, ResolveHook } from "node:module";

let manifestUrl: string;

export const initialize: InitializeHook<string> = (url) => {
  manifestUrl = url;
};

export const resolve: ResolveHook = (specifier, context, next) =>
  next(specifier, /^wayfare(\/|$)/.test(specifier) ? { ...context, parentURL: manifestUrl } : context);
