// Draws a board, and says which square is picked by mouse, touch or keyboard. It knows no rules.

import { byId, html, svg } from "./dom.js";

/**
 * @typedef {object} Scene
 * @property {string[]} rows From the top, as the backend gives them.
 * @property {boolean} [isFlipped]
 * @property {string} [last] The move that led here.
 * @property {Map<string, "ready" | "chosen" | "step" | "arrow">} [marks]
 * @property {string[]} [territory]
 * @property {import("./api.js").Region[]} [regions]
 * @property {string[]} [lines] The first moves of the best lines.
 * @property {string} [better] What should have been played in place of the last move. It hides the lines.
 *
 * @typedef {object} Gestures
 * @property {(square: string) => void} pick
 * @property {(square: string) => void} [lift] The amazon there has begun to be dragged.
 * @property {(square: string | undefined) => void} [drop] Off the board, there is no square.
 */

const STEP_MILLISECONDS = 260;
export const FLIGHT_MILLISECONDS = 280;

/** @type {Record<string, string>} */
const PIECES = { Q: "white", q: "black", "*": "burnt" };
/** @type {Record<string, string>} */
const WORDS = {
  Q: "white amazon", q: "black amazon", "*": "burnt", ".": "empty",
  ready: "can move", chosen: "chosen", step: "move here", arrow: "shoot here",
};
/** @type {Record<string, [number, number]>} */
const KEYS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** The amazon, its landing square and its arrow. @param {string} move */
const squaresOf = (move) => move.split(/[-/]/);

/** The column, and the row from the top. @param {string} square @param {number} height */
const locate = (square, height) => [square.charCodeAt(0) - 97, height - Number(square.slice(1))];

/** @param {string[]} rows @param {string} square */
export function contentOf(rows, square) {
  const [column, row] = locate(square, rows.length);
  return rows[row][column];
}

/** @param {string[]} rows @param {string} square @param {string} content */
export function withContent(rows, square, content) {
  const [column, row] = locate(square, rows.length);
  return rows.with(row, rows[row].slice(0, column) + content + rows[row].slice(column + 1));
}

/** @param {HTMLElement} cell @param {string} key @param {string | undefined} value */
function tag(cell, key, value) {
  if (value) cell.dataset[key] = value;
  else delete cell.dataset[key];
}

export class Board {
  #element = byId("board");
  #drawings = svg("g");
  #overlay = svg("svg", { class: "overlay", "aria-hidden": "true" }, this.#drawings);
  /** In the order shown. @type {Map<string, HTMLElement>} */
  #cells = new Map();
  #shape = { width: 0, height: 0, isFlipped: false };
  /** A drag that ends where it began is followed by a click. */
  #wasDragged = false;

  /** @param {AbortSignal} signal @param {Gestures} gestures */
  constructor(signal, gestures) {
    this.gestures = gestures;
    // The last view's board stays in its place until this one is drawn, but must not look as if it could be played.
    signal.addEventListener("abort", () => this.#cells.forEach((cell) => tag(cell, "mark", undefined)));
    this.#element.addEventListener("keydown", (event) => this.#press(event), { signal });
    this.#element.addEventListener("pointerdown", (event) => this.#grab(event), { signal });
    // A click must not take the focus, or the arrow keys would stop stepping through a game.
    this.#element.addEventListener("mousedown", (event) => event.preventDefault(), { signal });
    this.#element.addEventListener("click", (event) => this.#wasDragged || this.#pickAt(event.target), { signal });
  }

  /** @param {Scene} scene */
  draw({ rows, isFlipped = false, last, marks, territory, regions = [], better, ...scene }) {
    const lines = (!better && scene.lines) || [];
    this.#layOut({ width: rows[0].length, height: rows.length, isFlipped });
    const trail = new Map(last ? squaresOf(last).map((square, stage) => [square, stage < 2 ? "step" : "arrow"]) : []);
    const owners = new Map(regions.flatMap(({ owner, squares }) => squares.map((square) => [square, owner])));
    for (const [square, cell] of this.#cells) {
      const [content, mark] = [contentOf(rows, square), marks?.get(square)];
      // A piece that stays is left alone, so that its animation goes on.
      if (cell.dataset.piece !== PIECES[content]) {
        cell.querySelector("svg")?.remove();
        const symbol = svg("use", { href: content === "*" ? "#burnt" : "#amazon" });
        if (content in PIECES) cell.append(svg("svg", { class: PIECES[content], "aria-hidden": "true" }, symbol));
      }
      tag(cell, "piece", PIECES[content]);
      tag(cell, "mark", mark);
      tag(cell, "last", trail.get(square));
      tag(cell, "region", owners.get(square));
      tag(cell, "owner", territory && contentOf(territory, square).replace(".", ""));
      cell.ariaLabel = [square, WORDS[content], mark && WORDS[mark]].filter(Boolean).join(", ");
    }
    this.#drawings.replaceChildren(
      ...(last && !regions.length && !lines.length ? [this.#route(last, "last")] : []),
      ...(better ? [this.#route(better, "line best better")] : []),
      ...lines.map((move, rank) => this.#route(move, rank ? "line" : "line best")).reverse(),
      ...lines.map((move, rank) => this.#number(move, rank)),
      ...regions.map((region) => this.#count(region)),
    );
  }

  focus() {
    [...this.#cells.values()].find((cell) => cell.tabIndex === 0)?.focus({ preventScroll: true });
  }

  /** Shows how the amazon that is drawn on `to` got there. @param {string} from @param {string} to */
  slide(from, to) {
    const [[fromX, fromY], [toX, toY]] = [this.#centre(from), this.#centre(to)];
    const frames = { translate: [`${100 * (fromX - toX)}% ${100 * (fromY - toY)}%`, "0 0"] };
    this.#animate(this.#piece(to), frames, { duration: STEP_MILLISECONDS, easing: "ease-in-out" });
  }

  /** Likewise for the fire that is drawn on `target`. @param {string} from @param {string} target */
  shoot(from, target, delay = 0) {
    const [[fromX, fromY], [toX, toY]] = [this.#centre(from), this.#centre(target)];
    const turn = `rotate(${Math.atan2(toY - fromY, toX - fromX)}rad)`;
    const transform = [`translate(${fromX}px, ${fromY}px) ${turn}`, `translate(${toX}px, ${toY}px) ${turn}`];
    const dart = svg("path", { class: "dart", d: "M-.6 0H0m-.2-.14L0 0l-.2.14" });
    this.#overlay.append(dart);
    const flight = this.#animate(dart, { transform, opacity: [1, 1] }, { duration: FLIGHT_MILLISECONDS, delay });
    flight?.addEventListener("finish", () => dart.remove());
    const landing = { duration: 160, delay: delay + FLIGHT_MILLISECONDS, fill: /** @type {const} */ ("backwards") };
    this.#animate(this.#piece(target), { scale: [0.3, 1], opacity: [0, 1] }, landing);
  }

  /** @param {string} move */
  replay(move) {
    const [from, to, arrow] = squaresOf(move);
    this.slide(from, to);
    this.shoot(to, arrow, STEP_MILLISECONDS);
    const trail = { duration: 200, delay: STEP_MILLISECONDS + FLIGHT_MILLISECONDS };
    this.#animate(this.#drawings.querySelector(".last"), { opacity: [0, 0.55] }, { ...trail, fill: "backwards" });
  }

  /** @param {Element | null | undefined} element @param {PropertyIndexedKeyframes} frames @param {KeyframeAnimationOptions} timing */
  #animate(element, frames, timing) {
    return element?.animate(frames, stillness.matches ? 0 : timing);
  }

  /** @param {string} square */
  #piece(square) {
    return this.#cells.get(square)?.querySelector("svg");
  }

  /** @param {{width: number, height: number, isFlipped: boolean}} shape */
  #layOut(shape) {
    if (JSON.stringify(shape) === JSON.stringify(this.#shape)) return;
    const { width, height, isFlipped } = (this.#shape = shape);
    const grid = html("div", { role: "grid", "aria-label": "Board" });
    const [ranks, files] = ["ranks", "files"].map((name) => html("div", { class: name, "aria-hidden": "true" }));
    this.#cells.clear();
    for (let row = 0; row < height; row++) {
      const line = grid.appendChild(html("div", { role: "row" }));
      for (let column = 0; column < width; column++) {
        const [file, rank] = isFlipped ? [width - 1 - column, row + 1] : [column, height - row];
        const letter = String.fromCharCode(97 + file);
        const cell = line.appendChild(html("div", { role: "gridcell", class: `square ${(file + rank) % 2 ? "deep" : ""}` }));
        cell.dataset.square = letter + rank;
        cell.tabIndex = row === height - 1 && column === 0 ? 0 : -1;
        if (column === 0) ranks.append(html("span", {}, String(rank)));
        if (row === 0) files.append(html("span", {}, letter));
        this.#cells.set(letter + rank, cell);
      }
    }
    this.#element.style.setProperty("--files", String(width));
    this.#element.style.setProperty("--ranks", String(height));
    this.#overlay.setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.#element.replaceChildren(ranks, html("div", { class: "squares" }, grid, this.#overlay), files);
  }

  /** In squares, from the top left of the screen. @param {string} square */
  #centre(square) {
    const { width, height, isFlipped } = this.#shape;
    const [column, row] = locate(square, height);
    return isFlipped ? [width - column - 0.5, height - row - 0.5] : [column + 0.5, row + 0.5];
  }

  /** A solid arrow for the step, and a dotted line for the shot. @param {string} move @param {string} style */
  #route(move, style) {
    const [from, to, target] = squaresOf(move).map((square) => this.#centre(square));
    /** So far from `start`, towards `end`. @type {(start: number[], end: number[], distance: number, turn?: number) => number[]} */
    const towards = ([x, y], [endX, endY], distance, turn = 0) => {
      const angle = Math.atan2(endY - y, endX - x) + turn;
      return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
    };
    const tip = towards(to, from, style === "last" ? 0.42 : 0.1);
    const barbs = `M${towards(tip, from, 0.24, 0.6)}L${tip}L${towards(tip, from, 0.24, -0.6)}`;
    return svg(
      "g",
      { class: style },
      svg("path", { d: `M${towards(from, to, style === "last" ? 0 : 0.35)}L${tip}${barbs}` }),
      svg("path", { class: "flight", d: `M${towards(to, target, 0.4)}L${towards(target, to, 0.3)}` }),
      style === "last" ? "" : svg("path", { class: "cross", d: `M${target}m-.13-.13.26.26m0-.26-.26.26` }),
    );
  }

  /** Each rank has its own corner, since lines often share a square. @param {string} move @param {number} rank */
  #number(move, rank) {
    const [x, y] = this.#centre(squaresOf(move)[2]);
    return badge(x + (rank === 1 ? -0.3 : 0.3), y + (rank === 2 ? 0.3 : -0.3), 0.17, String(rank + 1), "");
  }

  /** On the square nearest to the region's middle. @param {import("./api.js").Region} region */
  #count({ owner, squares, moves }) {
    const centres = squares.map((square) => this.#centre(square));
    const spread = (/** @type {number[]} */ [x, y]) => centres.reduce((sum, [u, v]) => sum + (x - u) ** 2 + (y - v) ** 2, 0);
    const [x, y] = centres.reduce((best, centre) => (spread(centre) < spread(best) ? centre : best));
    return badge(x, y, 0.36, String(moves), moves < squares.length ? `${owner} defect` : owner);
  }

  /** @param {EventTarget | null} target */
  #pickAt(target) {
    if (target instanceof HTMLElement && target.dataset.square) this.gestures.pick(target.dataset.square);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (event.key === "Enter" || event.key === " ") {
      this.#pickAt(event.target);
    } else if (event.key in KEYS) {
      const [{ width, height }, cells, [east, south]] = [this.#shape, [...this.#cells.values()], KEYS[event.key]];
      const index = cells.findIndex((cell) => cell === event.target);
      const [column, row] = [(index % width) + east, Math.floor(index / width) + south];
      const next = column >= 0 && column < width && row >= 0 && row < height ? row * width + column : index;
      cells.forEach((cell, place) => (cell.tabIndex = place === next ? 0 : -1));
      cells[next].focus();
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {PointerEvent} start */
  #grab(start) {
    this.#wasDragged = false;
    if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
    const cell = /** @type {HTMLElement} */ (start.target);
    const piece = cell.querySelector("svg");
    if (!piece || start.button !== 0 || !["ready", "chosen"].includes(cell.dataset.mark ?? "")) return;
    const drag = new AbortController();
    const move = (/** @type {PointerEvent} */ event) => {
      const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
      if (!this.#wasDragged && Math.hypot(x, y) > cell.clientWidth / 2) {
        this.#wasDragged = true;
        this.gestures.lift?.(cell.dataset.square ?? "");
      }
      piece.style.translate = `${x}px ${y}px`;
      piece.classList.add("held");
    };
    const drop = (/** @type {PointerEvent} */ event) => {
      drag.abort();
      piece.style.translate = "";
      piece.classList.remove("held");
      const target = event.type === "pointerup" ? document.elementFromPoint(event.clientX, event.clientY) : null;
      if (this.#wasDragged) this.gestures.drop?.(target?.getAttribute("data-square") ?? undefined);
    };
    addEventListener("pointermove", move, drag);
    addEventListener("pointerup", drop, drag);
    addEventListener("pointercancel", drop, drag);
  }
}

/** @param {number} x @param {number} y @param {number} radius @param {string} text @param {string} style */
function badge(x, y, radius, text, style) {
  // Browsers round a font's size before they scale it, so a tiny one is drawn large and shrunk.
  const size = (radius * (text.length > 2 ? 0.9 : 1.2)) / 16;
  const label = svg("text", { "font-size": 16, transform: `translate(${x} ${y}) scale(${size})` }, text);
  return svg("g", { class: `badge ${style}` }, svg("circle", { cx: x, cy: y, r: radius }), label);
}
