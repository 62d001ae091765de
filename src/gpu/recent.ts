/** GPU resources by key. Past `most` of them, the one used longest ago is destroyed. */
export class Recent<K, V extends object & { destroy?(): void }> {
  private readonly entries = new Map<K, V>();

  constructor(private readonly most: number) {}

  get(key: K, make: () => V): V {
    const value = this.entries.get(key) ?? make();
    this.entries.delete(key);
    this.entries.set(key, value);
    if (this.entries.size > this.most) this.release(this.entries.keys().next().value as K);
    return value;
  }

  peek(key: K): V | undefined {
    return this.entries.get(key);
  }

  release(key: K): void {
    this.entries.get(key)?.destroy?.();
    this.entries.delete(key);
  }

  clear(): void {
    for (const key of [...this.entries.keys()]) this.release(key);
  }
}
