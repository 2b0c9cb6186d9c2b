/** Prints one figure against its budget. One that is over fails the run. */
export function report(what, value, budget, unit) {
  const isOver = !(value <= budget);
  if (isOver) process.exitCode = 1;
  const usual = { '%': 1, '×': 1 }[unit] ?? 0;
  const digits = budget > 0 && budget < 1 ? 3 : usual;
  const figure = `${value.toFixed(digits)} ${unit}`.padStart(9);
  const verdict = `${isOver ? 'OVER' : 'within'} ${budget}`;
  console.log(
    `${what.padEnd(60)}${figure}  ${budget < Infinity ? verdict : ''}`,
  );
}

/** The median time of `work`, in ms, after one round to warm up. */
export async function medianMs(work, rounds = 5) {
  const times = [];
  for (let round = 0; round <= rounds; round++) {
    const start = performance.now();
    await work();
    if (round > 0) times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[Math.floor(rounds / 2)];
}
