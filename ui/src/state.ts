// The one owner of where the page is: its view, its board, and the boards that it has had.
//
// An entry in the browser's history names a view and a game. It does not fix the board, so
// Back and Forward come to a game as it was last left. A board from outside, such as a link
// or a thumbnail, begins another game. However a board is replaced, Undo brings it back.
import { defaultSize, type Place, placeIn, viewIn, type ViewName } from "./address";
import { type Board, emptyBoard, isEmpty, isSame } from "./board";
import { recallJSON, type Store } from "./storage";

interface Game extends Omit<Place, "view"> {
  id: number;
  /** The game whose gallery this one was picked from, and what was picked. */
  picked?: { from: number; board: Board };
}

interface Saved {
  game: Game;
  others: Game[];
  past: Board[];
  future: Board[];
}

const gamesKept = 50; // as many as a browser keeps entries
const boardsKept = 500;

function newGame(board: Board): Game {
  return { id: Math.random(), board, classes: false, page: 1 };
}

export class State {
  private view: ViewName = "learn";
  private readonly saved: Saved;

  /** A new tab begins with an empty board, and with the last position of any tab one Undo away. */
  constructor(
    private readonly thisTab: Store,
    private readonly lasting: Store,
  ) {
    const last = recallJSON(lasting, "position") as Board | undefined;
    this.saved = (recallJSON(thisTab, "state") as Saved | undefined) ?? {
      game: newGame(emptyBoard(defaultSize)),
      others: [],
      past: last ? [last] : [],
      future: [],
    };
  }

  get place(): Place {
    const { board, classes, page } = this.saved.game;
    return { view: this.view, board, classes, page };
  }

  /** What to keep in the entry of the browser's history, and to hand back to arrive. */
  get entry(): number {
    return this.saved.game.id;
  }

  /** The boards that undo and redo would bring. */
  get previous(): Board | undefined {
    return this.saved.past.at(-1);
  }

  get next(): Board | undefined {
    return this.saved.future.at(-1);
  }

  /** Where a change would lead. Another board or another kind of gallery begins at its first page. */
  after(change: Partial<Place>): Place {
    const { board = this.place.board, classes = this.place.classes } = change;
    const isSameGallery = isSame(board, this.place.board) && classes === this.place.classes;
    return { ...this.place, ...(isSameGallery ? {} : { page: 1 }), ...change };
  }

  /** Where the tab of a view leads. From a thumbnail that is still as it was picked, Solutions is its gallery. */
  tab(view: ViewName): Place {
    const { game, others } = this.saved;
    const isAsPicked = view === "solutions" && game.picked && isSame(game.picked.board, game.board);
    const { board, classes, page } = (isAsPicked ? others.find(({ id }) => id === game.picked?.from) : game) ?? game;
    return { view, board, classes, page };
  }

  change(change: Partial<Place>): void {
    const { view, ...rest } = this.after(change);
    this.view = view;
    this.enter({ ...this.saved.game, ...rest });
  }

  /** Going through other sizes and back, with nothing placed on the way, finds the position again. */
  resize(size: number): void {
    const boards = [...this.saved.past, this.place.board];
    const last = boards.findLast((board) => board.size === size || !isEmpty(board));
    this.change({ board: last?.size === size ? last : emptyBoard(size) });
  }

  undo(): void {
    this.travel(this.saved.past, this.saved.future);
  }

  redo(): void {
    this.travel(this.saved.future, this.saved.past);
  }

  /** Follows the browser to an address. If that throws a RangeError, the board is as it was. */
  arrive(address: string, entry: unknown): void {
    const { game, others } = this.saved;
    const games = [...others, game];
    const left = this.view;
    this.view = viewIn(address);
    const known = games.find(({ id }) => id === entry);
    const place = known ? undefined : placeIn(address);
    if (!place) {
      this.enter(known ?? game);
      return;
    }
    const { view, board, classes, page } = place;
    const gallery = view === "solutions" ? { classes, page } : {};
    const same = games.findLast((other) => isSame(other.board, board));
    if (left === "solutions" && view === "play" && same !== game) {
      this.enter({ ...newGame(board), picked: { from: game.id, board } });
    } else if (same) {
      this.enter({ ...same, ...gallery });
    } else {
      // An empty board in another view is no game to come back to.
      const id = view !== left && isEmpty(game.board) ? { id: game.id } : {};
      this.enter({ ...newGame(board), ...gallery, ...id });
    }
  }

  private enter(game: Game): void {
    const { saved } = this;
    if (!isSame(game.board, saved.game.board)) {
      // The empty board that a tab begins with is not worth an Undo.
      const isBlank = this.thisTab.recall("state") === undefined;
      if (!isBlank) saved.past = [...saved.past, saved.game.board].slice(-boardsKept);
      saved.future = [];
    }
    saved.others = [...saved.others, saved.game].filter(({ id }) => id !== game.id).slice(-gamesKept);
    saved.game = game;
    this.save();
  }

  private travel(from: Board[], to: Board[]): void {
    const board = from.pop();
    if (!board) return;
    to.push(this.place.board);
    this.saved.game = { ...this.saved.game, board, page: 1 };
    this.save();
  }

  private save(): void {
    const { board } = this.place;
    this.thisTab.remember("state", JSON.stringify(this.saved));
    if (!isEmpty(board)) this.lasting.remember("position", JSON.stringify(board));
  }
}
