// How files come into the page and leave it.

import { element } from "./panel.js";
import { fetchSample, samples } from "./samples.js";

/** Calls `open` for each sample that is chosen, and each file that is picked or dropped. */
export function onFile(open: (file: File | Promise<File>) => void): void {
  const [menu, picker] = [element<HTMLSelectElement>("sample"), element("file")];
  menu.append(...[...samples.keys()].map((name) => new Option(name)));
  menu.onchange = () => open(fetchSample(menu.value));

  const openOne = (files?: FileList | null) => {
    if (!files?.length) return;
    open(
      files.length === 1
        ? files[0]
        : Promise.reject(new Error(`${files.length} files were dropped; drop one at a time`)),
    );
  };
  element("open").onclick = () => picker.click();
  picker.onchange = () => {
    openOne(picker.files);
    // Or picking the same file again would be no change.
    picker.value = "";
  };

  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") openOne(event.dataTransfer?.files);
    });
  }
}

/** Has the menu name the file, if that is a sample. */
export function showInMenu(name: string): void {
  element<HTMLSelectElement>("sample").value = samples.has(name) ? name : "";
}

export function save(content: Blob, name: string): void {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  // Some browsers read it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
