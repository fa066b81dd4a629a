import type { Batch } from "./data";
import { make, section, tableOf } from "./dom";
import { Page } from "./page";
import "./viewer.css";

function showBatch({ title, table, links }: Batch): void {
  const element = tableOf(table);
  [...element.tBodies[0].rows].forEach((row, index) => {
    const href = `./${links[index].split("/").map(encodeURIComponent).join("/")}/report.html`;
    row.cells[0].replaceChildren(make("a", { href }, links[index]));
    if (table.rows[index].at(-1)) row.className = "bad";
  });
  const bad = table.rows.filter((row) => row.at(-1)).length;
  document.body.append(
    make("header", {}, make("h1", {}, title), make("p", {}, `${links.length} recordings · ${bad || "none"} to look at`)),
    section("batch", "Worst first", element));
}

document.title = `${(window.report ?? window.batch)?.title} – fanpose`;
if (window.report) new Page(window.report);
if (window.batch) showBatch(window.batch);
