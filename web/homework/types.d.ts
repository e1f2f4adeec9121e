// A homework as docs/guides.md gives it.

interface StepPicture {
  data: string;
  description: string;
}

interface DraftStep {
  id: string;
  lab: string;
  params: object;
  title: string;
  text: string;
  hint?: string;
  then?: string;
  why?: string;
  picture?: StepPicture;
  point?: (string | number)[];
  cause?: (string | number)[];
  effect?: (string | number)[];
  beside?: string[];
  without?: string[];
  free?: string[];
  check?: string[];
  solution?: object;
  choices?: string[];
  right?: number;
  because?: string[];
  answer?: string | number;
  within?: number;
  mistakes?: (string | number)[];
  asks?: 'text' | 'scene' | 'number';
  covered?: boolean;
  rubric?: string;
  points?: number;
}

interface DraftSteps {
  steps: DraftStep[];
}

interface DraftGuide extends DraftSteps {
  homework: {
    id: string;
    title: string;
    text: string;
    personal: boolean;
    once: boolean;
    /** How the editor hands it out. */
    mode?: string;
    withheld?: boolean;
  };
}

interface TextPreview {
  spans: SpanOutline[];
}

/** From core/workspace/guide/plans.cpp. */
interface Meeting {
  parts: { name: string; first: number; last: number; minutes: number; link: string }[];
  homework: string;
  questions: number;
  homeworkMinutes: number;
}

interface TeachingPlans {
  page: Record<string, string>;
  plans: Record<string, { title: string; about: string; meetings: Meeting[] }>;
}
