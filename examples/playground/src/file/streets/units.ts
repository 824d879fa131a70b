// Distances and times as a traveller says them.
import { formatNumber } from "../../page.js";

export function formatMetres(metres: number): string {
  return Math.round(metres) < 1000 ? `${formatNumber(metres)} m` : `${formatNumber(metres / 1000, 1)} km`;
}

export function formatSeconds(seconds: number): string {
  if (Math.round(seconds) < 60) return `${Math.round(seconds)} s`;
  const minutes = Math.round(seconds / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}
