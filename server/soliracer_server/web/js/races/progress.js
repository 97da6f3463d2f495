/** @param {Protocol.ScoreLine} line @param {number} elapsedMs */
export function scoreAt({ points }, elapsedMs) {
  return points.findLast(([ms]) => ms <= elapsedMs)?.[1] ?? 0;
}
