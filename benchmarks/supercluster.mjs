// Prints the seconds that supercluster takes to index the points in a file of longitude, latitude pairs.
import { readFileSync } from "node:fs";
import Supercluster from "supercluster";

const file = readFileSync(process.argv[2]);
const numbers = new Float64Array(file.buffer, file.byteOffset, file.length / 8);
const features = Array.from({ length: numbers.length / 2 }, (_, id) => ({
  type: "Feature",
  properties: { id },
  geometry: { type: "Point", coordinates: [numbers[2 * id], numbers[2 * id + 1]] },
}));
const times = [0, 1, 2].map(() => {
  const start = performance.now();
  new Supercluster().load(features);
  return (performance.now() - start) / 1000;
});
console.log(times.sort((a, b) => a - b)[1]);
