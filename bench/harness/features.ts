// What an older build may lack, for `ifSupported`.
import { Grid, PathMethod } from "wayfare";

export const hasHpa = (): boolean => "Hpa" in PathMethod;

export const hasReachability = (): boolean => "isReachable" in Grid.prototype;
