// The paged lists behind the tabs. Each holds one page, however long it is.

class List {
  size = 5;
  offset = 0;
  /** The latest answer: `items` and `total`. */
  page;
  /** The id of the row that is unfolded. */
  open;
  #loading = false;
  #stale = false;

  constructor(card) {
    this.card = card;
  }

  /** Load the page again. Calls that come meanwhile share one more load. */
  async refresh() {
    this.#stale = true;
    if (this.#loading) return;
    this.#loading = true;
    try {
      while (this.#stale) {
        this.#stale = false;
        const offset = this.offset;
        const page = await this.load();
        if (offset === this.offset) this.#show(page);
      }
    } catch (error) {
      // An outage has a notice of its own, and its end loads the page again.
      if (!this.card.status?.problem) this.card.fail(error);
    } finally {
      this.#loading = false;
    }
  }

  #show(page) {
    if (this.offset > lastOffset(page.total, this.size)) {
      this.turnTo(lastOffset(page.total, this.size));
      return;
    }
    this.page = page;
    if (this.open && !page.items.some((item) => item.id === this.open)) this.unfold();
    this.card.update();
  }

  turnTo(offset) {
    this.offset = offset;
    this.unfold();
  }

  /** Unfold a row, or none. */
  unfold(id) {
    this.open = id;
    this.card.update();
    if (!id) this.refresh();
  }

  /** Whether someone is reading rows that newer ones would push away. */
  get held() {
    return Boolean(this.open || this.offset);
  }
}

export function lastOffset(total, size) {
  return Math.max(Math.ceil(total / size) - 1, 0) * size;
}

export class Letters extends List {
  filter = {};

  /** What the list shows, on all its pages. */
  get selection() {
    return { ...this.filter, as_of: this.held ? this.page?.as_of : undefined };
  }

  load() {
    return this.card.ask("letters", { ...this.selection, offset: this.offset, limit: this.size });
  }

  filterBy(change) {
    this.filter = { ...this.filter, ...change };
    this.turnTo(0);
  }
}

export class Waiting extends List {
  async load() {
    const page = await this.card.ask("waiting", { offset: this.offset, limit: this.size });
    const items = page.items.map((it) => ({ ...it, id: JSON.stringify([it.scope, it.key]) }));
    return { ...page, items };
  }
}

export class Duplicates extends List {
  #recent = [];

  async load() {
    if (!this.held) {
      const { items } = await this.card.ask("duplicates");
      this.#recent = items.map((it) => ({ ...it, id: JSON.stringify([it.key, it.refused]) }));
    }
    const items = this.#recent.slice(this.offset, this.offset + this.size);
    return { items, total: this.#recent.length };
  }
}
