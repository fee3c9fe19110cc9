/** Gathers equations `terms·x = value`, and finds the x that misses them least. */
export class LeastSquares {
  /** The normal equations, each with its right side last. They are symmetric, so only the upper half is gathered. */
  private readonly rows: Float64Array[] = [];

  constructor(private readonly unknowns: number) {
    for (let i = 0; i < unknowns; i++) this.rows.push(new Float64Array(unknowns + 1));
  }

  add(terms: readonly number[], value: number, weight = 1): void {
    const { rows, unknowns } = this;
    for (let i = 0; i < unknowns; i++) {
      const row = rows[i];
      const factor = weight * terms[i];
      for (let j = i; j < unknowns; j++) row[j] += factor * terms[j];
      row[unknowns] += factor * value;
    }
  }

  /** By Gauss and Jordan. A little damping leaves at zero whatever the equations do not decide. */
  solve(leastDamping = 0): number[] {
    const { rows, unknowns } = this;
    const damping = Math.max(leastDamping, ...rows.map((row, i) => 1e-12 * row[i])) || 1;
    for (let i = 0; i < unknowns; i++) {
      rows[i][i] += damping;
      for (let j = 0; j < i; j++) rows[i][j] = rows[j][i];
    }
    for (let i = 0; i < unknowns; i++) {
      const pivot = rows[i];
      for (const row of rows) {
        const factor = row === pivot ? 0 : row[i] / pivot[i];
        for (let j = 0; j <= unknowns; j++) row[j] -= factor * pivot[j];
      }
    }
    return rows.map((row, i) => row[unknowns] / row[i]);
  }
}
