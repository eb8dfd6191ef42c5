import { inEachBrowser } from "./support/browser.js";
import { ON_DISK } from "./support/paths.js";

const OVERSIZED = `001 (052.000.000) 2026-03-04 10:01:00 Job executing on host: <192.0.2.11:9618?alias=node1.example.org>
...
005 (052.000.000) 2026-03-04 11:00:00 Job terminated.
	(1) Normal termination (return value 0)
	Partitionable Resources :    Usage  Request Allocated
	   Memory (MB)          :      310    65536     65536
...
`;

inEachBrowser((test) => {
  test("an oversized request gets a note, its figures and a line to paste", async (tab) => {
    await tab.open(ON_DISK);
    await tab.add({ "job.log": OVERSIZED });
    await tab.sees(".summary", /could be better/);
    await tab.sees('#usage [data-cluster="52"]', /64 GB\s*310 MB[\s\S]*request_memory = 470MB/);
  });
});
