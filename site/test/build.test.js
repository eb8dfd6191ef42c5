import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { unzipSync } from "fflate";
import { onDisk } from "./support/logs.js";
import { BUILD_FLAGS, OUT, ROOT, SITE } from "./support/paths.js";

const built = (name) => readFileSync(join(SITE, name));
const build = (...flags) =>
  spawnSync("go", ["run", "./scripts/build", ...flags], {
    cwd: ROOT,
    encoding: "utf8",
    env: { ...process.env, URL: "" },
  });

function checksums(folder) {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = files.map((file) => join(file.parentPath, file.name));
  return Object.fromEntries(
    paths.map((path) => [path.slice(folder.length + 1), createHash("sha256").update(readFileSync(path)).digest("hex")]),
  );
}

test("the browser's WebAssembly is at most 2.8 MB gzipped", () => {
  const size = gzipSync(readFileSync(join(OUT, "condorwhy.wasm")), { level: 9 }).length;
  assert.ok(size <= 2.8e6, `it is ${size} bytes`);
});

test("condorwhy.html is at most 5.5 MB", () => {
  const size = built("condorwhy.html").length;
  assert.ok(size <= 5.5e6, `it is ${size} bytes`);
});

test("a second build gives the same bytes, and the checksums are right", () => {
  const { folder } = onDisk({});
  assert.equal(build(...BUILD_FLAGS, "--out", folder).status, 0);
  const sums = checksums(SITE);
  assert.deepEqual(checksums(join(folder, "site")), sums);
  assert.equal(
    String(built("SHA256SUMS")),
    ["condorwhy-offline.zip", "condorwhy.html"].map((name) => `${sums[name]}  ${name}\n`).join(""),
  );
});

test("the bundle holds every page of the site, and neither download", () => {
  const pages = (names) => names.filter((name) => /\.(html|zip)$/.test(name)).sort();
  const bundled = Object.keys(unzipSync(built("condorwhy-offline.zip"))).map((name) => name.replace("condorwhy/", ""));
  assert.deepEqual(
    pages(bundled),
    pages(Object.keys(checksums(SITE))).filter((name) => !name.startsWith("condorwhy")),
  );
});

test("a broken link, a bad address and a folder of other files each stop the build", () => {
  const article = readFileSync(join(ROOT, "site/test/articles/scratch-quota.md"), "utf8");
  const { folder } = onDisk({
    "own/scratch-quota.md": `${article}\nSee [below](#nowhere).\n`,
    "site/notes.txt": "mine",
  });
  const failures = [
    [["--articles", join(folder, "own"), "--out", join(folder, "out")], /scratch-quota\/index\.html links to #nowhere/],
    [["--site-url", "example.org"], /must look like https:/],
    [["--out", folder], /holds files that no build wrote/],
  ];
  for (const [flags, message] of failures) {
    const { status, stderr } = build(...flags);
    assert.notEqual(status, 0);
    assert.match(stderr, message);
  }
});
