// Runs the built program again and again in one process, since starting Node and warming its compiler take most of
// a short run. Requests and replies go through two named pipes, so that a test can wait for one without being async.
const { closeSync, openSync, rmSync, writeFileSync } = require("node:fs");
const { readFile } = require("node:fs/promises");
const { main } = require("../../dist/lib/main.cjs");

const [requests, replies] = process.argv.slice(2);

function run({ args, cwd }) {
  const written = { stdout: [], stderr: [] };
  for (const name of ["stdout", "stderr"]) {
    process[name].removeAllListeners("error");
    process[name].write = (content, done) => {
      written[name].push(Buffer.from(content));
      if (done) setImmediate(done);
      return true;
    };
  }
  process.chdir(cwd);
  process.exitCode = 0;
  return new Promise((resolve) => {
    const textOf = (name) => Buffer.concat(written[name]).toString();
    const end = () => resolve({ status: process.exitCode, stdout: textOf("stdout"), stderr: textOf("stderr") });
    process.exit = end;
    // Help and a mistyped command return without exiting.
    main(args).then(() => setImmediate(end));
  });
}

async function serve() {
  for (;;) {
    const request = JSON.parse(await readFile(requests, "utf8"));
    // It is opened first, so that a crash closes it and the test fails instead of waiting for ever.
    const reply = openSync(replies, "w");
    writeFileSync(reply, JSON.stringify(await run(request)));
    closeSync(reply);
  }
}

// An orderly exit would wait for the read of the next request.
process.stdin.resume().on("end", () => {
  for (const pipe of [requests, replies]) rmSync(pipe);
  process.kill(process.pid, "SIGKILL");
});
serve();
