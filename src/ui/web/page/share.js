// Links that carry a whole game. They need no server, and give no right to move.

import { readAddress } from "./address.js";
import { Refusal, ask } from "./api.js";
import { byId, control, dialog, setText } from "./dom.js";
import { levelName, reason } from "./words.js";

/**
 * @import {Game} from "./api.js"
 * @import {Claim} from "./studies.js"
 */

/** A link that lacks this has been cut short. Whatever a message adds after the link goes into its value. */
const END = "end";

/** @param {Game} game */
function linkTo({ daily, date, engine, start, computer, level, moves, position }) {
  // Until it is over, a Daily game's moves would only spoil it.
  if (daily && !position.ending) return "#/daily/today";
  const facts = daily ? { daily: date, engine } : { start };
  const known = Object.entries({ ...facts, computer, level }).flatMap(([name, value]) => (value ? [[name, value]] : []));
  return `#/analysis/shared?${new URLSearchParams(known)}&moves=${moves.join("_")}&${END}=1`;
}

/** @param {Game} game */
export function offerLink(game) {
  const daily = game.position.ending
    ? "It replays your game, and checks your score."
    : "It leads to a game of their own. Once yours is over, you can share its moves and its score.";
  setText("link-note", game.daily ? daily : "It shows the game as it stands now. Nobody can move in your game with it.");
  setText("link-copy", "Copy");
  control("link").value = new URL(linkTo(game), location.href).href;
  // Browsers offer the clipboard only over HTTPS and on localhost.
  byId("link-copy").hidden = !navigator.clipboard;
  byId("link-copy").onclick = () => navigator.clipboard.writeText(control("link").value).then(() => setText("link-copy", "Copied"));
  byId("link-close").onclick = () => dialog("sharing").close();
  dialog("sharing").showModal();
  control("link").setSelectionRange(0, control("link").value.length, "backward");
  control("link").scrollLeft = 0;
}

/** The game in the address, as a list of moves. @returns {{record: string, claim?: Claim, isCut: boolean}} */
export function readLink() {
  const { query } = readAddress();
  const [date, computer, moves] = [query.get("daily"), query.get("computer"), query.get("moves")?.split("_").filter(Boolean) ?? []];
  const isCut = !query.has(END);
  // The last move may be cut too, and yet look whole.
  if (isCut) moves.pop();
  if (isCut && moves.length === 0) throw new Refusal(400, "the link is cut short, and has no moves");
  const player = (/** @type {string} */ colour) => computer && (colour === computer ? `Otrera, ${levelName(query.get("level") ?? "")}` : "Player");
  const tags = { FEN: query.get("start"), Event: date && "Otrera Daily", Date: date, White: player("white"), Black: player("black") };
  const heading = Object.entries(tags).map(([name, value]) => (value ? `[${name} ${JSON.stringify(value)}]\n` : ""));
  const claim = date && !isCut ? { date, engine: query.get("engine") ?? "", moves } : undefined;
  return { record: heading.join("") + moves.join(" "), claim, isCut };
}

/** Plays the game again, and says whether the computer's moves in it are the engine's own. @param {Claim} claim @param {AbortSignal} signal */
export async function checkClaim({ date, engine, moves }, signal) {
  setText("check", `Checking this Daily game of ${date}…`);
  /** @type {{engine: string, score: number | null, differs_at: number | null}} */
  const found = await ask("daily/check", signal, { date, moves }).catch((error) => {
    if (!signal.aborted) setText("check", `This score could not be checked. ${reason(error)}`);
    throw error;
  });
  if (found.differs_at === null) {
    const result = found.score === null ? "It is not finished." : `It scores ${found.score}.`;
    setText("check", `Checked: this is the Daily game of ${date}, with Otrera's own replies. ${result}`);
  } else if (found.engine === engine) {
    setText("check", `This is not the Daily game of ${date}: Otrera would not have played move ${found.differs_at}.`);
  } else {
    setText("check", `This score cannot be checked here. The link says that it was made against ${engine || "another engine"}, and this engine is ${found.engine}.`);
  }
}
