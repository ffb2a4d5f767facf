const MAX_POINTS = 80;

export interface Roc {
  /** False and true positive rates, from (0, 0) to (1, 1). */
  points: [number, number][];
  /** The area under the curve, in which a tie counts half. */
  area: number;
}

/** Gives the ROC curve of one class against the rest. A post that is not scored ranks last. */
export function rocOf(probabilities: ArrayLike<number>, truth: ArrayLike<number>, label: number): Roc {
  const classCount = probabilities.length / truth.length;
  const scores = Array.from(truth, (_, row) => probabilities[row * classCount + label] || 0);
  const order = [...scores.keys()].sort((a, b) => scores[b] - scores[a]);
  const positives = order.filter((row) => truth[row] === label).length;
  const points: Roc['points'] = [[0, 0]];
  let truePositives = 0;
  let area = 0;
  let last = points[0];
  order.forEach((row, at) => {
    truePositives += Number(truth[row] === label);
    if (scores[order[at + 1]] === scores[row]) return;
    const point: [number, number] = [(at + 1 - truePositives) / (order.length - positives), truePositives / positives];
    area += ((point[0] - last[0]) * (point[1] + last[1])) / 2;
    last = point;
    const [x, y] = points[points.length - 1];
    if (point[0] - x + point[1] - y >= 2 / MAX_POINTS || at === order.length - 1) points.push(point);
  });
  return { points, area };
}
