/** What the page uses and the oldest browsers in docs/playing.md lack. esbuild lowers only syntax. */

// Chrome before 110.
/** @type {Record<string, (this: unknown[], ...args: any[]) => unknown[]>} */
const ARRAY_METHODS = {
  toReversed() {
    return [...this].reverse();
  },
  toSpliced(start, count, ...items) {
    const copy = [...this];
    copy.splice(start, count, ...items);
    return copy;
  },
  with(index, item) {
    return this.toSpliced(index, 1, item);
  },
};
for (const [name, value] of Object.entries(ARRAY_METHODS)) {
  if (!(name in [])) Object.defineProperty(Array.prototype, name, { value, writable: true });
}

// Firefox before 119, where a button would stay busy after its first press.
for (const name of ["ariaBusy", "ariaExpanded", "ariaLabel", "ariaLive"]) {
  if (name in Element.prototype) continue;
  const attribute = `aria-${name.slice(4).toLowerCase()}`;
  Object.defineProperty(Element.prototype, name, {
    get() {
      return this.getAttribute(attribute);
    },
    set(value) {
      if (value === null) this.removeAttribute(attribute);
      else this.setAttribute(attribute, value);
    },
  });
}
