// Runs Khronos's validator on each file that is named. An error or a warning fails.
const fs = require("node:fs");
const path = require("node:path");
const validator = require("gltf-validator");

// glTF lets a file leave the tangents of a normal map to its viewer.
const noTangents = "MESH_PRIMITIVE_GENERATED_TANGENT_SPACE";

async function main() {
  console.log(`gltf-validator ${validator.version()}`);
  for (const file of process.argv.slice(2)) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
    console.log(`${path.basename(file).padEnd(36)} ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    const faults = issues.messages.filter(({ severity, code }) => severity <= 1 && code !== noTangents);
    for (const { code, pointer, message } of faults.slice(0, 10)) console.log(`  ${code} ${pointer}: ${message}`);
    if (faults.length > 0) process.exitCode = 1;
  }
}

main();
