import type { QueryFlags } from "./query.js";

export interface RouteFlags extends QueryFlags {
  from: string[];
  to: string[];
  via?: string[];
  uTurnAtStops?: boolean;
  alternatives?: number;
}
