import type { Format } from "evalmesh/mesh";
import { App } from "./app.js";
import { onFile } from "./files.js";
import { element, report } from "./panel.js";
import { fetchSample } from "./samples.js";
import { View } from "./view/index.js";

// A browser without WebGL fails here, and the page says so.
void report(async () => {
  const view = new View(document.querySelector("canvas")!, (point, to) => report(() => app.move(point, to)));
  const app: App = new App(view);

  onFile((file) => report(() => app.open(file)));
  for (const control of element("panel").querySelectorAll("input:not([type=file])")) {
    const isStyle = control.matches("#wireframe, [name=up]");
    control.addEventListener("input", () => (isStyle ? app.restyle() : report(() => app.update())));
  }
  for (const button of element("downloads").querySelectorAll("button")) {
    button.onclick = () => report(() => app.download(button.value as Format));
  }

  await app.update();
  await app.open(fetchSample("twist.json"));
});
