// The part of blessed 0.1.81 that screen.ts uses. The published types lack its internals.
declare module "blessed/lib/widgets/screen.js" {
  export interface Key {
    full: string;
    name?: string;
  }

  export interface MouseReport {
    action: "mousedown" | "mouseup" | "mousemove" | "wheelup" | "wheeldown";
    button?: string;
    shift: boolean;
    x: number;
    y: number;
    raw: [number, ...unknown[]];
  }

  export interface Program {
    on(event: "keypress", listener: (character: string | undefined, key: Key) => void): void;
    on(event: "mouse", listener: (report: MouseReport) => void): void;
    setMouse(modes: Record<string, boolean>, enable: boolean): void;
    disableMouse(): void;
    flush(): void;
  }

  export default class Screen {
    constructor(options: object);
    program: Program;
    tput: { brokenACS: boolean; cup(row: number, column: number): string; cuf(columns: number): string };
    /** Rows of cells, each an attribute and a character. */
    lines: ([number, string][] & { dirty: boolean })[];
    /** The same, as they were last drawn. */
    olines: [number, string][][];
    enter(): void;
    leave(): void;
    render(): void;
  }
}

declare module "blessed/lib/widgets/box.js" {
  export default class Box {
    constructor(options: object);
    destroy(): void;
  }
}

declare module "blessed/lib/tput.js" {
  /** Makes the function for a capability that is a string, and gives any other as it is. */
  type Compile = (info: object, name: string, value: unknown) => (parameters: unknown[]) => string;
  const Tput: { ipaths: string[]; prototype: { _compile: Compile } };
  export default Tput;
}
