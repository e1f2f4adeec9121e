// A homework as docs/guides.md gives it, and what web/native/homework.cpp answers.

interface DraftStep {
  id: string;
  lab: string;
  params: object;
  title: string;
  text: string;
  hint?: string;
  point?: (string | number)[];
  free?: string[];
  check?: string[];
  choices?: string[];
  right?: number;
  because?: string[];
  answer?: string;
  within?: number;
}

interface DraftGuide {
  homework: { id: string; title: string; text: string; personal: boolean; once: boolean };
  steps: DraftStep[];
}

interface PickedNumber {
  lab: string;
  reference: string;
  value: number;
  label: string;
}

interface StoredAttempt {
  id: string;
  answer: string;
  scene: string;
  reason: string;
  asked: string;
  solved: boolean;
}

interface Work {
  homework: string;
  student: string;
  formerNames: Record<string, string[]>;
  /** Those of the open homework. */
  attempts: StoredAttempt[];
  /** The ids of all that the core holds, of any homework or student. */
  held: string[];
  step: number;
  /** No exercise can be tried again. */
  finished: boolean;
  kept: boolean;
  saved: boolean;
  inCourse: boolean;
}

interface MarkingProgress {
  share: number;
  done?: boolean;
  /** How many slow scenes are left, once all the others are marked. */
  slowLeft?: number;
}

interface Marks {
  table: string[][];
  problems: string[];
  /** Of a CSV for the reader's spreadsheet. */
  separator: string;
}
