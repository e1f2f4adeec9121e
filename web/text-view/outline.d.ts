// What core/ui/outline gives.

type CellAddress = [tensor: string, plane: number, row: number, column: number];

/** The first row and column shown of each large table, by its key. */
type TableCorners = Record<string, number[]>;

interface ControlOutline {
  name: string;
  kind: 'flag' | 'file' | 'choice' | 'lines' | 'number' | 'text';
  label: string;
  hint: string;
  value: string;
  options?: Choice[];
  /** Suggested for a text. */
  offers?: string[];
  playing?: boolean;
  slider?: { min: number; max: number; logarithmic: boolean; whole: boolean };
}

interface CellOutline {
  text: string;
  cell?: CellAddress;
  path?: string;
  label?: string;
  input?: string;
  state?: 'edited' | 'masked';
}

interface TableOutline {
  key: string;
  corner: string;
  columns: string[];
  rows: {
    label: string;
    cells: CellOutline[];
    choice?: { sets: Record<string, string>; label: string; chosen: boolean };
  }[];
  range?: string;
  pages?: Record<string, number[] | null>;
}

interface FigureOutline {
  name: string;
  title: string;
  caption: string;
  /** The model that the picture shows, and whether it is recorded. */
  source?: string;
  table?: TableOutline;
  revert?: string;
  note?: string;
  control?: ControlOutline;
  button?: string;
  opens?: string;
  label?: string;
}

interface SpanOutline {
  text: string;
  strong: boolean;
  maths: boolean;
  level: number;
  link: string;
  /** A term's definition. */
  means?: SpanOutline[];
  formula?: FormulaOutline;
  display?: boolean;
}

/** As in core/text/formula.hpp. */
interface FormulaOutline {
  kind: number;
  text: string;
  bold: boolean;
  parts: FormulaOutline[];
}

interface GuideOutline {
  step: number;
  steps: number;
  title: string;
  onward: string;
  text?: SpanOutline[];
  hint?: SpanOutline[];
  why?: SpanOutline[];
  then?: SpanOutline[];
  feedback?: SpanOutline[];
  choices?: SpanOutline[][];
  takesNumber: boolean;
  takesText: boolean;
  markedLater?: boolean;
  picture?: StepPicture;
  answer: string;
  mayAnswer: boolean;
  code?: { title: string; code: string }[];
  address?: string;
  glossary?: SpanOutline[][];
  /** On the front of a homework. */
  student?: string;
  standing: string;
  canHandIn: boolean;
  notice: string;
  actions: string[];
  /** Labels; empty where there is no such button. */
  door: string;
  wayBack: string;
  point?: string;
  position?: string;
  badge?: string;
  remark?: string;
  strayed?: boolean;
}

interface MapOutline {
  status: string;
  start: Choice;
  written: string;
  drawing: string;
  drawings: Choice[];
  topics: { name: string; label: string; lab: string; step: string }[];
  chapters: { title: string; labs: (Choice & { summary: string; progress: string })[] }[];
}

interface Outline {
  lab: string;
  name: string;
  language: string;
  busy: boolean;
  undo: boolean;
  redo: boolean;
  inspector: boolean;
  labs?: Choice[];
  languages?: Choice[];
  commands: PageCommand[];
  guide?: GuideOutline;
  map?: MapOutline;
  examples?: string[];
  controls: ControlOutline[];
  panels: { name: string; title: string; controls: ControlOutline[]; figures: FigureOutline[] }[];
  notices: string[];
  failure?: string;
  progress?: { percent: number; label: string; paused: boolean };
  explanation?: { question: string; note: string; lines: CellOutline[][] };
}

interface PartsOutline {
  around: Choice[];
  controls: Choice[];
  panels: (Choice & { figures: Choice[] })[];
  unsolved?: object;
}
