const files = import.meta.glob<string>("../../samples/*.{json,bpt}", {
  query: "?url",
  import: "default",
  eager: true,
});

/** The address of each sample, by its name. */
export const samples = new Map(Object.entries(files).map(([path, url]) => [path.split("/").at(-1)!, url]));

export async function fetchSample(name: string): Promise<File> {
  const response = await fetch(samples.get(name)!);
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status}`);
  return new File([await response.blob()], name);
}
