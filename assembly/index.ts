export * from "./search/exports";
export * from "./hierarchy/exports";
export * from "./graph/exports";
export * from "./grid/exports";
