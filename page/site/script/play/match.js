// A game in progress: the turns so far, each as the library has weighed it.

import { Lane } from "../library/lane.js";
import { refresh } from "../state.js";
import { recall, remember } from "../storage.js";

/** The milliseconds that the computer seems to think, so that one sees each move. */
const THINKING = 700;

/** @type {Record<Prospect, number>} */
const WORTH = { loss: -1, draw: 0, win: 1 };

/**
 * @typedef {object} Turn
 * @property {Situation} situation
 * @property {number} mover 0 for you or the first person, 1 for the other
 * @property {number[] | undefined} forbidden the numbers of those moves, once they are chosen
 * @property {string} story how it came about
 * @property {string} lesson what would have been better than that, if anything
 */

/** Who decides next: the mover, or his opponent while there are moves to forbid. @type {(turn: Turn) => number} */
export const decider = (turn) => (turn.situation.to_forbid > 0 ? 1 - turn.mover : turn.mover);

/** @type {(turn: Turn) => boolean} */
export const isOver = (turn) => turn.situation.best.length === 0;

/** 1 if `player` wins with perfect play, 0 for a draw, and −1 for a loss. @type {(turn: Turn, player: number) => number} */
export const worth = (turn, player) => WORTH[turn.situation.prospect] * (player === turn.mover ? 1 : -1);

/**
 * Moves in words.
 * @type {(situation: Situation, numbers: number[]) => string}
 */
export function inWords({ parts, moves, to_forbid }, numbers) {
  const each = numbers.map((number) => {
    const { part, words, to } = moves[number];
    if (to_forbid > 0) return to;
    const place = parts.length > 1 ? ` in ${parts[part].title}` : "";
    return parts[part].kind === "graph" ? words + place : `${words}${place} → ${to}`;
  });
  return each.join(", ") || "nothing";
}

/** Makes the next match begin afresh, even if it is set up as the last one was. @type {() => void} */
export const forget = () => remember("sessionStorage", "match", "");

export class Match {
  /** @type {Turn[]} */
  turns = [];
  lane = new Lane();
  /** Whether a decision is made, and the library has yet to answer. */
  isWaiting = false;
  #timer = 0;
  #setting;

  /**
   * @param {TurnRequest["parts"]} parts
   * @param {boolean} isAgainstComputer
   * @param {number} first who moves first
   */
  constructor(parts, isAgainstComputer, first) {
    this.parts = parts;
    this.isAgainstComputer = isAgainstComputer;
    this.names = isAgainstComputer ? ["You", "The computer"] : ["Player 1", "Player 2"];
    this.#setting = JSON.stringify([parts, isAgainstComputer, first]);
    const [setting, turns] = JSON.parse(recall("sessionStorage", "match") || "[]");
    if (setting === this.#setting) this.turns = turns;
    else this.#reach({ parts }, { mover: first, forbidden: undefined, story: "" });
    this.#carryOn();
  }

  /** @returns {Turn | undefined} */
  get turn() {
    return this.turns.at(-1);
  }

  /** Whether a person is to decide at `turn`. @type {(turn: Turn) => boolean} */
  isPersons = (turn) => !isOver(turn) && !(this.isAgainstComputer && decider(turn) === 1);

  /**
   * Makes the move of this number, or forbids the moves of these.
   * @type {(numbers: number[]) => void}
   */
  decide(numbers) {
    const { turn } = this;
    if (!turn || this.isWaiting) return;
    const { situation, mover } = turn;
    const move = situation.to_forbid > 0 ? null : situation.moves[numbers[0]];
    const parts = this.parts.map((part, i) => ({
      ...part,
      position: move?.part === i ? move.to : situation.parts[i].position,
    }));
    const story = `${this.names[decider(turn)]}: ${move ? "" : "forbid "}${inWords(situation, numbers)}`;
    const forbidden = move ? undefined : numbers;
    this.#reach({ parts, forbidden }, { mover: move ? 1 - mover : mover, forbidden, story });
  }

  /** @type {(request: TurnRequest, known: Omit<Turn, "situation" | "lesson">) => void} */
  #reach(request, known) {
    const before = this.turn;
    this.isWaiting = true;
    this.lane.cancel();
    this.lane.want("turn", request, ({ report }) => {
      this.isWaiting = false;
      if (report) {
        const turn = { ...known, situation: report, lesson: "" };
        if (before) turn.lesson = this.#lesson(before, turn);
        this.turns.push(turn);
        this.#carryOn();
      }
      refresh();
    });
    refresh();
  }

  /** @type {(before: Turn, after: Turn) => string} */
  #lesson(before, after) {
    const [player, { situation }] = [decider(before), before];
    if (worth(after, player) >= worth(before, player)) return "";
    const aim = worth(before, player) > 0 ? "won" : "held the draw";
    return `${this.names[player]} could have ${aim}: ${situation.to_forbid > 0 ? "forbid " : ""}${inWords(situation, situation.best)}.`;
  }

  /** Keeps the turns for a reload, and lets the computer decide if it is to. @returns {void} */
  #carryOn() {
    const { turn } = this;
    remember("sessionStorage", "match", turn ? JSON.stringify([this.#setting, this.turns]) : "");
    if (!turn || isOver(turn) || this.isPersons(turn)) return;
    this.#timer = setTimeout(() => this.decide(turn.situation.best), THINKING);
  }

  /** The place of the last turn at which a person has decided, or −1. @returns {number} */
  get lastChoice() {
    return this.turns.slice(0, this.isWaiting ? undefined : -1).findLastIndex(this.isPersons);
  }

  /** Takes back the last decision of a person, and all that followed it. @returns {void} */
  undo() {
    const place = this.lastChoice;
    if (place < 0) return;
    this.end();
    this.turns.length = place + 1;
    this.#carryOn();
    refresh();
  }

  /** @returns {void} */
  end() {
    clearTimeout(this.#timer);
    this.lane.cancel();
    this.isWaiting = false;
  }
}
