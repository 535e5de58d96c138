/** A WebAssembly file: from the disk in Node, whose `fetch` cannot read one, and from the network elsewhere. */
export function source(url: URL): BufferSource | Promise<Response> {
  // Unlike an import, this way to `fs` is invisible to bundlers.
  const isLocal = url.protocol === "file:" && typeof process === "object";
  return isLocal ? process.getBuiltinModule("node:fs").readFileSync(url) : fetch(url);
}
