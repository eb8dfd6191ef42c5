// The report, as explain/report.go defines and documents it.

type Role = "cause" | "consequence" | "harmless" | "context";

interface Diagnosis {
  status: "problem" | "recovered" | "healthy" | "inconclusive" | "no-logs";
  findings: Finding[];
  unexplained: Line[];
  harmless: Line[];
  warnings: { kind: string; file: string; text: string }[];
  sources: Source[];
  jobs: Job[];
  hosts: { name: string; succeeded: number; failed: number }[];
  timeline: Moment[];
  counts: { records: number; recognised: number; prose_lines: number; jobs: number };
}

interface Finding {
  article: string;
  title: string;
  severity: string;
  confidence: string;
  verdict: string;
  jobs: string[];
  job_count: number;
  recovered_jobs: string[];
  probable_jobs: string[];
  hosts: string[];
  who: string;
  first: string;
  last: string;
  evidence: Evidence[];
  fix: { do: string; command: string; machine: string }[];
  next: { machine: string; log: string; command: string; why: string }[];
}

interface Place {
  file: string;
  line: number;
}

interface Line extends Place {
  count: number;
  text: string;
  meaning?: string;
  article?: string;
}

interface Evidence extends Line {
  end_line: number;
  role: Role;
  time: string;
}

interface Source extends Place {
  end_line: number;
  log: string;
  host: string;
  version: string;
  first: string;
  last: string;
  records: number;
}

interface Job {
  id: string;
  outcome: string;
  runs: number;
  hosts: string[];
  article: string;
  last: string;
  memory_request_mb: number;
  memory: { time: string; seconds: number; mb: number }[];
}

interface Moment extends Place {
  log: string;
  host: string;
  job: string;
  time: string;
  seconds: number;
  count: number;
  role: Role;
  finding: number;
  meaning: string;
}

interface LogRecord {
  line: number;
  end_line: number;
  tone?: string;
  meaning?: string;
  article?: string;
  decoded?: Decoding[];
}

interface Decoding {
  text: string;
  meaning: string;
  code?: string;
}

// What the page and its Worker exchange.

interface Input {
  name: string;
  blob: Blob;
}

interface Call {
  method: string;
  args: object;
  inputs: Input[];
}

interface Answer<T> {
  result: T;
  /** Whatever the call wrote as a file. */
  output: Blob;
}

interface Shared {
  finding: Finding;
  omitted: number;
}

interface Alias {
  kind: string;
  original: string;
  alias: string;
}

// What the site's generator hands over.

interface LibraryPage {
  /** Such as "e/claim-lease-expired" or "c/hold-13". */
  path: string;
  title: string;
  summary?: string;
  /** The ways to ask for a code. */
  keys?: string[];
  /** The literal words of each message that an article defines. */
  messages?: string[];
  /** The word that a glossary page defines. */
  term?: string;
  /** The paths that this page had before. */
  formerly?: string[];
  html: string;
}

/** wasm and rules are packed: see packed.js. */
declare var condorwhyEngine: { worker: string; wasm: string; rules: string };
declare var condorwhyLibrary: string;

// What exists only in the Worker.

declare class Go {
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The engine's answer as JSON, the bytes that it waits for, or nothing if it has died. */
type EngineStep = string | { index: number; offset: number } | undefined;

/** Set by wasm/browser. */
declare var condorwhyCall: (method: string, request: string, files: object) => EngineStep;
declare var condorwhyFeed: (bytesOrWhyNot: Uint8Array | string) => EngineStep;
