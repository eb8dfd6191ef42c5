// Short names for the report's types. The lint step writes them to report.d.ts from the Go source.

type Diagnosis = explain.Report;
type Finding = explain.Finding;
type Line = explain.Line;
type Evidence = explain.Evidence;
type Job = explain.Job;
type Moment = explain.Moment;
type LogRecord = explain.Record;
type Decoding = explain.Decoding;

interface Place {
  file: string;
  line: number;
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
  /** The code table that this page is, or is a row of. */
  table?: string;
  /** The names of the table that this page is. */
  names?: string[];
  /** The paths of the articles about a code. */
  leads?: string[];
  /** The ways to ask for a code, beginning with the code itself. */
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
/** Packed too. It is absent until its script has run: see catalogue.js. */
declare var condorwhyCatalogue: string | undefined;
declare var condorwhyLibrary: string;

// What exists only in the Worker.

declare class Go {
  env: Record<string, string>;
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** The engine's answer as JSON, the bytes that it waits for, or nothing if it has died. */
type EngineStep = string | { index: number; offset: number } | { catalogue: true } | undefined;

/** Set by wasm/browser. */
declare var condorwhyCall: (method: string, request: string, files: object) => EngineStep;
declare var condorwhyFeed: (bytesOrWhyNot: Uint8Array | string) => EngineStep;
