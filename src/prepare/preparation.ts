import type { ByteWriter } from "../saves/bytes.js";
import { DEFAULT_WEIGHTS } from "../search/profile.js";
import type { Profile } from "../search/types.js";
import type { Work } from "./work.js";

/** All that `prepare` has built for one map. */
export interface Preparation {
  has(profile: Profile | undefined): boolean;
  /** Changes nothing until it ends. Returns false if an edit got in the way, so that it must run again. */
  build(profile: Profile | undefined): Work<boolean>;
  write(writer: ByteWriter): void;
}

/** Equal for checked profiles that mean the same. */
export function keyOfProfile(profile: Profile | undefined): string {
  if (!profile) return "";
  const { weights = DEFAULT_WEIGHTS, maxSpeed = Infinity, modes, terrain = {} } = profile;
  const weighted = Object.entries(weights).filter(([, weight]) => weight > 0);
  const factors = Object.entries(terrain).filter(([, factor]) => factor !== 1);
  const key = `${JSON.stringify(weighted)} ${maxSpeed} ${modes} ${factors.join(" ")}`;
  return key === '[["cost",1]] Infinity undefined ' ? "" : key;
}
