// The entry point of every page but the explainer.
import { enhance } from "./library/enhance.js";
import { loadLibrary } from "./library/library.js";

// Links name index.html so that they work by file://. A server has a shorter address to copy.
if (location.protocol !== "file:" && location.pathname.endsWith("/index.html")) {
  history.replaceState(history.state, "", `./${location.search}${location.hash}`);
}

if ("condorwhyLibrary" in globalThis) loadLibrary().then(() => enhance(document));
else enhance(document);
