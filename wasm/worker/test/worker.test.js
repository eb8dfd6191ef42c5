// Runs the built Worker in real workerd on loopback, configured by wrangler.toml.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { Agent, request as httpRequest } from "node:http";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { text as textOf } from "node:stream/consumers";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";
import { Miniflare } from "miniflare";
import { unstable_getMiniflareWorkerOptions as workerOptionsOf } from "wrangler";
import { AWKWARD, MAX_BODY, ORDINARY } from "./bodies.js";

const root = fileURLToPath(new URL("../../..", import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), "condorwhy-worker-test-"));
const binary = join(scratch, "condorwhy");
let miniflare;
let origin;
let printed = "";

before(async () => {
  const go = (...args) => execFileSync("go", args, { cwd: root });
  go("run", "./wasm/worker/build", "--out", join(scratch, "dist"));
  go("build", "-o", binary, "./cmd/condorwhy");

  const config = join(scratch, "wasm/worker/wrangler.toml");
  cpSync(join(root, "wasm/worker/wrangler.toml"), config);

  const { workerOptions, main } = workerOptionsOf(config);
  const measured = join(dirname(main), "measured.mjs");
  cpSync(new URL("measured.mjs", import.meta.url), measured);
  miniflare = new Miniflare({
    ...workerOptions,
    modules: true,
    modulesRoot: dirname(main),
    scriptPath: measured,
    modulesRules: [
      { type: "ESModule", include: ["**/*.js", "**/*.mjs"] },
      { type: "CompiledWasm", include: ["**/*.wasm"] },
    ],
    cf: false,
    host: "127.0.0.1",
    port: 0,
    handleRuntimeStdio: (...streams) => {
      for (const stream of streams) stream.on("data", (data) => (printed += data));
    },
  });
  origin = (await miniflare.ready).origin;
});

after(async () => {
  await miniflare?.dispose();
  rmSync(scratch, { recursive: true });
});

/** Fetches as curl does, on a connection of its own: workerd may close an idle one just as it is used again. */
const ask = (address, options) => fetch(address, { ...options, headers: { connection: "close" } });
const post = (query, body) => ask(`${origin}/api/explain${query}`, { method: "POST", body, duplex: "half" });

/** The logs of a lab case, one after another as tail prints them. */
function logsOf(name) {
  const archive = readFileSync(join(root, "explain/testdata/lab", `${name}.txtar`), "utf8");
  return archive.slice(archive.search(/^-- .* --$/m)).replace(/^-- (.*) --$/gm, "==> $1 <==");
}

/** What the command line prints for a file with the name that the Worker gives its input. */
function commandLine(format, logs) {
  writeFileSync(join(scratch, "input"), logs);
  return spawnSync(binary, ["--format", format, "--site-url", origin, "input"], { cwd: scratch, encoding: "utf8" })
    .stdout;
}

for (const name of ["memory-cgroup-kill", "input-missing", "parallel-no-route-to-host", "healthy-plain"]) {
  test(`${name} gets the command line's answer in every format`, async () => {
    const logs = logsOf(name);
    for (const format of ["json", "text", "summary", "mail", "markdown"]) {
      const response = await post(`?format=${format}`, logs);
      assert.equal(response.status, 200);
      assert.equal(await response.text(), commandLine(format, logs));
    }
  });
}

test("text is the default, and a reply is redacted", async () => {
  const logs = logsOf("memory-cgroup-kill");
  const text = await post("", logs);
  assert.equal(text.headers.get("content-type"), "text/plain; charset=utf-8");
  assert.equal(text.headers.get("cache-control"), "no-store");
  assert.match(await text.text(), /ep1\.example\.org/);
  assert.doesNotMatch(await (await post("?format=mail", logs)).text(), /ep1|alice|10\.20\.0/);
});

test("a compressed log is read", async () => {
  const report = await (await post("?format=json", gzipSync(logsOf("memory-cgroup-kill")))).json();
  assert.equal(report.status, "problem");
});

test("10 MB is read, and a byte more is refused", async () => {
  const logs = logsOf("memory-cgroup-kill");
  const full = Buffer.alloc(MAX_BODY, "A line of prose to fill the body with.\n");
  full.write(logs);
  assert.equal((await (await post("?format=json", full)).json()).status, "problem");

  const over = Buffer.concat([full, Buffer.from("\n")]);
  for (const body of [over, new Blob([over]).stream(), gzipSync(Buffer.concat(Array(6).fill(full)))]) {
    const response = await post("", body);
    assert.equal(response.status, 413);
    assert.match(await response.text(), /use the command line/);
  }
});

/** Of the 128 MB that Cloudflare gives an isolate, these leave room for the pieces of a body and for JavaScript. */
const MAX_MEMORY = { 200: 100 << 20, 413: 110 << 20, 422: 100 << 20 };
/** The first needs the most. FULL_SIZE=1 tries them all. */
const QUERIES = ["json&redact", "json", "text", "text&redact", "summary", "mail", "markdown"].slice(
  0,
  process.env.FULL_SIZE ? undefined : 1,
);

for (const [name, make] of Object.entries({ ...ORDINARY, ...AWKWARD })) {
  test(`${name}: ${name in ORDINARY ? "accepted" : "answered"} within an isolate's memory`, async (t) => {
    const body = make();
    for (const query of QUERIES) {
      const response = await post(`?format=${query}`, body);
      const [answer, memory] = [await response.text(), Number(response.headers.get("memory"))];
      t.diagnostic(`${query}: status ${response.status} in ${Math.ceil(memory / 2 ** 20)} MB`);
      assert.ok(memory > 0 && memory <= MAX_MEMORY[response.status], answer.slice(0, 200));
      if (name in ORDINARY) assert.equal(response.status, 200, answer.slice(0, 200));
      if (response.status === 413) assert.match(answer, /use the command line/);
    }
  });
}

test("a wrong request is told what is wrong", async () => {
  for (const [request, status, message] of [
    [() => ask(`${origin}/api/explain`), 405, /POST the log/],
    [() => ask(`${origin}/api/other`), 404, /one route/],
    [() => post("?format=pdf", "log"), 400, /unknown format "pdf"/],
    [() => post("", ""), 422, /nothing to analyse/],
  ]) {
    const response = await request();
    assert.equal(response.status, status);
    assert.match(await response.text(), message);
  }
});

test("a refusal leaves the connection open for the next request", async (t) => {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  t.after(() => agent.destroy());
  const sockets = new Set();
  for (const [method, path, status] of [
    ["POST", "/api/explain?format=pdf", 400],
    ["POST", "/api/other", 404],
    ["PUT", "/api/explain", 405],
    ["POST", "/api/explain", 422],
  ]) {
    const [response] = await once(httpRequest(origin + path, { method, agent }).end("A line of prose."), "response");
    sockets.add(response.socket);
    assert.equal(response.statusCode, status, await textOf(response));
  }
  assert.equal(sockets.size, 1);
});

test("other paths serve the site, with its security headers", async () => {
  const report = await (await post("?format=json", logsOf("memory-cgroup-kill"))).json();
  const { url, article } = report.findings[0];
  for (const [address, status, page] of [
    [origin, 200, "index.html"],
    [url, 200, `e/${article}/index.html`],
    [`${origin}/condorwhy.html`, 200, "condorwhy.html"],
    [`${origin}/e/no-such-article/`, 404, "404.html"],
  ]) {
    const response = await ask(address);
    assert.equal(response.status, status);
    assert.ok((await response.text()) === readFileSync(join(scratch, "dist/site", page), "utf8"), `not ${page}`);
    assert.match(response.headers.get("content-security-policy"), /connect-src 'none'/);
    assert.equal(response.headers.get("content-disposition"), page === "condorwhy.html" ? "attachment" : null);
  }
});

test("no input reaches the Worker's log", () => {
  assert.doesNotMatch(printed, /example\.org|alice|prose/);
});
