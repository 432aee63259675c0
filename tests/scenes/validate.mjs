// Runs Khronos's glTF validator on the glb files that it is given. Prints each error, and fails if there is one.
import { readFileSync } from "node:fs";
import validator from "gltf-validator";

const ERROR = 0;

for (const path of process.argv.slice(2)) {
  const { issues } = await validator.validateBytes(new Uint8Array(readFileSync(path)), { maxIssues: 0 });
  for (const { code, pointer, message } of issues.messages.filter((each) => each.severity === ERROR).slice(0, 10)) {
    console.error(`${path}: ${code} at ${pointer}: ${message}`);
  }
  if (issues.numErrors > 0) process.exitCode = 1;
}
