/** Follows the indented headings of a reporter, to give each test its full name. */
export class Outline {
  #open: { indent: number; title: string }[] = [];

  open(indent: number, title: string): void {
    this.#closeFrom(indent);
    this.#open.push({ indent, title });
  }

  /** Whether this title is the heading that is open at this depth, which some reporters repeat as it closes. */
  isOpen(indent: number, title: string): boolean {
    return this.#open.some((heading) => heading.indent === indent && heading.title === title);
  }

  nameOf(indent: number, title: string): string {
    this.#closeFrom(indent);
    return [...this.#open.map((heading) => heading.title), title].join(" > ");
  }

  #closeFrom(indent: number): void {
    while ((this.#open.at(-1)?.indent ?? -1) >= indent) this.#open.pop();
  }
}
