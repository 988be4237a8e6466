// Ties the state to the browser's address and history. Views change it through here, and are then shown it.
import { addressOf, type Place } from "./address";
import { State } from "./state";
import { lasting, thisTab } from "./storage";

export interface View {
  show(place: Place): void;
  /** Stops whatever the view was doing. */
  hide(): void;
}

const state = new State(thisTab, lasting);
let listener: (problem?: string) => void = () => undefined;

/** The state, to be read. */
export const now: Pick<State, "place" | "previous" | "next" | "tab"> = state;

export function linkTo(change: Partial<Place>): string {
  return addressOf(state.after(change));
}

function publish(): void {
  listener();
  history.replaceState(state.entry, "", linkTo({}));
}

function action<A extends unknown[]>(method: (...args: A) => void): (...args: A) => void {
  return (...args) => {
    method(...args);
    publish();
  };
}

export const go = action((change: Partial<Place>) => state.change(change));
export const resize = action((size: number) => state.resize(size));
export const undo = action(() => state.undo());
export const redo = action(() => state.redo());

function arrive(): void {
  try {
    state.arrive(location.hash, history.state);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    listener(`This address holds no valid board: ${error.message}.`);
    return;
  }
  publish();
}

/** Calls back now, and whenever the place changes. */
export function follow(callback: typeof listener): void {
  listener = callback;
  addEventListener("popstate", arrive);
  arrive();
}
