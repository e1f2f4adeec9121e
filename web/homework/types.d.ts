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

interface Work {
  student: string;
  attempts: { id: string; answer: string; scene: string; reason: string }[];
}

interface Marks {
  progress?: number;
  table?: string[][];
  csv?: string;
  problems?: string[];
}
