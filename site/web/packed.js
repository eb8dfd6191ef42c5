/** The value of each Ascii85 digit. The letters v to z stand in for five that a script would have to escape. */
const DIGITS = Uint8Array.from({ length: 128 }, (_, code) => ('"\\<>&'.charCodeAt(code - 118) || code) - 33);

/**
 * Opens data that pack in site/assets.go put into a script. A page opened by
 * file://, or under connect-src 'none', can load data in no other way.
 * @param {string} packed
 */
export function unpack(packed) {
  const padding = (5 - (packed.length % 5)) % 5;
  const text = new TextEncoder().encode(packed + "u".repeat(padding));
  const words = new DataView(text.buffer); // decoded in place: four bytes for every five digits
  for (let from = 0, to = 0; from < text.length; to += 4) {
    let word = 0;
    for (const end = from + 5; from < end; from++) word = word * 85 + DIGITS[text[from]];
    words.setUint32(to, word);
  }
  const bytes = text.subarray(0, (text.length / 5) * 4 - padding);
  // Not by way of a Blob, which a Worker in WebKit cannot read by file://.
  return new Response(new Response(bytes).body?.pipeThrough(new DecompressionStream("gzip")));
}
