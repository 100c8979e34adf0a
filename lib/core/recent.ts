/** Keeps the values that were used last, up to a total weight. */
export class Recent<Value> {
  readonly #entries = new Map<string, { value: Value; weight: number }>();
  #room: number;

  constructor(capacity: number) {
    this.#room = capacity;
  }

  get(key: string): Value | undefined {
    const entry = this.#entries.get(key);
    if (!entry) return;
    this.#entries.delete(key);
    this.#entries.set(key, entry);
    return entry.value;
  }

  set(key: string, value: Value, weight = 1): Value {
    this.#forget(key);
    this.#room -= weight;
    for (const oldest of this.#entries.keys()) {
      if (this.#room >= 0) break;
      this.#forget(oldest);
    }
    this.#entries.set(key, { value, weight });
    return value;
  }

  #forget(key: string): void {
    this.#room += this.#entries.get(key)?.weight ?? 0;
    this.#entries.delete(key);
  }
}
