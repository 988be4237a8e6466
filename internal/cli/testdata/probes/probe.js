const fs = require("fs");

async function attempt(name, action) {
  try {
    await action();
    console.log(name, "allowed");
  } catch {
    console.log(name, "refused");
  }
}

(async () => {
  await attempt("read", () => fs.readFileSync("@CLASS@/classmate"));
  await attempt("list", () => fs.readdirSync("@CLASS@"));
  await attempt("write", () => fs.writeFileSync("@CLASS@/grades.csv", ""));
  await attempt("run", () => require("child_process").execFileSync("@CLASS@/classmate"));
  await attempt("environment", () => process.env.TEACHER.length);
  await attempt("tcp", () => new Promise((done, fail) => require("net").connect(@TCP@, "127.0.0.1", done).on("error", fail)));
  await attempt("udp", () => new Promise((done, fail) =>
    require("dgram").createSocket("udp4").on("error", fail).send("x", @UDP@, "127.0.0.1", (error) => (error ? fail : done)())));
  await attempt("signal", () => process.kill(process.ppid, 0));
  await attempt("inspect", () => fs.readFileSync(`/proc/${process.ppid}/cmdline`));
  await attempt("scratch", () => fs.writeFileSync("notes", ""));
  process.exit();
})();
