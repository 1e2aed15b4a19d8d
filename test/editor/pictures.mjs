// npm run pictures [-- CO2_CSV]: takes the manual's and the walkthrough's pictures in a real editor.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import gifenc from "gifenc";
import { PNG } from "pngjs";
import { build, root } from "../tools.mjs";
import { launchEditor } from "./support/editor.mjs";

const viewport = { width: 1240, height: 860 };
/** Without the title and status bars. */
const workbench = { x: 0, y: 35, width: viewport.width, height: viewport.height - 57 };
const settings = {
  "editor.minimap.enabled": false,
  "breadcrumbs.enabled": false,
  "editor.occurrencesHighlight": "off",
};

const assay = [0, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100].flatMap((dose, i) =>
  [0, 1, 2].map(
    (k) => `${dose},${(8 + 88 / (1 + (dose / 1.8) ** 1.2) + 4 * Math.sin(7 * i + 2.3 * k * k + k)).toFixed(1)}`,
  ),
);
const files = {
  "cooling.csv": readFileSync(join(root, "media/samples/cooling.csv")),
  "assay.csv": `dose,response\n${assay.join("\n")}\n`,
  "kettle.py": "",
};

function save(path, bytes) {
  mkdirSync(dirname(join(root, path)), { recursive: true });
  writeFileSync(join(root, path), bytes);
}

/** Runs some steps in a new editor. They get it, and ways to wait for its panel and to photograph it. */
async function inEditor(options, steps) {
  const editor = await launchEditor({ viewport, settings, files, ...options });
  const settled = async () => {
    await sleep(1200);
    return editor.panel("main[data-state=fitted]");
  };
  const shoot = async (part) => {
    await sleep(800);
    const clip = part ? await editor.page.locator(part).last().boundingBox() : workbench;
    return editor.page.screenshot({ clip });
  };
  await steps(editor, settled, shoot).finally(() => editor.close());
}

const PANEL = "iframe.webview:visible";
const press = (panel, name) => panel.getByRole("button", { name, exact: true }).click();
const hideExplorer = (editor) => editor.command("View: Toggle Primary Side Bar Visibility");

function animation(frames) {
  const encoder = gifenc.GIFEncoder();
  const images = frames.map((frame) => PNG.sync.read(frame));
  const palette = gifenc.quantize(Buffer.concat(images.map(({ data }) => data)), 256);
  for (const { data, width, height } of images) {
    encoder.writeFrame(gifenc.applyPalette(data, palette), width, height, { palette, delay: 2200 });
  }
  encoder.finish();
  return encoder.bytes();
}

async function tour(editor, settled, shoot) {
  const frames = [];
  const film = async () => frames.push(await shoot());
  await editor.open("cooling.csv");
  await sleep(3000);
  await editor.rightClick("cooling.csv", "Fit Data", film);
  const panel = await settled();
  await hideExplorer(editor);
  await film();
  save("media/screenshots/fit.png", await shoot(PANEL));

  await press(panel, "Models");
  await film();
  save("media/screenshots/model.png", await shoot(PANEL));
  await press(panel, "Models");
  await panel.getByRole("combobox", { name: "Model" }).selectOption("formula");
  await panel.getByRole("textbox", { name: "Formula" }).fill("room + rise*exp(-x/tau)");
  await settled();
  await film();

  await editor.open("kettle.py");
  await press(panel, "Insert");
  await editor.page.getByRole("button", { name: "Refit" }).waitFor();
  await film();
  save("docs/images/tour.gif", animation(frames));
  const editors = await editor.page.locator(".editor-group-container").first().boundingBox();
  save("media/screenshots/code.png", await editor.page.screenshot({ clip: { ...editors, height: 400 } }));

  await hideExplorer(editor);
  await editor.rightClick("assay.csv", "Fit Data");
  const doses = await settled();
  await hideExplorer(editor);
  for (const button of ["log x", "Bands", "Predict"]) await press(doses, button);
  await doses.getByRole("textbox", { name: "Where response is" }).fill("50");
  await settled();
  save("media/screenshots/explore.png", await shoot(PANEL));
}

async function examples(editor, settled, shoot) {
  await hideExplorer(editor);
  const samples = { descent: "Quadratic", line: "Surface along a line", grid: "Surface on a grid" };
  for (const [name, title] of Object.entries(samples)) {
    await editor.command("Curve Fit: Open Sample");
    await editor.pick(title);
    await editor.page.locator(".tab.active", { hasText: `Fit: ${title}` }).waitFor();
    await settled();
    save(`docs/images/${name}.png`, await shoot(PANEL));
  }
}

async function carbonDioxide(editor, settled, shoot) {
  await editor.rightClick("mauna-loa.csv", "Fit Data");
  await settled();
  await hideExplorer(editor);
  await editor.page.mouse.move(0, 0);
  save("docs/images/co2.png", await shoot());
}

build();
await inEditor({}, tour);
await inEditor({ theme: "Light Modern" }, examples);
if (process.argv[2]) {
  const data = readFileSync(resolve(process.env.INIT_CWD ?? ".", process.argv[2]));
  await inEditor({ files: { "mauna-loa.csv": data } }, carbonDioxide);
}
