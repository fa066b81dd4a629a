import type { Person, Pose } from "./data";

/** All that the page shows of one frame. */
export interface Moment {
  index: number;
  people: Person[];
  truths: Pose[];
  picture: HTMLImageElement | null;
  /** The selected one, if they are in this frame. */
  person: Person | undefined;
  joint: number | null;
}

export type Select = (personId: number, joint: number | null) => void;
