// What an older build may lack, for `ifSupported`.
import { Grid, PathMethod, PathQueue } from "wayfare";

export const hasHpa = (): boolean => "Hpa" in PathMethod;

export const hasReachability = (): boolean => "isReachable" in Grid.prototype;

export const hasQueueDispose = (): boolean => "dispose" in PathQueue.prototype;

export function hasAdvance(): boolean {
  const grid = Grid.fromText("..");
  const request = new PathQueue(grid).request(0, 1);
  grid.dispose();
  return "advance" in request;
}
