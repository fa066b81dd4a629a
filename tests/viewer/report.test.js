// Drives the report in headless Chromium. usage: node tests/viewer/report.test.js PATH_TO_FANPOSE
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const source = fileURLToPath(new URL("../..", import.meta.url));
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), "fanpose-"));
const within = (...names) => path.join(scratch, ...names);
const fanpose = (...words) => execFileSync(process.argv[2], words, { encoding: "utf8" });
const forest = ["--model", path.join(source, "models/sample-forest")];
const browser = await chromium.launch({ executablePath: "/usr/bin/chromium", args: ["--enable-unsafe-swiftshader"] });
after(async () => {
  await browser.close();
  fs.rmSync(scratch, { recursive: true });
});

/** Runs `work` on a folder's page, which must log no error and ask for nothing outside the folder. */
async function visit(folder, work) {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const faults = [];
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => request.url().startsWith(`${pathToFileURL(folder)}/`) || faults.push(request.url()));
  await page.goto(pathToFileURL(path.join(folder, "report.html")).href);
  await work(page);
  await page.close();
  assert.deepEqual(faults, []);
}

const showsFrame = (page, frame) => page.locator("#frame").getByText(`frame ${frame}`, { exact: true }).waitFor();

test("a report that was sent elsewhere scrubs, plays and explains a joint", async () => {
  fs.cpSync(path.join(source, "data/sample"), within("sample"), { recursive: true });
  fanpose("detect", within("sample"), "-o", within("first"), "--frames", "2:11", "--fps", "10", ...forest);
  // No file can have this name, so the stored camera is renamed.
  const run = within("first/run.yaml");
  fs.writeFileSync(run, fs.readFileSync(run, "utf8").replace("name: C2", 'name: "<b>x</b>"'));
  fs.renameSync(within("sample"), within("moved"));
  assert.match(spawnSync(process.argv[2], ["visualize", within("first")], { encoding: "utf8" }).stderr, /has moved.*--recording/);
  // Each frame of the first view gets a colour of its own.
  for (let frame = 0; frame < 12; frame++) {
    const file = within("moved/C1", `im${String(frame).padStart(4, "0")}.jpg`);
    execFileSync("ffmpeg", ["-v", "error", "-y", "-f", "lavfi", "-i", `color=0x00${(16 + 16 * frame).toString(16)}00:s=640x480`, "-frames:v", "1", file]);
  }
  fanpose("visualize", within("first"), "--recording", within("moved"));
  fs.renameSync(within("first"), within("sent #1"));
  fs.rmSync(within("moved"), { recursive: true });

  await visit(within("sent #1"), async (page) => {
    await showsFrame(page, 2);
    assert.equal(await page.locator("figcaption").nth(1).textContent(), "<b>x</b>");
    await page.locator("input[type=range]").fill("4");
    await showsFrame(page, 6);
    await page.keyboard.press("ArrowRight");
    await showsFrame(page, 7);

    // A canvas with a picture from disk cannot be read, so the check is on a screenshot, as a user sees it.
    await page.locator("figcaption").first().click();
    const canvas = page.locator("figure canvas").first();
    await page.locator("figure").nth(1).waitFor({ state: "hidden" });
    const box = await canvas.boundingBox();
    const shot = execFileSync("ffmpeg", ["-v", "error", "-i", "-", "-f", "rawvideo", "-pix_fmt", "rgb24", "-"], { input: await page.screenshot(), maxBuffer: 1e8 });
    const colourAt = (x, y) => shot.subarray(3 * (1440 * y + x), 3 * (1440 * y + x + 1));
    assert.ok(Math.abs(colourAt(Math.round(box.x) + 5, Math.round(box.y) + 100)[1] - (16 + 16 * 7)) < 5);
    const lines = fs.readFileSync(within("sent #1/frames.jsonl"), "utf8").trim().split("\n").map((line) => JSON.parse(line));
    const head = lines.find(({ frame }) => frame === 7).people[0].views.C1.head_top;
    const [x, y] = [box.x + ((head[0] + 0.5) * box.width) / 640, box.y + ((head[1] + 0.5) * box.height) / 480];
    // The white dot's outline above the bone gives its middle.
    const dot = [];
    for (let row = Math.round(y) - 9; row <= y; row++) {
      for (let column = Math.round(x) - 9; column < x + 9; column++) if (colourAt(column, row)[0] > 128) dot.push([column + 0.5, row]);
    }
    assert.ok(Math.hypot(dot.reduce((sum, [column]) => sum + column, 0) / dot.length - x, dot[0][1] + 3.5 - y) < (1 * box.width) / 640);

    await page.mouse.click(x, y);
    await page.getByText(/^head_top is seen at .* ± \d+ mm, confidence (0\.9\d|1\.00)$/).waitFor();
    assert.equal(await page.locator("#inspector .chosen").count(), 4);
    assert.match(await page.locator("#inspector").textContent(), /<b>x<\/b> kept the detector's choice/);
    assert.equal(await page.locator("b").count(), 0);
    await page.keyboard.press("Space");
    await showsFrame(page, 11);
    const worst = page.locator("#worst button").first();
    await worst.click();
    await showsFrame(page, parseInt(await worst.textContent()));
  });
});

test("a batch's index names the bad recording first and links to it", async () => {
  for (const name of ["good", "fine", "<i> & off"]) fs.cpSync(path.join(source, "data/sample"), within("lab", name), { recursive: true });
  const truth = within("lab/<i> & off/truth.csv");
  fs.writeFileSync(truth, fs.readFileSync(truth, "utf8").replace(/-?\d+\.\d+/g, (number) => Number(number) + 100));
  fanpose("detect", ...fs.readdirSync(within("lab")).map((name) => within("lab", name)), "-o", within("batch"), "--frames", "0", ...forest);
  fanpose("visualize", within("batch"));
  await visit(within("batch"), async (page) => {
    assert.deepEqual(await page.locator(".bad a").allTextContents(), ["<i> & off"]);
    await page.locator("tbody a").first().click();
    await showsFrame(page, 0);
    assert.equal(await page.locator("h1").textContent(), "<i> & off");
  });
});
