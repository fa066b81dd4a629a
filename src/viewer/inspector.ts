import { choiceOf, type Part, type Report } from "./data";
import { make, tableOf } from "./dom";
import type { Moment } from "./moment";

function verdictOn(part: Part): string {
  const [first] = part.candidates;
  const choice = choiceOf(part);
  const hasOwnPeak = first && !first[3] && !first[5];
  if (!choice) return hasOwnPeak ? "overruled the detector: not seen" : "not detected";
  if (choice[3]) return "overruled the detector: sides swapped";
  return choice === first ? "kept the detector's choice" : "overruled the detector: another peak";
}

/** Why the selected joint is where it is: each view's candidates, and what the solver made of them. */
export function explain({ person, joint }: Moment, report: Report): Node[] {
  if (joint === null) return [make("p", { className: "hint" }, "Click a joint to see its candidates, their costs and its epipolar lines.")];
  if (!person) return [make("p", { className: "hint" }, "This person is not in this frame.")];
  const place = person.pose[joint]?.map((value) => value.toFixed(0)).join(", ");
  const [uncertainty, confidence] = [person.uncertainty_mm?.[joint], person.confidence?.[joint] ?? undefined];
  const doubts = confidence === undefined ? "" : ` ± ${uncertainty?.toFixed(0)} mm, confidence ${confidence.toFixed(2)}`;
  const views = person.views.map(({ parts, trust = 1 }, view) => {
    const part = parts[joint];
    const rows = part.candidates.map(([, , score, mirrored, cost, borrowed, , belief], rank) => [
      `${rank + 1}${rank === part.chosen ? " chosen" : ""}`,
      borrowed ? "borrowed" : mirrored ? "other side" : "own peak",
      borrowed ? "–" : score.toFixed(2),
      cost.toFixed(2),
      confidence === undefined || belief === undefined ? "–" : belief.toFixed(2),
    ]);
    const table = tableOf({ columns: ["candidate", "from", "score", "cost", "marginal"], rows });
    if (part.chosen !== null) table.tBodies[0].rows[part.chosen].className = "chosen";
    const doubt = trust < 0.9 ? `; trust ${trust.toFixed(2)}` : "";
    return make("div", {}, make("h3", {}, report.cameras[view].name, make("span", {}, ` ${verdictOn(part)}${doubt}`)), ...(rows.length ? [table] : []));
  });
  return [make("p", {}, `${report.joints[joint].name} is ${person.status[joint]}${place ? ` at (${place}) mm` : ""}${doubts}`), ...views];
}
