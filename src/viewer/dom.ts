import type { Cell, Joint, Table } from "./data";

// From Okabe and Ito's palette for colour-blind readers.
export const colours = { left: "#e69f00", right: "#56b4e9", centre: "#ffffff", truth: "#00c48e", rays: "#f0e442", mark: "#cc79a7" };

export function colourOf(joint: Joint): string {
  return joint.name.startsWith("l_") ? colours.left : joint.name.startsWith("r_") ? colours.right : colours.centre;
}

/** Strings become text nodes, so no name can become markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag, properties: Partial<HTMLElementTagNameMap[Tag]> = {}, ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function section(id: string, title: string, ...children: Node[]): HTMLElement {
  return make("section", { id }, make("h2", {}, title), ...children);
}

export function menu(id: string, label: string, options: string[], onPick: (index: number) => void): HTMLSelectElement {
  const select = make("select", { id, ariaLabel: label }, ...options.map((option) => make("option", {}, option)));
  select.onchange = () => {
    onPick(select.selectedIndex);
    select.blur();
  };
  return select;
}

export function textOf(cell: Cell): string {
  return cell === null ? "–" : typeof cell === "string" ? cell : cell.toFixed(1);
}

export function tableOf({ columns, rows }: Table): HTMLTableElement {
  const classOf = (column: number) => ({ className: rows.some((row) => typeof row[column] === "number") ? "number" : "" });
  const classes = columns.map((_, column) => classOf(column));
  return make("table", {},
    make("thead", {}, make("tr", {}, ...columns.map((name, column) => make("th", classes[column], name)))),
    make("tbody", {}, ...rows.map((row) => make("tr", {}, ...row.map((cell, column) => make("td", classes[column], textOf(cell)))))));
}
