// Runs Khronos's validator on each file that is named. An error or a warning fails.
const fs = require("node:fs");
const path = require("node:path");
const validator = require("gltf-validator");

async function main() {
  console.log(`gltf-validator ${validator.version()}`);
  for (const file of process.argv.slice(2)) {
    const { issues } = await validator.validateBytes(new Uint8Array(fs.readFileSync(file)), { maxIssues: 0 });
    console.log(`${path.basename(file).padEnd(36)} ${issues.numErrors} errors, ${issues.numWarnings} warnings`);
    const faults = issues.messages.filter(({ severity }) => severity <= 1);
    for (const { code, pointer, message } of faults.slice(0, 10)) console.log(`  ${code} ${pointer}: ${message}`);
    if (faults.length > 0) process.exitCode = 1;
  }
}

main();
