import { inEachBrowser } from "./support/browser.js";
import { ON_DISK } from "./support/paths.js";

const FAILED = `03/04/26 11:00:00 ** condor_scheduniv_exec.6.0 (CONDOR_DAGMAN) STARTING UP
03/04/26 11:00:00 DAG Input file is flow.dag
03/04/26 11:00:01 Node fit job proc (7.0.0) failed with status 1.
03/04/26 11:00:01 Node plot job proc (8.0.0) failed with status 2.
03/04/26 11:00:02 Of 9 nodes total:
03/04/26 11:00:02     4       0        0       0       0          0        2        3
03/04/26 11:00:02 Writing Rescue DAG to flow.dag.rescue001...
03/04/26 11:00:02 **** condor_scheduniv_exec.6.0 (condor_DAGMAN) pid 40 EXITING WITH STATUS 1
`;

inEachBrowser((test) => {
  test("a failed DAG shows its counts, each failed node and the command that resumes", async (tab) => {
    await tab.open(ON_DISK);
    await tab.add({ "flow.dag.dagman.out": FAILED });
    await tab.sees("#dags", /9 nodes: 4 done, 2 failed, 3 never run/);
    await tab.sees("#dags", /fit.*code 1[\s\S]*plot.*code 2[\s\S]*condor_submit_dag flow\.dag/);
  });
});
